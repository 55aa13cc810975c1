package machine

import (
	"context"
	"strconv"

	"github.com/ichiban/prolog/engine"

	"chessprolog/internal/engine/term"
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
	built        Term
	continuation engine.Cont
	env          *engine.Env

	entering *activation
	runs     int64
}

// VMRuns is the number of clauses that ichiban's VM has started.
func (m *Machine) VMRuns() int64 { return m.vm.runs }

func (vm *vmState) init() {
	yield := func(_ *engine.VM, built Term, k engine.Cont, env *engine.Env) *engine.Promise {
		vm.built, vm.continuation, vm.env = built, k, env
		return engine.Bool(true)
	}
	vm.Register1(atomHead, yield)
	vm.Register1(atomGoal, yield)
}

// forget lets go of the terms of the last run.
func (vm *vmState) forget() { vm.entering, vm.env, vm.built, vm.continuation = nil, nil, nil, nil }

// force runs a promise on ichiban's trampoline, and reports whether it succeeded.
func force(p *engine.Promise) bool {
	ok, err := p.Force(context.Background())
	if err != nil {
		panic(&term.Exception{Formal: term.Make("system_error"), Message: err.Error()})
	}
	return ok
}

// vmClause is a clause as ichiban knows it.
type vmClause struct {
	name term.Atom
	head []Term // its arguments
	// The arguments of '$head' are the values of slots, and then what must unify with each of deferred.
	slots    []term.Slot
	inHead   int // how many of slots the head has; they come first
	deferred []Term
}

// wrapped is a template that the VM carries without looking inside.
type wrapped struct {
	term.Opaque
	template Term
}

// maxTranslatedParts bounds what ichiban compiles of one clause, as its compiler is quadratic.
// The rest is wrapped or deferred.
const maxTranslatedParts = 500

// translator rewrites a clause for ichiban.
type translator struct {
	vmClause
	vars         []Term // the VM's variable for each of slots
	deferredVars []Term // and for each of deferred
	known        map[term.Slot]Term
	parts        int
}

// pattern translates part of the head. It defers what ichiban must not unify: a
// repeated variable, which may meet a cyclic term, and numbers that == on Go values gets wrong.
func (tr *translator) pattern(t Term) Term {
	tr.parts++
	if tr.parts < maxTranslatedParts {
		switch t := t.(type) {
		case term.Atom, term.Int:
			return t
		case term.Slot:
			if tr.known[t] == nil {
				return tr.variable(t)
			}
		case *term.Struct:
			if len(t.Args) > 0 {
				return mapArgs(t, tr.pattern)
			}
		}
	}
	v := engine.NewVariable()
	tr.deferred = append(tr.deferred, t)
	tr.deferredVars = append(tr.deferredVars, v)
	return v
}

// argument translates part of a goal.
func (tr *translator) argument(t Term) Term {
	tr.parts++
	switch s := t.(type) {
	case term.Slot:
		if tr.parts < maxTranslatedParts {
			return tr.variable(s)
		}
	case *term.Struct:
		if tr.parts < maxTranslatedParts && !s.Ground() && len(s.Args) > 0 {
			return mapArgs(s, tr.argument)
		}
	default:
		return t
	}
	return &wrapped{template: t}
}

func (tr *translator) variable(slot term.Slot) Term {
	if tr.known[slot] == nil {
		v := engine.NewVariable()
		tr.known[slot] = v
		tr.slots = append(tr.slots, slot)
		tr.vars = append(tr.vars, v)
	}
	return tr.known[slot]
}

func mapArgs(s *term.Struct, f func(Term) Term) Term { return s.Functor().Apply(mapAll(s.Args, f)...) }

func mapAll(args []Term, f func(Term) Term) []Term {
	out := make([]Term, len(args))
	for i, arg := range args {
		out[i] = f(arg)
	}
	return out
}

// assert adds c to ichiban.
func (vm *vmState) assert(c *Clause) *vmClause {
	tr := translator{known: map[term.Slot]Term{}}
	tr.name = vm.unusedName()
	tr.head = mapAll(c.Args(), tr.pattern)
	tr.inHead = len(tr.slots)
	goals := make([]Term, 1, 1+len(c.Goals))
	for _, g := range c.Goals {
		args := mapAll(g.Args, tr.argument)
		goals = append(goals, atomGoal.Apply(atomTuple.Apply(args...)))
	}
	variables := append(tr.vars, tr.deferredVars...) // complete only now
	goals[0] = atomHead.Apply(atomTuple.Apply(variables...))
	body := goals[len(goals)-1]
	for i := len(goals) - 2; i >= 0; i-- {
		body = term.Comma.Apply(goals[i], body)
	}
	clause := term.Neck.Apply(tr.name.Apply(tr.head...), body)
	force(engine.Assertz(&vm.VM, clause, engine.Success, nil))
	return &tr.vmClause
}

// unusedName prefers the name of an erased clause, since an atom is never freed.
func (vm *vmState) unusedName() term.Atom {
	if n := len(vm.freeNames); n > 0 {
		name := vm.freeNames[n-1]
		vm.freeNames = vm.freeNames[:n-1]
		return name
	}
	vm.names++
	return term.NewAtom("$clause_" + strconv.Itoa(vm.names))
}

