package oracle

import (
	"context"
	"errors"
	"slices"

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

// add takes in the list of the values of an answer. It ends the outcome if there is no use in going on.
func (o *outcome) add(m *machine.Machine, values term.Term) {
	a := answer{key: keyOf(values)}
	switch {
	case a.key == tooLarge:
		for range term.MustList(values) {
			a.values = append(a.values, term.NewAtom(tooLarge))
		}
		o.answers, o.ending = append(o.answers, a), overLimit
	case len(term.AttributedVariables(values)) > 0:
		o.ending = unjudged
	case len(o.answers) == mostAnswers:
		o.ending = overLimit
	case !o.has(a):
		a.values = term.MustList(m.CopyPlain(values))
		o.answers = append(o.answers, a)
	}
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
	isOpen := func(a answer) bool { return !term.Ground(term.List(a.values...)) }
	return o.ending == finished && !o.printed && !slices.ContainsFunc(o.answers, isOpen)
}

func predicateOf(p *machine.Proc) shield.Predicate {
	return shield.Predicate{Name: p.Name.String(), Arity: p.Arity}
}

// program is the solution or the student's answer, loaded with the tests.
type program struct {
	*runner.Session
	ctx     context.Context
	units   map[string]*machine.Scope // by the key of a test
	entered string                    // the key of the test whose helpers may be handed to the program
}

func newProgram(ctx context.Context, s *runner.Session) *program {
	p := &program{Session: s, ctx: ctx, units: map[string]*machine.Scope{}}
	for _, test := range s.Tests {
		p.units[test.Key] = test.Prolog.Group.Scope
	}
	return p
}

// inTest returns a goal that runs as it would in the body of a test.
func (p *program) inTest(key string, call term.Term) term.Term {
	if key != p.entered {
		test, _ := p.Find(key)
		p.Enter(test)
		p.entered = key
	}
	return term.Pair(term.Colon, p.units[key], call)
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
func (p *program) ask(g goal, calls int) outcome { return p.askEdited(g, calls, nil) }

// attempt is an edited program, which has to give the expected answers.
type attempt struct {
	standIns map[*machine.Proc]*machine.Proc
	expected outcome
}

// askEdited is ask for an attempt, if that is not nil. It gives one up early: at an unwanted answer, or when it builds a
// huge term, as many edits do that double one at each call.
func (p *program) askEdited(g goal, calls int, edited *attempt) (o outcome) {
	if p.units[g.test] == nil {
		return outcome{ending: unjudged}
	}
	meter, made := &ports.Meter{Most: calls, Dry: true}, 0
	trial := ports.Trial{M: p.Machine, Meter: meter}
	if edited != nil {
		trial.StandIns = edited.standIns
	}
	trial.OnCall = func(proc *machine.Proc, args []term.Term) {
		made++
		switch {
		case made%depthCheckEvery == 0 && isDeeperThan(p.Machine.Frame, max(5000, calls/30)):
			panic(ports.ErrBound)
		case edited != nil && proc.Builtin != nil && !proc.Inline && repeatsVariable(args):
			panic(ports.ErrBound) // as with nth1(N, N, X), which searches for ever inside one call
		case !proc.IsUsers():
		case edited != nil && slices.ContainsFunc(args, isHuge):
			panic(ports.ErrBound)
		case !slices.Contains(o.called, proc) && p.owns(proc):
			o.called = append(o.called, proc)
		}
	}
	trial.OnBacktrack = func() { // it counts as a call, since member/2 can go on without end and make none
		made++
		meter.Count(p.Machine)
	}
	err := p.try(func() error {
		call, variables := p.instance(g)
		return trial.Solve(p.inTest(g.test, call), func() bool {
			o.add(p.Machine, term.List(variables...))
			if edited != nil && o.hasUnwanted(edited.expected) {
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

// repeatsVariable reports whether an argument is a variable that is also another argument, or the open end of one.
func repeatsVariable(args []term.Term) bool {
	var ends []term.Term
	for _, arg := range args {
		_, end := term.Skip(arg)
		if term.IsVar(end) && contains(ends, end) {
			return true
		}
		ends = append(ends, end)
	}
	return false
}

// depthCheckEvery is a prime, so that the checks do not keep step with a loop.
const depthCheckEvery = 251

// isDeeperThan bounds a recursion. Calls alone do not bound its time, since each answer returns through every level.
func isDeeperThan(frame *machine.Frame, depth int) bool {
	for ; frame != nil && depth > 0; depth-- {
		frame = frame.Parent
	}
	return frame != nil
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
