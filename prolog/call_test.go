package prolog

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"math/big"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/ichiban/prolog/engine"
)

// with returns a session that has one builtin.
func with(t *testing.T, modes string, f func(*Call) bool) *session {
	s := newSession(t, Options{}, "")
	if err := s.Install(Library{Builtins: []Builtin{{Modes: modes, Func: f}}}); err != nil {
		t.Fatal(err)
	}
	return s
}

// expectAnswers compares all the answers of a goal, joined by semicolons.
func (s *session) expectAnswers(goal, want string) {
	s.t.Helper()
	var answers []string
	for answer, err := range s.Query(s.t.Context(), goal) {
		if err != nil {
			s.t.Fatalf("%s: %v", goal, err)
		}
		answers = append(answers, answer.String())
	}
	if got := strings.Join(answers, "; "); got != want {
		s.t.Errorf("%s gives %s, want %s", goal, got, want)
	}
}

func TestIchibansTerms(t *testing.T) {
	v, f := engine.NewVariable(), engine.NewAtom("f")
	for want, made := range map[string]Term{
		"[1,a]":           engine.List(engine.Integer(1), Atom("a")),
		"[a|_]":           engine.PartialList(v, Atom("a")),
		"[a|b]":           engine.Cons(Atom("a"), Atom("b")),
		"[h,i]":           engine.CharList("hi"),
		"[104,105]":       engine.CodeList("hi"),
		"f(_A,_A,_)":      f.Apply(v, v, engine.NewVariable()),
		"g([f(_A)],[_A])": Compound("g", List(f.Apply(v)), engine.List(v)),
		`f(g("s"))`:       f.Apply(Compound("g", String("s"))),
	} {
		s := with(t, "made(?T) is semidet", func(c *Call) bool { return c.Unify(c.Arg(0), made) })
		s.expectAnswers("made(T)", "T = "+want)
		s.run("made(" + want + `), \+ made(other)`)
	}
}

func TestIchibansTermsAtEveryBoundary(t *testing.T) {
	v, list := engine.NewVariable(), engine.List(Int(1), Int(2))
	with(t, "count(-N) is det", func(c *Call) bool {
		return len(c.List(list)) == 2 && c.Once(engine.NewAtom("length").Apply(list, v)) && c.Int(v) == 2 && c.Unify(v, c.Arg(0))
	}).expectAnswers("count(N), count(M)", "N = 2, M = 2")
	with(t, "raise is det", func(c *Call) bool {
		c.Throw(engine.NewAtom("oops").Apply(list), "")
		return true
	}).expectAnswers("catch(raise, error(E, _), true)", "E = oops([1,2])")
	with(t, "wrong is det", func(c *Call) bool { return c.Atom(list) != "" }).
		expectAnswers("catch(wrong, error(E, _), true)", "E = type_error(atom,[1,2])")

	items, isList := AsList(engine.Cons(v, List(Int(2))))
	name, args, _ := AsCompound(list)
	if _, partial := AsList(engine.PartialList(v, v)); !isList || len(items) != 2 || !IsVar(items[0]) || partial {
		t.Errorf("AsList gives %v", items)
	}
	if name != "[|]" || Format(args[1]) != "[2]" {
		t.Errorf("AsCompound gives %s and %v", name, args)
	}
}

func TestIchibansVariableIsUnboundByBacktracking(t *testing.T) {
	v := engine.NewVariable()
	with(t, "digit(?D) is nondet", func(c *Call) bool {
		c.Try(func() bool { return c.Unify(v, Int(0)) })
		return Each(c, slices.Values([]int{1, 2, 3}), func(n int) bool { return c.Unify(v, Int(n)) && c.Unify(c.Arg(0), v) })
	}).expectAnswers("digit(D)", "D = 1; D = 2; D = 3")
}

func TestNumbersAndStrings(t *testing.T) {
	s := with(t, "grow(+Int, +Number, +String, -Grown) is det", func(c *Call) bool {
		n := c.BigInt(c.Arg(0))
		text, _ := AsString(c.Arg(2))
		return c.Unify(c.Arg(3), List(BigInt(n.Mul(n, n)), Float(2*c.Float(c.Arg(1))), String(text+text)))
	})
	s.expectAnswers(`N is 2**64, grow(N, 1.25, "ab", L)`,
		`N = 18446744073709551616, L = [340282366920938463463374607431768211456,2.5,"abab"]`)
	s.expectAnswers(`grow(3, 2, atom, [9|L])`, `L = [4.0,""]`)
	s.expectAnswers(`catch(grow(1.0, 1, "", _), error(E, _), true)`, "E = type_error(integer,1.0)")
	s.expectAnswers(`catch(grow(1, a, "", _), error(E, _), true)`, "E = type_error(number,a)")
	s.expectAnswers(`_N is 10**400, catch(grow(1, _N, "", _), error(E, _), true)`, "E = evaluation_error(float_overflow)")
	if _, fits := AsInt(BigInt(new(big.Int).Lsh(big.NewInt(1), 70))); fits {
		t.Error("AsInt takes 2**70")
	}
}

