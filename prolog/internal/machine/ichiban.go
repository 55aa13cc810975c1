package machine

import (
	"context"
	"strconv"

	"github.com/ichiban/prolog/engine"

	"chessprolog/prolog/internal/term"
)

// This file runs clauses on ichiban's VM. On first use, the clause
//
//	len([_|T], N) :- len(T, M), N is M+1.
//
// is asserted into ichiban under a hidden name, as
//
//	'$clause_1'([A|T], N) :- '$head'(v(A,T,N,M)), '$goal'(v(T,M)), '$goal'(v(N,M+1)).
//
// The VM unifies the head and builds the arguments of each goal. '$head' and
// '$goal' hand what it built to the machine, with the VM's continuation, and
// return at once. The machine makes the call, and resumes the VM when it succeeds.

var (
	atomHead  = term.NewAtom("$head")
	atomGoal  = term.NewAtom("$goal")
	atomTuple = term.NewAtom("v")
)

type vmState struct {
	engine.VM
	names     int
	freeNames []term.Atom

	// What the VM handed over when it last stopped.
	built Term
	k     engine.Cont
	env   *engine.Env

	entering *activation
	runs     int64
}

// VMRuns is the number of clauses that ichiban's VM has started.
func (m *Machine) VMRuns() int64 { return m.vm.runs }

func (vm *vmState) init() {
	yield := func(_ *engine.VM, built Term, k engine.Cont, env *engine.Env) *engine.Promise {
		vm.built, vm.k, vm.env = built, k, env
		return engine.Bool(true)
	}
	vm.Register1(atomHead, yield)
	vm.Register1(atomGoal, yield)
}

// force runs a promise on ichiban's trampoline, and reports whether it succeeded.
func force(p *engine.Promise) bool {
	ok, err := p.Force(context.Background())
	if err != nil {
		panic(&term.Exception{Formal: term.Make("system_error"), Message: err.Error()})
	}
	return ok
}

// hiddenClause is a clause as ichiban knows it.
type hiddenClause struct {
	name term.Atom
	head []Term // its arguments
	// The arguments of '$head' are the values of slots, and then what must unify with each of deferred.
	slots    []term.Slot
	deferred []Term
}

// inert is a template that the VM carries without looking inside.
type inert struct {
	term.Opaque
	template Term
}

// maxHiddenParts bounds what ichiban compiles of one clause, as its compiler is quadratic. The rest is inert or deferred.
const maxHiddenParts = 500

// hider translates a clause for ichiban.
type hider struct {
	hiddenClause
	vars, stand []Term // the VM's variables for slots, and those that stand for deferred
	known       map[term.Slot]Term
	parts       int
}

// pattern translates part of the head. It defers what ichiban must not unify: a
// repeated variable, which may meet a cyclic term, and numbers that == on Go values gets wrong.
func (h *hider) pattern(t Term) Term {
	if h.parts++; h.parts < maxHiddenParts {
		switch t := t.(type) {
		case term.Atom, term.Int:
			return t
		case term.Slot:
			if h.known[t] == nil {
				return h.variable(t)
			}
		case *term.Struct:
			if len(t.Args) > 0 {
				return mapArgs(t, h.pattern)
			}
		}
	}
	v := engine.NewVariable()
	h.deferred, h.stand = append(h.deferred, t), append(h.stand, v)
	return v
}

// argument translates part of a goal.
func (h *hider) argument(t Term) Term {
	h.parts++
	switch s := t.(type) {
	case term.Slot:
		if h.parts < maxHiddenParts {
			return h.variable(s)
		}
	case *term.Struct:
		if h.parts < maxHiddenParts && !s.Shared() && len(s.Args) > 0 {
			return mapArgs(s, h.argument)
		}
	default:
		return t
	}
	return &inert{template: t}
}

func (h *hider) variable(slot term.Slot) Term {
	if h.known[slot] == nil {
		v := engine.NewVariable()
		h.known[slot], h.slots, h.vars = v, append(h.slots, slot), append(h.vars, v)
	}
	return h.known[slot]
}

func mapArgs(s *term.Struct, f func(Term) Term) Term { return s.Functor().Apply(mapAll(s.Args, f)...) }

func mapAll(args []Term, f func(Term) Term) []Term {
	out := make([]Term, len(args))
	for i, arg := range args {
		out[i] = f(arg)
	}
	return out
}

// hide asserts c into ichiban.
func (vm *vmState) hide(c *Clause) *hiddenClause {
	h := hider{known: map[term.Slot]Term{}}
	if n := len(vm.freeNames); n > 0 {
		h.name, vm.freeNames = vm.freeNames[n-1], vm.freeNames[:n-1]
	} else {
		vm.names++
		h.name = term.NewAtom("$clause_" + strconv.Itoa(vm.names))
	}
	h.head = mapAll(c.Args(), h.pattern)
	goals := make([]Term, 1, 1+len(c.Goals))
	for _, g := range c.Goals {
		goals = append(goals, atomGoal.Apply(atomTuple.Apply(mapAll(g.Args, h.argument)...)))
	}
	goals[0] = atomHead.Apply(atomTuple.Apply(append(h.vars, h.stand...)...))
	body := goals[len(goals)-1]
	for i := len(goals) - 2; i >= 0; i-- {
		body = term.Comma.Apply(goals[i], body)
	}
	force(engine.Assertz(&vm.VM, term.Neck.Apply(h.name.Apply(h.head...), body), engine.Success, nil))
	return &h.hiddenClause
}

