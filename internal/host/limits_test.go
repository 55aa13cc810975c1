package host_test

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"hash/crc32"
	"math"
	"math/big"
	"runtime/metrics"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"chessprolog/builtins"
	"chessprolog/internal/engine/machine"
	"chessprolog/internal/engine/syntax"
	"chessprolog/internal/engine/term"
	"chessprolog/internal/host"
	"chessprolog/internal/launch"
	"chessprolog/prolog"
)

var everyShape = flag.Bool("every-shape", false, "give every argument of every builtin every awkward term, which takes minutes")

// A shape is an awkward term.
type shape struct {
	name string
	make func() term.Term
}

// nest applies wrap n times to leaf.
func nest(n int, leaf term.Term, wrap func(term.Term) term.Term) term.Term {
	for range n {
		leaf = wrap(leaf)
	}
	return leaf
}

// shared has 60 compounds, and 2**60 leaves when it is written out.
func shared(name term.Atom, leaf term.Term) term.Term {
	return nest(60, leaf, func(t term.Term) term.Term { return term.Pair(name, t, t) })
}

// cyclic is name(other, other) with itself as the argument at that place.
func cyclic(name term.Atom, place int, other term.Term) term.Term {
	s := term.Pair(name, other, other)
	s.Args[place] = s
	return s
}

const hugeSize = 10_000

func chain(name term.Atom, item, end term.Term) func() term.Term {
	return sync.OnceValue(func() term.Term {
		return nest(hugeSize, end, func(t term.Term) term.Term { return term.Pair(name, item, t) })
	})
}

// awkwardTerms lists the shared, the cyclic and the huge shapes.
func awkwardTerms() [3][]shape {
	a, one := term.Atom('a'), term.Int(1)
	return [3][]shape{{
		{"shared conjunction", func() term.Term { return shared(term.Comma, term.True) }},
		{"shared disjunction", func() term.Term { return shared(term.Semicolon, term.False) }},
		{"shared sum", func() term.Term { return shared(term.Plus, one) }},
		{"shared list", func() term.Term { return shared(term.ListCell, term.Nil) }},
		{"shared path", func() term.Term { return shared(term.Slash, a) }},
		{"list of shared", func() term.Term { return term.List(shared(term.Minus, a), shared(term.Minus, a)) }},
		{"shared rule", func() term.Term { return term.Pair(term.Neck, a, shared(term.Comma, term.True)) }},
		{"shared argument", func() term.Term { return term.New('f', shared('g', a)) }},
	}, {
		{"cyclic list", func() term.Term { return cyclic(term.ListCell, 1, a) }},
		{"list in itself", func() term.Term { return cyclic(term.ListCell, 0, term.Nil) }},
		{"cyclic module", func() term.Term { return cyclic(term.Colon, 1, a) }},
		{"cyclic conjunction", func() term.Term { return cyclic(term.Comma, 1, term.True) }},
		{"cyclic first goal", func() term.Term { return cyclic(term.Comma, 0, term.True) }},
		{"cyclic sum", func() term.Term { return cyclic(term.Plus, 0, one) }},
		{"cyclic quantifier", func() term.Term { return cyclic(term.Caret, 1, a) }},
		{"cyclic path", func() term.Term { return cyclic(term.Slash, 0, a) }},
		{"list of cyclic", func() term.Term { return term.List(cyclic(term.Minus, 1, a)) }},
	}, {
		{"long list", chain(term.ListCell, term.Int('a'), term.Nil)},
		{"long conjunction", chain(term.Comma, term.True, term.True)},
		{"wide compound", sync.OnceValue(func() term.Term { return term.New('f', slices.Repeat([]term.Term{a}, hugeSize)...) })},
		{"long atom", sync.OnceValue(func() term.Term { return term.NewAtom(strings.Repeat("é", hugeSize)) })},
		{"long string", sync.OnceValue(func() term.Term { return term.String(strings.Repeat("9", hugeSize)) })},
		{"largest small integer", func() term.Term { return term.Int(math.MaxInt64) }},
		{"large integer", func() term.Term { return term.Int(1 << 31) }},
		{"overflowing size", func() term.Term { return term.Int(1 << 61) }},
		{"big integer", func() term.Term { return term.FromBig(new(big.Int).Lsh(big.NewInt(1), hugeSize)) }},
		{"large float", func() term.Term { return term.Float(1e300) }},
		{"deep sum", sync.OnceValue(func() term.Term {
			return nest(hugeSize, one, func(t term.Term) term.Term { return term.Pair(term.Plus, t, one) })
		})},
	}}
}