func buggy(index int) bool { return []bool{true}[index] }

func TestGoBugPassesCatch(t *testing.T) {
	for name, f := range map[string]func(*Call) bool{
		"builtin": func(c *Call) bool { return buggy(1) },
		"iterator": func(c *Call) bool {
			items := func(yield func(int) bool) { _ = yield(1) && yield(2) && buggy(1) }
			return Each(c, items, func(int) bool { return true })
		},
	} {
		s := with(t, "bug is nondet", f)
		_, err := s.Once(t.Context(), "catch(findall(x, call_with_time_limit(60, (bug, fail)), _), _, true)")
		if bug, ok := errors.AsType[*Panic](err); !ok || !strings.Contains(bug.Stack, "prolog.buggy") {
			t.Errorf("in the %s, the error is %v", name, err)
		}
		s.run("X = 1, X == 1")
	}
}

func TestQueriesInTurn(t *testing.T) {
	s := newSession(t, Options{}, "")
	older, stopOlder := iter.Pull2(s.Query(t.Context(), "between(1, 9, X)"))
	newer, stopNewer := iter.Pull2(s.Query(t.Context(), "member(Y, [a,b,c])"))
	var got []string
	for _, next := range []func() (Answer, error, bool){older, newer, older, newer, older} {
		answer, err, _ := next()
		got = append(got, fmt.Sprint(answer, " ", errors.Is(err, ErrQueryOrder)))
	}
	stopOlder()
	stopNewer()
	if want := []string{"X = 1 false", "Y = a false", " true", "Y = b false", " false"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
	if s.m.Height() != 0 {
		t.Errorf("%d choice points are left", s.m.Height())
	}
	s.expectAnswers("member(X, [1,2])", "X = 1; X = 2")
}

func TestQueryLeftOpenByABuiltin(t *testing.T) {
	var s *session
	var next func() (Answer, error, bool)
	s = with(t, "leak is det", func(*Call) bool {
		var stop func()
		next, stop = iter.Pull2(s.Query(t.Context(), "repeat"))
		t.Cleanup(stop)
		_, _, ok := next()
		return ok
	})
	s.expectAnswers("leak, member(X, [1,2])", "X = 1; X = 2")
	if _, err, _ := next(); !errors.Is(err, ErrQueryOrder) {
		t.Errorf("the error is %v", err)
	}

	s = with(t, "relay is nondet", func(c *Call) bool {
		return Each(c, func(yield func(Answer) bool) {
			s.Query(c.Context(), "repeat")(func(a Answer, _ error) bool { return yield(a) })
		}, func(Answer) bool { return true })
	})
	if _, err := s.Once(t.Context(), "relay"); !errors.Is(err, ErrQueryOrder) || s.m.Height() != 0 {
		t.Errorf("the error is %v, and %d choice points are left", err, s.m.Height())
	}
}

func TestNoAnswerAfterCancel(t *testing.T) {
	s := newSession(t, Options{}, "")
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	var errs []error
	for _, err := range s.Query(ctx, "between(1, 1000, X), write(X)") {
		errs = append(errs, err)
		cancel()
	}
	if !slices.Equal(errs, []error{nil, context.Canceled}) || s.out.String() != "1" {
		t.Errorf("it yields %v, and prints %q", errs, &s.out)
	}
}

func TestQueriesLeaveNothingBehind(t *testing.T) {
	s := newSession(t, Options{}, "")
	liveAfter := func(queries int) int {
		for range queries {
			s.run("X = f(Y), Y = 1")
			for range s.Query(t.Context(), "member(X, [a,b])") {
				break
			}
		}
		var stats runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&stats)
		return int(stats.HeapAlloc)
	}
	const queries = 10_000
	if before, after := liveAfter(100), liveAfter(queries); s.m.TrailSize() != 0 || after-before > 16*queries {
		t.Errorf("the heap grew by %d bytes, and the trail has %d records", after-before, s.m.TrailSize())
	}
}