// release frees ichiban's copy of an erased clause.
func (vm *vmState) release(c *Clause) {
	if known := c.onVM; known != nil {
		indicator := term.Slash.Apply(known.name, term.Int(len(known.head)))
		force(engine.Abolish(&vm.VM, indicator, engine.Success, nil))
		vm.freeNames = append(vm.freeNames, known.name)
		c.onVM = nil
	}
}

// activation is one run of a clause on the VM.
type activation struct {
	m         *Machine
	clause    *Clause
	slots     []Term
	known     *vmClause
	env       *engine.Env     // what the VM has bound in the head; nil in the body
	variables engine.Compound // the VM's variable for each of known.slots
	before    []engine.Cont   // the VM's continuation before each goal
	goals     int             // how many it has built
	// paired has each unbound variable that the head may bind, with the VM's variable for it.
	paired [][2]Term
}

// toVM prepares a value for the VM to unify with a pattern of the head.
func (a *activation) toVM(value, pattern Term) Term {
	value = term.Deref(value)
	if _, anything := pattern.(engine.Variable); anything {
		return value
	}
	switch value := value.(type) {
	case *term.Var:
		v := engine.NewVariable()
		a.paired = append(a.paired, [2]Term{value, v})
		return v
	case *term.Struct:
		if p, ok := pattern.(engine.Compound); ok && value.Is(p.Functor(), p.Arity()) {
			args := make([]Term, len(value.Args))
			for i, arg := range value.Args {
				args[i] = a.toVM(arg, p.Arg(i))
			}
			return value.Functor().Apply(args...)
		}
	}
	return value
}

// fromVM turns what the VM built into the machine's terms.
func (a *activation) fromVM(t Term) Term {
	switch t := a.env.Resolve(t).(type) {
	case engine.Variable:
		if a.env == nil {
			return a.valueOf(t)
		}
		v := a.m.NewVar()
		a.env, _ = a.env.Unify(t, v)
		return v
	case *wrapped:
		return a.m.Instantiate(t.template, a.slots)
	case *term.Struct:
		return t
	case engine.Compound:
		s := term.Blank(t.Functor(), t.Arity())
		for i := range s.Args {
			s.Args[i] = a.fromVM(t.Arg(i))
		}
		return s
	default:
		return t
	}
}

// valueOf looks a variable of a goal up in slots.
// That spares the VM its environment, which it copies in part at each goal.
func (a *activation) valueOf(v engine.Variable) Term {
	i := 0
	for a.variables.Arg(i) != Term(v) {
		i++
	}
	return a.slots[a.known.slots[i]]
}

// handed returns argument i of the tuple that the VM last handed over.
func (a *activation) handed(i int) Term { return a.fromVM(a.m.vm.built.(engine.Compound).Arg(i)) }

var vmCode = &Code{Head: vmHead, Body: &Step{Run: vmBody}}

func vmHead(m *Machine, r *Registers) bool {
	vm, c := &m.vm, m.trying
	if c.refuses(r) {
		return false
	}
	if c.onVM == nil {
		c.onVM = vm.assert(c)
		if c.Erased() {
			defer vm.release(c)
		}
	}
	known := c.onVM
	a := &activation{m: m, clause: c, known: known}
	args := make([]Term, len(known.head))
	for i, pattern := range known.head {
		args[i] = a.toVM(r[uint8(i)], pattern)
	}
	vm.runs++
	if !force(vm.Arrive(known.name, args, engine.Success, nil)) {
		return false
	}
	a.env, a.slots = vm.env, make([]Term, c.Slots)
	a.variables, _ = vm.built.(engine.Compound) // an atom, if there are none
	for i, slot := range known.slots {
		if i < known.inHead {
			a.slots[slot] = a.handed(i)
		} else {
			a.slots[slot] = m.NewVar()
		}
	}
	for _, pair := range a.paired {
		if !m.Unify(pair[0], a.fromVM(pair[1])) {
			return false
		}
	}
	for i, template := range known.deferred {
		if !m.UnifyTemplate(template, a.slots, a.handed(len(known.slots)+i)) {
			return false
		}
	}
	a.env, a.paired = nil, nil
	vm.entering = a
	return true
}

func vmBody(m *Machine, _ *Step) *Step {
	a := m.vm.entering
	next := m.begin(a.clause, a.slots)
	if a.clause.Goals != nil {
		a.before = make([]engine.Cont, len(a.clause.Goals)+1)
		a.before[0] = m.vm.continuation
		m.Frame.vm = a
	}
	return next
}

// maxRedos is how often backtracking may re-enter one run of a clause before
// that run counts as hot, as a generate-and-test loop does, and leaves the VM.
const maxRedos = 100

// conjunctStep returns the step that runs conjunct i of a clause: by the VM if that has the clause, or else from start.
func conjunctStep(i int, g *Goal, start *Step) *Step {
	return &Step{Run: func(m *Machine, _ *Step) *Step {
		a := m.Frame.vm
		if a == nil {
			return start
		}
		a.goals++
		mayLeaveVM := m.Compile != nil && a.clause.Proc.Scope.Origin != ModelCode
		if mayLeaveVM && a.goals > i+maxRedos {
			m.Frame.vm = nil
			return start
		}
		force(a.before[i](nil))
		a.before[i+1] = m.vm.continuation
		if g.Kind != CallGoal {
			return start
		}
		for j := range g.Args {
			m.Args[uint8(j)] = a.handed(j)
		}
		return m.invoke(g)
	}}
}
