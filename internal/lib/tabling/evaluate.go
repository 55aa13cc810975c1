package tabling

import (
	"slices"

	"chessprolog/internal/engine/machine"
	"chessprolog/internal/engine/term"
)

// state is a machine's tables.
type state struct {
	m          *machine.Machine
	predicates map[*machine.Proc]*predicate
	packer     packer
	clock      int64

	open    []*table    // those that are being filled, oldest first
	work    []*consumer // those that have answers to take
	current *table      // the one whose clause is running, or nil
	// oldest is the position of the oldest open table that the evaluation in hand depends on.
	oldest int
	proof  *proof

	calls          map[*machine.Proc]calls // that incremental tables have made; nil until one is declared
	changes        []*machine.Clause       // made while tables are being filled
	hasIncremental bool                    // there may be such a table
}

func stateOf(m *machine.Machine) *state {
	s := machine.State[state](m)
	s.m, s.packer.m = m, m
	return s
}

// call is a call of a tabled predicate.
type call struct {
	args, vars []term.Term // vars are in the order of an answer's values
	clauses    func() *machine.Step
}

func (s *state) call(p *predicate, clauses func() *machine.Step) *machine.Step {
	m := s.m
	m.Blame(p.proc)
	if len(s.open) == 0 {
		s.sweepChunks()
	}
	c := call{args: slices.Clone(m.Args[:p.proc.Arity]), clauses: clauses}
	plain, moded := p.split(c.args)
	s.packer.packPlain(plain)
	c.vars = slices.Concat(s.packer.vars, moded)
	t := p.tables[string(s.packer.text)]
	if t == nil {
		return s.evaluate(s.newTable(p, s.packer.result()), c)
	}
	s.dependOn(t.source)
	if t.complete {
		return s.answer(t, c)
	}
	return s.suspend(t, c)
}

// split separates the arguments that have a mode, which must be unbound, from the others.
func (p *predicate) split(args []term.Term) (plain, moded []term.Term) {
	if p.modes == nil {
		return args, nil
	}
	for i, arg := range args {
		switch {
		case p.modes[i] == nil:
			plain = append(plain, arg)
		case term.IsVar(arg):
			moded = append(moded, arg)
		default:
			panic(term.UninstantiationError(term.Deref(arg)).
				Because("an argument with a mode must be unbound; compare it afterwards"))
		}
	}
	return plain, moded
}

func (s *state) newTable(p *predicate, key packed) *table {
	if p.proc.OnlyDeclared() && !p.proc.Dynamic {
		panic(term.ExistenceError("procedure", p.proc.Indicator()))
	}
	t := &table{of: p, key: key, filling: &filling{position: len(s.open)}}
	if p.tables == nil {
		p.tables = map[string]*table{}
	}
	p.tables[key.text] = t
	s.open = append(s.open, t)
	if p.incremental {
		t.source, s.hasIncremental = &source{table: t}, true
		s.dependOn(t.source)
	}
	return t
}

// evaluation is the first call of a table. It stands on a choice point, to which each clause and each consumer fails
// back.
type evaluation struct {
	*state
	call
	table *table
	retry machine.Step
	batch []*consumer // taken from state.work, and still to be resumed

	// What it found when it began.
	workBase, outerOldest int
	instanceBase          int
	caller                *table
	debugger              machine.Debugger
	outerProof            *proof
}

// evaluate fills t. The packer has just read the arguments of c.
func (s *state) evaluate(t *table, c call) *machine.Step {
	m := s.m
	e := &evaluation{
		state: s, call: c, table: t,
		workBase: len(s.work), outerOldest: s.oldest, caller: s.current,
		debugger: m.Debugger(), outerProof: s.proof,
	}
	e.retry.Run = e.next
	m.PushChoice(&e.retry)
	m.Attach(&machine.Hook{OnCut: e.abandon})
	e.instanceBase = s.packer.chunks.pushInstances(s.packer.found)
	s.oldest, s.current, s.proof = t.position, t, nil
	if e.debugger != nil {
		m.SetDebugger(nil) // it is shown a proof of each answer instead
	}
	if len(c.vars) == 0 {
		t.cutTo = m.Height()
	}
	c = c.general(m, t.of)
	f := m.PushFrame(1+len(c.vars), m.Height())
	f.Slots[0] = t
	copy(f.Slots[1:], c.vars)
	m.Continuation = storeAnswer
	return c.run(m)
}

