package oracle

import (
	"context"
	"errors"
	"math"
	"slices"
	"strconv"
	"strings"

	"chessprolog/internal/engine/machine"
	"chessprolog/internal/engine/term"
	"chessprolog/internal/explain/ports"
	"chessprolog/internal/testing/runner"
	"chessprolog/internal/testing/shield"
)

// goal is a call that can be made in either machine.
type goal struct {
	predicate shield.Predicate
	template  term.Term
	variables int
	test      string // the key of a test, in whose unit the name has its meaning
}

func newGoal(call term.Term, test string) goal {
	name, args, _ := term.Callable(call)
	template, variables := term.Template(call)
	return goal{shield.Predicate{Name: name.String(), Arity: len(args)}, template, len(variables), test}
}

func (g goal) args() []term.Term {
	_, args, _ := term.Callable(g.template)
	return args
}

func (g goal) withArgs(args []term.Term) goal {
	g.template = term.Apply(term.NewAtom(g.predicate.Name), args)
	return g
}

// ending is how a search for all the answers has ended.
type ending int

const (
	finished  ending = iota
	thrown           // by an error of the program's
	overLimit        // of calls or of answers, which by itself proves nothing
	endless          // see askAtLength
	unjudged         // by an effect, a ban or the clock, or with an answer that has constraints
)

// answer has the values of a goal's variables.
type answer struct {
	values []term.Term
	key    string
}

// outcome is what a program does with a goal.
type outcome struct {
	answers []answer // each once
	ending  ending
	err     *machine.Error
	calls   int
	printed bool
	called  []*machine.Proc // the student's or the solution's own predicates
}

func (o outcome) has(a answer) bool {
	return slices.ContainsFunc(o.answers, func(other answer) bool { return other.key == a.key })
}

func (o outcome) hasUnwanted(expected outcome) bool {
	return slices.ContainsFunc(o.answers, func(a answer) bool { return !expected.has(a) })
}

func (o outcome) hasCalled(p shield.Predicate) bool {
	return slices.ContainsFunc(o.called, func(proc *machine.Proc) bool { return predicateOf(proc) == p })
}

func (o outcome) agreesWith(expected outcome) bool {
	return o.ending == finished && len(o.answers) == len(expected.answers) && !o.hasUnwanted(expected)
}

// contradicts is not the opposite of agreesWith, since an outcome may leave the matter open.
func (o outcome) contradicts(expected outcome) bool {
	switch o.ending {
	case unjudged:
		return false
	case overLimit:
		return o.hasUnwanted(expected)
	}
	return !o.agreesWith(expected)
}

// isDefinite reports whether an outcome of the solution's is the only right one.
// An answer with a variable in it is not, since another program may as well list the values.
func (o outcome) isDefinite() bool {
	isOpen := func(a answer) bool { return a.key == tooLarge || !term.Ground(term.List(a.values...)) }
	return o.ending == finished && !o.printed && !slices.ContainsFunc(o.answers, isOpen)
}

func predicateOf(p *machine.Proc) shield.Predicate {
	return shield.Predicate{Name: p.Name.String(), Arity: p.Arity}
}

// program is the solution or the student's answer, loaded with the tests.
type program struct {
	*runner.Session
	ctx   context.Context
	units map[string]*machine.Scope // by the key of a test
	// standIns has an edited predicate while a repair is tried.
	standIns map[*machine.Proc]*machine.Proc
}

func newProgram(ctx context.Context, s *runner.Session) *program {
	p := &program{Session: s, ctx: ctx, units: map[string]*machine.Scope{}}
	for _, test := range s.Tests {
		p.units[test.Key] = test.Prolog.Group.Scope
	}
	return p
}

// owns reports whether the program itself defines proc, and not the library or the teacher's files.
func (p *program) owns(proc *machine.Proc) bool {
	return proc.IsUsers() && !proc.Scope.Private && !p.IsTeachers(proc.File)
}

// proc returns the predicate that g calls, or nil if its test is not there.
func (p *program) proc(g goal) *machine.Proc {
	unit := p.units[g.test]
	if unit == nil {
		return nil
	}
	return unit.Lookup(term.NewAtom(g.predicate.Name), g.predicate.Arity).Target()
}

