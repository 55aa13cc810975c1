package library

import (
	"chessprolog/internal/engine/machine"
	"chessprolog/internal/engine/term"
)

var transactionBuiltins = []machine.Builtin{
	{
		Modes:   "snapshot(:Goal) is semidet",
		Traits:  machine.NoEffects,
		Doc:     "Calls Goal once, and then undoes all that it has asserted and retracted.",
		Example: "assertz(at(e2)), snapshot((retract(at(e2)), assertz(at(e4)), at(During))), at(After)",
		Output:  "During = e4, After = e2",
		Control: snapshot,
	},
	{
		Modes:   "transaction(:Goal) is semidet",
		Traits:  machine.NoEffects,
		Doc:     "Calls Goal once. If it fails or throws, all that it has asserted and retracted is undone.",
		Example: "assertz(at(e2)), \\+ transaction((retract(at(e2)), fail)), at(X)",
		Output:  "X = e2",
		Control: transaction,
	},
}

func snapshot(m *machine.Machine, args []term.Term) *machine.Step {
	return transact(m, args[0], (*machine.Transaction).Rollback)
}

func transaction(m *machine.Machine, args []term.Term) *machine.Step {
	return transact(m, args[0], (*machine.Transaction).Commit)
}

// transact calls goal once. Any ending but success undoes its changes: a failure, an error, a limit or a halt.
func transact(m *machine.Machine, goal term.Term, onSuccess func(*machine.Transaction)) *machine.Step {
	t, height := m.Begin(), m.Height()
	end := (*machine.Transaction).Rollback
	m.Otherwise(func() *machine.Step {
		t.Rollback()
		return m.Fail()
	})
	m.Attach(&machine.Hook{OnCut: func() { end(t) }}) // an error, too, cuts the choice point away
	m.OnExit(func() *machine.Step {
		end = onSuccess
		m.Cut(height)
		return m.Succeed()
	})
	return m.CallTerm(goal)
}
