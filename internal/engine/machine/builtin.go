package machine

import (
	"slices"

	"chessprolog/internal/engine/syntax"
	"chessprolog/internal/engine/term"
)

// Builtin declares a predicate written in Go. Registration, help/1, completion
// and the reference page all come from it, and the tests run its example.
type Builtin struct {
	// Modes is the mode line, in prefix form even for an operator:
	// "atom_length(+Atom, -Length) is det". A colon marks an argument that is called:
	// :Goal as it stands, :Goal/2 with two more arguments, :Goal/N with any number more,
	// :Body// as the body of a grammar rule, and :[Goal] as a list of goals.
	// Only a nondet or multi builtin may use Choose, OneOf or Each.
	Modes string
	// Traits says what else may be assumed. A builtin that has none is taken to have effects.
	Traits Traits
	// TraitsOfCall, if set, replaces Traits for a dry run. It is for a builtin whose effects depend on its arguments.
	TraitsOfCall func(args []Term) Traits
	// Doc is the meaning, in a line. A builtin whose name starts with $ needs none, and is left out of the help.
	Doc string
	// Example is a query, and Output what `chessprolog -q` prints for it, less the last newline.
	Example, Output string
	// Func reports whether the call succeeds, and raises errors with panic.
	// The arguments are dereferenced. A det or semidet Func must not keep the slice.
	Func func(m *Machine, args []Term) bool
	// Control replaces Func in a builtin that calls goals. It must read args before it starts another call.
	Control func(m *Machine, args []Term) *Step
}

// Traits is a set of promises that a builtin makes.
type Traits uint16

const (
	// NoEffects is for a builtin that neither changes anything nor reads the world outside the program.
	// The goals that it calls answer for themselves.
	NoEffects Traits = 1 << iota
	// Prints is for one whose only effect is to write, so that a dry run can leave it out.
	Prints
	// ISO is for a standard builtin that no program may redefine.
	ISO
	// NoGoals is for one whose colons only ask for the caller's module, as in assertz(:Clause).
	NoGoals
	// Untraced is for a command of the debugger, which does not show itself.
	Untraced
	// Declares is for a directive that only says how the program is read, or which predicates it has.
	// It calls no goal, so `check` runs it.
	Declares
	// Transparent is for a predicate that depends on its caller's module, which a builtin asks of Machine.Caller.
	Transparent

	repeatable
	quick

	// Repeatable is for a det or semidet one that only tests and binds, so that it may be undone and run again.
	Repeatable = NoEffects | repeatable
	// Quick is for a Repeatable one that is too quick to need the limits checked.
	Quick = Repeatable | quick
)

// Has reports whether t includes all of traits.
func (t Traits) Has(traits Traits) bool { return t&traits == traits }

// arguments dereferences the arguments of a call of the builtin p, and blames it for any error.
func (m *Machine) arguments(p *Proc) []Term {
	m.running = p
	args := m.Args[:p.Arity]
	for i, arg := range args {
		args[i] = term.Deref(arg)
	}
	return args
}

// RunInline runs an Inline builtin on the arguments in Args. The caller counts the inference.
func (m *Machine) RunInline(p *Proc) bool { return p.Builtin.Func(m, m.arguments(p)) }

func runDet(m *Machine, p *Proc) *Step { return m.Proceed(m.RunInline(p)) }

func runNondet(m *Machine, p *Proc) *Step {
	return m.Proceed(p.Builtin.Func(m, slices.Clone(m.arguments(p))))
}

func runControl(m *Machine, p *Proc) *Step { return p.Builtin.Control(m, m.arguments(p)) }

// Library is a group of predicates, and a section of the reference.
type Library struct {
	Title    string
	Builtins []Builtin
	// Source is Prolog text. A predicate in it is public if it has a %! mode line.
	File, Source string
	Origin       Origin
	// Module, if set, is the name that use_module(library(Module)) takes.
	// Until then its predicates and Operators do not exist.
	Module    string
	Operators func() []syntax.Operator // may be nil
	scope     *Scope
}

// Running returns the builtin that is running.
func (m *Machine) Running() *Proc { return m.running }

// Blame makes p the running builtin again, after it has called other goals.
func (m *Machine) Blame(p *Proc) { m.running = p }

// IsInput reports whether the mode line of p wants argument i to be bound.
func (p *Proc) IsInput(i int) bool { return (p.inputs|p.goals)>>i&1 != 0 }
