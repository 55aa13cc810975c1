package extend_test

import (
	"testing"

	"course/check"
)

func TestRowTextAgreesWithProlog(t *testing.T) {
	var goals []string
	for _, ids := range check.Sequences(3, "wk", "'--'") {
		goals = append(goals, "row_text("+check.List(ids)+", Text)")
	}
	goals = append(goals, "Text = wk, row_text([wk], Text)", "Text = bq, row_text([wk], Text)", "Id = wk, row_text([Id], Text)")

	prolog, yours := check.Load(t, rules), extended(t)
	for _, goal := range goals {
		check.Same(t, goal, prolog.Answers("Text", goal), func() string { return yours.Answers("Text", goal) })
	}
}

func TestRowTextChecksItsInput(t *testing.T) {
	yours := extended(t)
	for _, c := range []struct{ goal, wanted string }{
		{"row_text(_, Text)", "instantiation_error"},
		{"row_text(wk, Text)", "type_error(list,wk)"},
		{"row_text([_], Text)", "instantiation_error"},
		{"row_text([wk,1], Text)", "type_error(atom,1)"},
	} {
		check.Want(t, c.goal, c.wanted, func() string { return yours.Answers("Text", c.goal) })
	}
}
