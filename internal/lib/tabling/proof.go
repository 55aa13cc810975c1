package tabling

import (
	"slices"

	"chessprolog/internal/engine/machine"
)

// The order in which tables are filled would mean little in a trace or to why/1. So a debugger sees none of it. It sees
// the clauses derive each answer from earlier answers, which is a proof with no loop in it. That takes two runs: a
// silent one finds which answers the derivation uses, and in the one that is watched, only those are proved in their
// turn.

// proof is the derivation that is being looked for.
type proof struct {
	before int64 // it may use only earlier answers
	uses   []*answer
	found  bool // uses is final
}

// set changes a variable until backtracking changes it back.
func set[T any](m *machine.Machine, variable *T, value T) {
	old := *variable
	*variable = value
	m.OnUndo(func() { *variable = old })
}

func (s *state) answerWithProofs(t *table, c call) *machine.Step {
	m, outer := s.m, s.proof
	if len(t.answers) == 0 && m.Debugging() && !t.explained { // let it see how the clauses fail
		set(m, &t.explained, true)
		m.OnExit(m.Fail)
		return c.run(m)
	}
	var from func(i int) *machine.Step
	from = func(i int) *machine.Step {
		if i == len(t.answers) || (outer != nil && t.answers[i].time >= outer.before) {
			return m.Fail()
		}
		if i+1 < len(t.answers) {
			m.Otherwise(func() *machine.Step { return from(i + 1) })
		}
		a := &t.answers[i]
		switch {
		case outer != nil && !outer.found:
			set(m, &outer.uses, append(outer.uses, a))
		case m.Debugging() && !a.proved:
			if outer == nil || slices.Contains(outer.uses, a) {
				set(m, &a.proved, true)
				return s.prove(a, c, t.of)
			}
		}
		return m.Proceed(s.unify(a, c.vars))
	}
	return from(0)
}

// prove derives a from the clauses, and succeeds with it even if it finds no derivation, as may happen with modes.
func (s *state) prove(a *answer, c call, p *predicate) *machine.Step {
	m, outer, debugger, height := s.m, s.proof, s.m.Debugger(), s.m.Height()
	plainly := func() *machine.Step { return m.Proceed(s.unify(a, c.vars)) }
	derive := func(within *proof, then func() *machine.Step) *machine.Step {
		general := c.general(m, p)
		set(m, &s.proof, within)
		m.OnExit(func() *machine.Step {
			if !s.unify(a, general.vars) {
				return m.Fail()
			}
			return then()
		})
		return general.run(m)
	}
	var found *proof
	m.Otherwise(func() *machine.Step {
		if found == nil {
			return plainly()
		}
		m.Otherwise(plainly)
		return derive(found, func() *machine.Step {
			m.Cut(height)
			set(m, &s.proof, outer)
			return plainly()
		})
	})
	m.SetDebugger(nil)
	m.OnUndo(func() { m.SetDebugger(debugger) })
	search := &proof{before: a.time}
	return derive(search, func() *machine.Step {
		found = &proof{before: a.time, uses: slices.Clone(search.uses), found: true}
		m.Cut(height + 1)
		return m.Fail()
	})
}