// TestLimitsHoldInEveryBuiltin runs the example of each builtin with an awkward term in place of an argument.
// Whatever the answer, the call must end when it is cancelled, stay near the memory limit, and not crash.
// By default a builtin meets one shared, one cyclic and one huge term; its name and arity pick the shapes and the places.
func TestLimitsHoldInEveryBuiltin(t *testing.T) {
	t.Chdir(t.TempDir())
	kinds := awkwardTerms()
	for _, library := range newTrialInterpreter(t, false).Machine().Libraries {
		for _, builtin := range library.Builtins {
			signature, _ := machine.ParseModes(builtin.Modes)
			if builtin.Example == "" || signature.Arity == 0 {
				continue
			}
			t.Run(fmt.Sprintf("%s_%d", signature.Name, signature.Arity), func(t *testing.T) {
				turn := int(crc32.ChecksumIEEE([]byte(signature.Name.String()))>>8) + signature.Arity
				for kind, shapes := range kinds {
					for place := range signature.Arity {
						for i, shape := range shapes {
							if *everyShape || place == (turn+kind)%signature.Arity && i == turn%len(shapes) {
								runTrial(t, library.Module, builtin.Example, signature, place, shape)
							}
						}
					}
				}
			})
		}
	}
}

const trialMemory = 128 << 20

func newTrialInterpreter(t *testing.T, sandbox bool) *host.Interpreter {
	p, err := launch.New(host.Options{MaxMemory: trialMemory, Sandbox: sandbox}, []prolog.Library{builtins.Library()})
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func runTrial(t *testing.T, module, example string, signature machine.Signature, place int, awkward shape) {
	p := newTrialInterpreter(t, signature.Name.String() == "setenv") // the environment outlives the test
	defer p.Close()
	if module != "" {
		if _, err := p.Once(t.Context(), "use_module(library("+module+"))"); err != nil {
			t.Fatal(err)
		}
	}
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	m := p.Machine()
	m.Define(machine.Declaration{Modes: "awkward(-Term) is det", Builtin: &machine.Builtin{
		Func: func(m *machine.Machine, args []term.Term) bool {
			time.AfterFunc(time.Millisecond, cancel)
			return m.Unify(args[0], awkward.make())
		},
	}})
	query := trialQuery(m, example, signature, place)
	name := fmt.Sprintf("%s with a %s", query, awkward.name)
	// Nothing can stop a goroutine that ignores its context, so a hang ends the whole run.
	watchdog := time.AfterFunc(*patience, func() { panic("the limits do not stop " + name) })
	defer watchdog.Stop()
	defer func() {
		if cause := recover(); cause != nil {
			t.Errorf("%s: panic: %.200v", name, cause)
		}
	}()
	before := allocated()
	_, err := p.Once(ctx, query)
	if crash, ok := errors.AsType[*host.Panic](err); ok {
		t.Errorf("%s: %.200v\n%s", name, crash, crash.Stack)
	}
	if taken := allocated() - before; taken > 4*trialMemory {
		t.Errorf("%s allocates %d MB", name, taken>>20)
	}
}

var patience = flag.Duration("patience", time.Minute, "how long a cancelled builtin may take before it counts as hung")

func allocated() uint64 {
	sample := []metrics.Sample{{Name: "/gc/heap/allocs:bytes"}}
	metrics.Read(sample)
	return sample[0].Value.Uint64()
}

// trialQuery is the example with awkward/1 supplying one argument of the builtin.
// If the example is no conjunction with a call of it, the other arguments are unbound.
func trialQuery(m *machine.Machine, example string, signature machine.Signature, place int) string {
	call := term.Blank(signature.Name, signature.Arity)
	for i := range call.Args {
		call.Args[i] = m.NewVar()
	}
	var goals []term.Term
	if sentence, err := m.Syntax.Parse(example, &m.Store); err == nil {
		goals = conjuncts(sentence.Term)
		term.Walk(sentence.Term, func(t term.Term) bool {
			args, found := term.Match(t, signature.Name, signature.Arity)
			copy(call.Args, args)
			return !found
		})
	}
	x := m.NewVar()
	call.Args[place] = x
	query := term.Pair(term.Comma, term.Make("awkward", x), call)
	for i, goal := range goals {
		if _, found := term.Match(goal, signature.Name, signature.Arity); found {
			for ; i > 0; i-- {
				query = term.Pair(term.Comma, goals[i-1], query)
			}
			break
		}
	}
	return m.Syntax.Format(query, syntax.Style{Quoted: true, Names: syntax.NameVariables(query, nil)})
}

func conjuncts(t term.Term) []term.Term {
	if args, ok := term.Match(t, term.Comma, 2); ok {
		return append(conjuncts(args[0]), conjuncts(args[1])...)
	}
	return []term.Term{t}
}