// release frees ichiban's copy of an erased clause.
func (vm *vmState) release(c *Clause) {
	if h := c.hidden; h != nil {
		force(engine.Abolish(&vm.VM, term.Slash.Apply(h.name, term.Int(len(h.head))), engine.Success, nil))
		vm.freeNames, c.hidden = append(vm.freeNames, h.name), nil
	}
}

// activation is one run of a clause on the VM.
type activation struct {
	m      *Machine
	clause *Clause
	slots  []Term
	env    *engine.Env
	before []engine.Cont // the VM's continuation before each goal
	goals  int           // how many it has built
	// lent pairs each unbound variable that the head may bind with the VM's variable for it.
	lent [][2]Term
}

// lend prepares a value for the VM to unify with a pattern of the head.
func (a *activation) lend(value, pattern Term) Term {
	value = term.Deref(value)
	if _, anything := pattern.(engine.Variable); anything {
		return value
	}
	switch value := value.(type) {
	case *term.Var:
		v := engine.NewVariable()
		a.lent = append(a.lent, [2]Term{value, v})
		return v
	case *term.Struct:
		if p, ok := pattern.(engine.Compound); ok && value.Is(p.Functor(), p.Arity()) {
			args := make([]Term, len(value.Args))
			for i, arg := range value.Args {
				args[i] = a.lend(arg, p.Arg(i))
			}
			return value.Functor().Apply(args...)
		}
	}
	return value
}

// collect turns what the VM built into the machine's terms.
func (a *activation) collect(t Term) Term {
	switch t := a.env.Resolve(t).(type) {
	case engine.Variable:
		v := a.m.NewVar()
		a.env, _ = a.env.Unify(t, v)
		return v
	case *inert:
		return a.m.Instantiate(t.template, a.slots)
	case *term.Struct:
		return t
	case engine.Compound:
		s := term.Blank(t.Functor(), t.Arity())
		for i := range s.Args {
			s.Args[i] = a.collect(t.Arg(i))
		}
		return s
	default:
		return t
	}
}

// handed returns argument i of the tuple that the VM last handed over.
func (a *activation) handed(i int) Term { return a.collect(a.m.vm.built.(engine.Compound).Arg(i)) }

var vmCode = &Code{Guard: vmHead, Body: &Step{Run: vmBody}}

func vmHead(m *Machine, r *Registers) bool {
	vm, c := &m.vm, m.trying
	if c.hidden == nil {
		c.hidden = vm.hide(c)
		if c.Erased() {
			defer vm.release(c)
		}
	}
	h, a := c.hidden, &activation{m: m, clause: c}
	args := make([]Term, len(h.head))
	for i, pattern := range h.head {
		args[i] = a.lend(r[uint8(i)], pattern)
	}
	vm.runs++
	if !force(vm.Arrive(h.name, args, engine.Success, nil)) {
		return false
	}
	a.env, a.slots = vm.env, make([]Term, c.Slots)
	for i, slot := range h.slots {
		a.slots[slot] = a.handed(i)
	}
	for _, pair := range a.lent {
		if !m.Unify(pair[0], a.collect(pair[1])) {
			return false
		}
	}
	for i, template := range h.deferred {
		if !m.Unify(a.handed(len(h.slots)+i), m.Instantiate(template, a.slots)) {
			return false
		}
	}
	a.lent, vm.entering = nil, a
	return true
}

func vmBody(m *Machine, _ *Step) *Step {
	a := m.vm.entering
	next := m.begin(a.clause, a.slots)
	if a.clause.Goals != nil {
		a.before = make([]engine.Cont, len(a.clause.Goals)+1)
		a.before[0], m.F.vm = m.vm.k, a
	}
	return next
}

// maxRedos is how often backtracking may re-enter one run of a clause before
// that run counts as hot, as a generate-and-test loop does, and leaves the VM.
const maxRedos = 100

// gate returns the step that runs conjunct i of a clause: by the VM if that has the clause, or else from start.
func gate(i int, g *Goal, start *Step) *Step {
	return &Step{Run: func(m *Machine, _ *Step) *Step {
		a := m.F.vm
		if a == nil {
			return start
		}
		a.goals++
		if a.goals > i+maxRedos && m.Compile != nil && a.clause.Proc.Scope.Origin != ModelCode {
			m.F.vm = nil
			return start
		}
		force(a.before[i](a.env))
		a.before[i+1] = m.vm.k
		if g.Kind != CallGoal {
			return start
		}
		for j := range g.Args {
			m.Out[uint8(j)] = a.handed(j)
		}
		return m.invoke(g)
	}}
}
