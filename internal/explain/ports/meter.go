package ports

import (
	"context"
	"errors"
	"time"

	"chessprolog/internal/engine/machine"
	"chessprolog/internal/engine/term"
)

var (
	// ErrBound ends a run that has been given up.
	ErrBound = errors.New("the search is past its bound")
	// ErrEffect ends a dry run before a call that would have an effect.
	ErrEffect = errors.New("the goal has side effects")
)

// Meter counts the calls of a run, those inside the library too, and keeps a dry run from having effects.
type Meter struct {
	// Most is how many calls the run may make.
	Most int
	// Deadline, if set, bounds the run too.
	Deadline time.Time
	// Dry leaves out each call that only prints, and ends the run at any other effect.
	Dry bool

	Calls   int
	Effects int  // how many calls have changed or read the world, other than by printing
	Over    bool // a bound has been passed

	variables int   // how many the run has made
	age       int64 // of the variable that was made at the last sample
}

// Count counts a call, and ends the run with ErrBound if that is too many.
func (t *Meter) Count(m *machine.Machine) {
	// One call, as of length/2, may build a huge term, so the variables that are made count too.
	const sampleEvery, variablesPerCall = 16, 8
	t.Calls++
	late := false
	if t.Calls%sampleEvery == 0 {
		t.countVariables(m)
		late = !t.Deadline.IsZero() && time.Now().After(t.Deadline)
	}
	t.Over = late || t.Calls > t.Most || t.variables/variablesPerCall > t.Most
	if t.Over {
		panic(ErrBound)
	}
}

func (t *Meter) countVariables(m *machine.Machine) {
	age := m.NewVar().Age()
	if t.age > 0 {
		t.variables += int(age - t.age)
	}
	t.age = age
}

// admit counts a call of p on the arguments in Args, and reports whether to make it. One that is left out succeeds.
func (t *Meter) admit(m *machine.Machine, p *machine.Proc) bool {
	t.Count(m)
	if p.Tabled && t.Dry { // no debugger sees a table being filled
		panic(ErrEffect)
	}
	if p.Builtin == nil { // the goals in its clauses answer for themselves
		return true
	}
	traits := p.Builtin.Traits
	if p.Builtin.TraitsOfCall != nil {
		traits = p.Builtin.TraitsOfCall(m.Args[:p.Arity])
	}
	switch {
	case traits.Has(machine.NoEffects):
	case traits.Has(machine.Prints):
		return !t.Dry
	default:
		t.noteEffect()
	}
	return true
}

// noteEffect is called just before an effect.
func (t *Meter) noteEffect() {
	t.Effects++
	if t.Dry {
		panic(ErrEffect)
	}
}

// Trial is a machine.Debugger for a run that is metered and not watched.
type Trial struct {
	M     *machine.Machine
	Meter *Meter
	// StandIns has predicates to call in the place of the program's.
	StandIns map[*machine.Proc]*machine.Proc
	// OnCall, if set, hears of each call.
	OnCall func(p *machine.Proc, args []term.Term)
	// OnBacktrack, if set, hears of each return to a choice point.
	OnBacktrack func()
}

// Call implements machine.Debugger.
func (t *Trial) Call(p *machine.Proc) *machine.Step {
	if !t.Meter.admit(t.M, p) {
		return t.M.Succeed()
	}
	if t.OnCall != nil {
		t.OnCall(p, t.M.Args[:p.Arity])
	}
	if other := t.StandIns[p]; other != nil {
		p = other
	}
	return t.M.Enter(p)
}

// Clause implements machine.Debugger.
func (*Trial) Clause(*machine.Clause, []term.Term) {}

// Backtrack implements machine.Debugger.
func (t *Trial) Backtrack(retry *machine.Step) *machine.Step {
	if t.OnBacktrack != nil {
		t.OnBacktrack()
	}
	return retry
}

// Control implements machine.Debugger.
func (*Trial) Control(*machine.Goal, machine.Event) {}

// Solve runs a goal, and calls more at each answer, which says whether to go on.
func (t *Trial) Solve(goal term.Term, more func() bool) error {
	return solveUnder(t.M, t, t.Meter, goal, more)
}

// Outcome is what came of a Trial.
type Outcome struct {
	Answers  []term.Term // copies of the template
	Ended    bool        // there are no more
	TimedOut bool
}

// Collect is findall/3 for up to wanted answers, and binds nothing. An error only ends the search.
func (t *Trial) Collect(template, goal term.Term, wanted int) (o Outcome) {
	const patience = 2 * time.Second // for a goal that makes few calls and is slow, as when it squares a huge number
	ctx, cancel := context.WithTimeout(t.M.Context(), patience)
	defer cancel()
	resume := t.M.Unmetered()
	defer resume()
	search := func() {
		err := t.Solve(goal, func() bool {
			o.Answers = append(o.Answers, t.M.CopyPlain(template))
			return len(o.Answers) < wanted
		})
		o.Ended = err == nil && len(o.Answers) < wanted
	}
	t.M.Try(func() bool { return t.M.Protect(ctx, search) == nil })
	o.TimedOut = ctx.Err() != nil
	return o
}
