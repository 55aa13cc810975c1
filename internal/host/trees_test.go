package host

import (
	"context"
	"errors"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"chessprolog/internal/engine/machine"
)

func loaded(t *testing.T, options Options, program string) *Interpreter {
	t.Helper()
	p := New(options)
	if err := p.ConsultText(t.Context(), "a.pl", program); err != nil {
		t.Fatal(err, "\n", program)
	}
	return p
}

// treesOf returns the two ways of drawing a search, by name.
func treesOf(p *Interpreter) map[string]func(context.Context, string) (*TreeNode, error) {
	return map[string]func(context.Context, string) (*TreeNode, error){"search": p.SearchTree, "sld": p.SLDTree}
}

var randomClause = regexp.MustCompile(`(?m)^(p\d+_(\d)\(.*?\))(?: :- (.*))?\.$`)

// withMatchingRules rewrites every other predicate of a random program with =>. Some of the rules get a guard.
func withMatchingRules(text string, seed int) string {
	n := 0
	return randomClause.ReplaceAllStringFunc(text, func(clause string) string {
		parts := randomClause.FindStringSubmatch(clause)
		head, number, body := parts[1], int(parts[2][0]), parts[3]
		n++
		switch {
		case (number+seed)%2 == 0:
			return clause
		case body == "":
			return head + " => true."
		case n%3 == 0:
			return head + ", member(X, [1,2]) => " + body + "."
		}
		return head + " => " + body + "."
	})
}

// transcript is what a search prints, each answer included, and the error that ends it.
type transcript struct{ output, thrown string }

func transcriptOf(t *testing.T, program string, search func(*Interpreter) error) transcript {
	var out strings.Builder
	err := search(loaded(t, Options{Stdout: &out, MaxInferences: 20_000}, harness+"d(1). d(2).\n"+program))
	if thrown, ok := errors.AsType[*Error](err); ok {
		kind, _, _ := strings.Cut(thrown.Message, "(")
		return transcript{out.String(), regexp.MustCompile(`^.*unbound.*`).ReplaceAllString(kind, "unbound")}
	} else if err != nil {
		t.Fatal(err)
	}
	return transcript{output: out.String()}
}

// TestTreesAgreeWithTheMachine compares the answers, in their order, the other output and the errors.
func TestTreesAgreeWithTheMachine(t *testing.T) {
	compared, matching := 0, 0
	for seed := range *programs {
		program, entry := randomProgram(seed, control, nil)
		if seed%3 > 0 {
			program = withMatchingRules(program, seed)
		}
		goal := entry + "(X, Y), say(answer(X, Y))"
		answers := 0
		want := transcriptOf(t, program, func(p *Interpreter) error {
			for _, err := range p.Query(t.Context(), goal) {
				if err != nil {
					return err
				}
				answers++
			}
			return nil
		})
		for _, kind := range []string{"search", "sld"} {
			var root *TreeNode
			got := transcriptOf(t, program, func(p *Interpreter) (err error) {
				root, err = treesOf(p)[kind](t.Context(), goal)
				return err
			})
			if strings.Contains(root.Drawing(), "the tree is limited") {
				continue
			}
			compared++
			matching += min(1, strings.Count(root.Drawing(), "=> rule"))
			if got != want || len(leaves(root, "success")) != answers {
				t.Errorf("seed %d:\n%sgives %v, but its %s tree %v:\n%s", seed, program, want, kind, got, root.Drawing())
			}
		}
	}
	if compared < *programs || matching < *programs/10 {
		t.Errorf("only %d trees were compared, %d of them with =>", compared, matching)
	}
}