// general returns c with a variable of its own for each argument that has a mode.
func (c call) general(m *machine.Machine, p *predicate) call {
	if p.modes == nil {
		return c
	}
	c.args, c.vars = slices.Clone(c.args), slices.Clone(c.vars)
	last := len(c.vars)
	for i, mode := range slices.Backward(p.modes) {
		if mode != nil {
			last--
			c.args[i] = m.NewVar()
			c.vars[last] = c.args[i]
		}
	}
	return c
}

func (c call) run(m *machine.Machine) *machine.Step {
	copy(m.Args[:], c.args)
	return c.clauses()
}

// storeAnswer follows the clauses of a tabled predicate. Its frame has the table, and the variables of the call.
var storeAnswer = &machine.Step{Run: func(m *machine.Machine, _ *machine.Step) *machine.Step {
	t, values := m.Frame.Slots[0].(*table), m.Frame.Slots[1:]
	m.Blame(t.of.proc)
	if t.filling == nil { // an error has abandoned it
		return m.Fail()
	}
	s := t.of.state
	if s.addAnswer(t, values) {
		for _, c := range t.consumers {
			s.schedule(c)
		}
		if t.cutTo > 0 {
			m.Cut(t.cutTo)
		}
	}
	return m.Fail()
}}

// next runs whenever all that the evaluation has started has failed.
func (e *evaluation) next(m *machine.Machine, _ *machine.Step) *machine.Step {
	t := e.table
	t.cutTo = 0
	if e.oldest < t.position { // it is part of an older table's loop, whose evaluation takes over the work
		m.PopChoice()
		e.work, e.oldest = append(e.work, e.batch...), min(e.oldest, e.outerOldest)
		e.returnToCaller()
		return e.suspend(t, e.call)
	}
	if len(e.batch) == 0 { // taking work in rounds finds short paths first, which spares the modes most of theirs
		e.batch = slices.Clone(e.work[e.workBase:])
		e.work = e.work[:e.workBase]
	}
	if len(e.batch) > 0 {
		c := e.batch[0]
		e.batch = e.batch[1:]
		return e.resume(c)
	}
	for _, member := range e.open[t.position:] {
		if member.fault != nil { // a catch/3 inside the loop has hidden it
			panic(member.fault)
		}
	}
	m.PopChoice()
	e.finish(func(t *table) { t.complete = true })
	return e.answer(t, e.call)
}

// finish closes the table of e, and those that were opened since.
func (e *evaluation) finish(visit func(*table)) {
	position := e.table.position
	for _, t := range e.open[position:] {
		visit(t)
		t.filling = nil
		t.answers = slices.DeleteFunc(t.answers, func(a answer) bool { return a.replaced })
	}
	clear(e.open[position:])
	e.open, e.work, e.oldest, e.proof = e.open[:position], e.work[:e.workBase], e.outerOldest, e.outerProof
	if e.debugger != nil {
		e.m.SetDebugger(e.debugger)
	}
	e.returnToCaller()
	if position == 0 {
		e.applyChanges()
	}
}

func (e *evaluation) returnToCaller() {
	e.current = e.caller
	e.packer.chunks.popInstances(e.instanceBase)
}

// abandon is for an error or a limit, which must leave no half-filled table.
func (e *evaluation) abandon() {
	e.finish(func(t *table) {
		t.forget()
		t.answers = nil
	})
}

// answer gives the caller the answers of a complete table.
func (s *state) answer(t *table, c call) *machine.Step {
	m := s.m
	if m.Debugging() || s.proof != nil {
		return s.answerWithProofs(t, c)
	}
	switch len(t.answers) {
	case 0:
		return m.Fail()
	case 1:
		return m.Proceed(s.unify(&t.answers[0], c.vars))
	}
	m.Blame(t.of.proc)
	return m.Proceed(machine.OneOf(m, t.answers, func(a answer) bool { return s.unify(&a, c.vars) }))
}