// instance returns g with new variables, and those.
func (p *program) instance(g goal) (call term.Term, variables []term.Term) {
	variables = make([]term.Term, g.variables)
	return p.Machine.Instantiate(g.template, variables), variables
}

// try runs Go code that uses the machine, and undoes its bindings.
func (p *program) try(run func() error) (err error) {
	if p.ctx.Err() != nil {
		return p.ctx.Err()
	}
	raised := p.Machine.Protect(p.ctx, func() {
		p.Machine.Try(func() bool {
			err = run()
			return true
		})
	})
	return errors.Join(raised, err)
}

// mostAnswers is where a search for all the answers is given up.
const mostAnswers = 100

// ask looks for all the answers of g, within so many calls. It prints nothing, and stops before any other effect.
func (p *program) ask(g goal, calls int) (o outcome) {
	if p.units[g.test] == nil {
		return outcome{ending: unjudged}
	}
	meter, made := &ports.Meter{Most: calls, Dry: true}, 0
	trial := ports.Trial{M: p.Machine, Meter: meter, StandIns: p.standIns}
	trial.OnCall = func(proc *machine.Proc, _ []term.Term) {
		made++
		if proc.IsUsers() && !slices.Contains(o.called, proc) && p.owns(proc) {
			o.called = append(o.called, proc)
		}
	}
	err := p.try(func() error {
		call, variables := p.instance(g)
		values := term.List(variables...)
		return trial.Solve(term.Pair(term.Colon, p.units[g.test], call), func() bool {
			made++
			meter.Count(p.Machine) // a builtin such as member/2 can give answers without end, and make no call
			if a := (answer{key: keyOf(values)}); !o.has(a) {
				a.values = term.MustList(p.Machine.CopyPlain(values))
				o.answers = append(o.answers, a)
			}
			if len(term.AttributedVariables(values)) > 0 {
				o.ending = unjudged
			} else if len(o.answers) > mostAnswers {
				o.ending = overLimit
			}
			return o.ending == finished
		})
	})
	o.calls, o.printed = meter.Calls, made < meter.Calls // a dry run counts a call that prints, and does not make it
	switch {
	case err == nil:
	case errors.Is(err, ports.ErrBound):
		o.ending = overLimit
	case errors.As(err, &o.err) && !isAboutLimits(o.err):
		o.ending = thrown
	default:
		o.ending = unjudged
	}
	return o
}

// isAboutLimits reports whether an error comes of how the program is run here.
func isAboutLimits(e *machine.Error) bool {
	parts, isError := term.Match(e.Ball, term.NewAtom("error"), 2)
	if !isError {
		return false
	}
	name, _, _ := term.Callable(parts[0])
	return name.String() == "resource_error" || name.String() == "permission_error"
}

// tooLarge is the key of any term that is huge or cyclic.
const tooLarge = "..."

// keyOf returns a text that is the same for the same term or template.
// Numbers count as the same if only rounding parts them, as with 2, 2.0 and 2.0000000000000004.
func keyOf(t term.Term) string {
	var key strings.Builder
	room := 2000
	isWhole := term.Walk(t, func(part term.Term) bool {
		key.WriteString(keyOfNode(part))
		key.WriteByte(0)
		room--
		return room > 0
	})
	if !isWhole || !term.Acyclic(t) {
		return tooLarge
	}
	return key.String()
}

func keyOfNode(node term.Term) string {
	const digits, tiny = 10, 1e-10
	switch node := node.(type) {
	case *term.Struct:
		return strconv.Itoa(len(node.Args)) + "/" + node.Functor().String()
	case term.Atom:
		return "'" + node.String()
	case term.Int:
		return strconv.FormatInt(int64(node), 10)
	case term.Float:
		if math.Abs(float64(node)) < tiny {
			return "0"
		}
		return strconv.FormatFloat(float64(node), 'g', digits, 64)
	case term.Slot:
		return "_" + strconv.Itoa(int(node))
	case *term.Var:
		return "_"
	}
	return term.Quote(node)
}