func TestTreesSayWhatWasLeft(t *testing.T) {
	p := loaded(t, Options{}, `f(a) => true.
f(_) => fail.
c(1).
c(2).
negated :- \+ (c(_) ; true).
chosen(X) :- ( c(X) -> true ; X = none ).
first(X) :- ( c(X) ; X = none ), !.
broken(X) :- c(X), 1 / (2 - X) > 0.
`)
	for _, c := range []struct{ goal, has, lacks string }{
		{"f(X)", "fails", "success"},
		{"f(a)", "a.pl:2 is not tried, as a => rule has been chosen", "cut"},
		{"negated", `a.pl:4 is not tried, as \+ needs only one proof`, "cut"},
		{"chosen(X)", "a.pl:4 is not tried, as a condition needs only one proof", "cut"},
		{"chosen(X)", "else", "none\nsuccess"},
		{"first(X)", "a.pl:4 is removed by a cut", "not tried"},
	} {
		for kind, build := range treesOf(p) {
			root, err := build(t.Context(), c.goal)
			if text := root.Drawing(); err != nil || !strings.Contains(text, c.has) || strings.Contains(text, c.lacks) {
				t.Errorf("the %s tree of %s, with the error %v, is\n%s", kind, c.goal, err, text)
			}
		}
	}
	for kind, build := range treesOf(p) {
		root, err := build(t.Context(), "broken(X)")
		keepsAnswer := slices.Equal(leaves(root, "success"), []string{"success: X = 1"})
		if err == nil || !keepsAnswer || !strings.HasSuffix(root.Drawing(), "0\n   error: division by zero\n") {
			t.Errorf("the %s tree before the error %v is\n%s", kind, err, root.Drawing())
		}
	}
}

// TestWhyNotTrustsOnlyDeclarations gives a user's library the title of one of the standard ones.
func TestWhyNotTrustsOnlyDeclarations(t *testing.T) {
	calls := map[string]int{}
	counting := func(name string, traits machine.Traits) machine.Builtin {
		return machine.Builtin{Modes: name + " is det", Traits: traits, Func: func(*machine.Machine, []Term) bool {
			calls[name]++
			return true
		}}
	}
	p := New(Options{})
	p.Machine().Install(&machine.Library{
		Title:    "Sorting",
		Builtins: []machine.Builtin{counting("launch", 0), counting("harmless", machine.NoEffects)},
	})
	for goal, explained := range map[string]bool{
		"launch":                        false,
		"harmless":                      true,
		"format(atom(A), 'x', [])":      true,
		"_ is random(9)":                false,
		"_ is - - - - - - - - -cputime": false,
		"_ = random(9)":                 true,
	} {
		if text := p.WhyNot(t.Context(), goal+", 1 > 2"); (text != "") != explained {
			t.Errorf("of %s it says %q", goal, text)
		}
	}
	if calls["launch"] > 0 || calls["harmless"] == 0 {
		t.Errorf("the calls were %v", calls)
	}
}

func TestTimeOutAfterAnswersHasItsCause(t *testing.T) {
	p := loaded(t, Options{}, `parent(tom, bob). parent(bob, ann).
ancestor(X, Y) :- parent(X, Y).
ancestor(X, Y) :- ancestor(X, Z), parent(Z, Y).
`)
	ctx, cancel := context.WithCancelCause(t.Context())
	defer cancel(nil)
	var last error
	for _, last = range p.Query(ctx, "ancestor(tom, Who)") {
		time.AfterFunc(20*time.Millisecond, func() { cancel(context.DeadlineExceeded) })
	}
	if !errors.Is(last, context.DeadlineExceeded) || !strings.Contains(last.Error(), "hint: left recursion") {
		t.Errorf("the query ends with %v", last)
	}
}

func TestMessagesWithoutFlags(t *testing.T) {
	for _, noFlags := range []bool{false, true} {
		_, err := New(Options{NoFlags: noFlags}).Once(t.Context(), "throw(error(resource_error(memory), _))")
		if strings.Contains(err.Error(), "--max-memory") == noFlags {
			t.Errorf("with NoFlags %v it says %v", noFlags, err)
		}
	}
}
