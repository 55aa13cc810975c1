package tabling

import (
	"chessprolog/internal/engine/machine"
	"chessprolog/internal/engine/term"
)

// consumer is a suspended call, which waits for the answers of a table.
type consumer struct {
	of    *table
	owner *table // whose clause made the call
	goals *machine.Suspension
	// The terms are the variables of the call, followed by the values that the goals need.
	// They are packed, unless they have constraints, which only a copy keeps.
	terms     packed
	copied    term.Term
	variables int

	next  int  // the first answer that it has not had
	ready bool // it is in state.work, or is being resumed
}

// suspend makes the call a consumer of an open table, and fails for now.
func (s *state) suspend(t *table, c call) *machine.Step {
	goals, values := s.m.Suspend(storeAnswer)
	if goals == nil {
		t.fault = s.unstratified(t.of.proc, c)
		panic(t.fault)
	}
	waiting := &consumer{of: t, owner: s.current, goals: goals, variables: len(c.vars)}
	terms := append(c.vars, values...)
	s.packer.pack(terms)
	if s.packer.attributed {
		waiting.copied = s.m.Copy(term.List(terms...))
	} else {
		waiting.terms = s.packer.result()
	}
	t.consumers = append(t.consumers, waiting)
	if len(t.answers) > 0 {
		s.schedule(waiting)
	}
	s.oldest = min(s.oldest, t.position)
	return s.m.Fail()
}

// unstratified is the error for a call whose caller must know all its answers, or that it has none, to find them.
func (s *state) unstratified(p *machine.Proc, c call) *term.Exception {
	goal := s.m.CopyPlain(term.Apply(p.Name, c.args))
	return term.PermissionError("negate", "incomplete_table", goal).In(p.Name, p.Arity).
		Because(`its answers depend on themselves through \+, tnot/1, a condition, once/1, findall/3 or the like, ` +
			"and chessprolog does not have the well-founded semantics")
}

func (s *state) schedule(c *consumer) {
	if !c.ready {
		c.ready = true
		s.work = append(s.work, c)
	}
}

// resume runs the goals of c with each answer that it has not had, those that arrive meanwhile included.
func (s *state) resume(c *consumer) *machine.Step {
	var terms []term.Term
	if c.copied != nil {
		terms = term.MustList(s.m.Copy(c.copied))
	} else {
		terms = s.unpack(c.terms)
	}
	vars, values := terms[:c.variables], terms[c.variables:]
	s.current = c.owner
	s.m.PushChoice(&machine.Step{Run: func(m *machine.Machine, _ *machine.Step) *machine.Step {
		m.Tick()
		if c.next == len(c.of.answers) {
			c.ready = false
			m.PopChoice()
			return m.Fail()
		}
		a := &c.of.answers[c.next]
		c.next++
		if a.replaced || !s.unify(a, vars) {
			return m.Fail()
		}
		m.Resume(c.goals, values)
		return m.Succeed()
	}})
	return s.m.Fail()
}
