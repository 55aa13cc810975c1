package machine

import "chessprolog/internal/engine/term"

// CopyWithGoals is copy_term/3: a copy of t without attributes, and goals that would constrain it as t is constrained.
// It may call attribute_goals//1, so it must run in a builtin, or under Protect.
func (m *Machine) CopyWithGoals(t Term) (copied Term, goals []Term) {
	vars := term.AttributedVariables(t)
	if len(vars) == 0 {
		return m.CopyPlain(t), nil
	}
	var both []Term
	m.Try(func() bool {
		for _, v := range vars {
			m.Poll()
			for a := v.Attributes(); a != nil; a = a.Next {
				goals = append(goals, m.goalsOf(v, a.Module)...)
			}
		}
		both = term.MustList(m.CopyPlain(term.Cons(t, term.List(goals...))))
		return true
	})
	return both[0], both[1:]
}

func (m *Machine) goalsOf(v *term.Var, module term.Atom) []Term {
	value := v.Attr(module)
	if value == nil { // the hook of another variable has removed it
		return nil
	}
	if solver := m.solvers[module]; solver != nil {
		return solver.Goals(m, v)
	}
	goals := m.NewVar()
	hook := term.Pair(term.Colon, module, term.Make("attribute_goals", v, goals, term.Nil))
	if p, _ := m.Resolve(hook); p.Defined() && m.Once(hook) {
		return term.MustList(goals)
	}
	return []Term{term.Make("put_attr", v, module, value)}
}
