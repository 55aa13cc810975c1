package syntax

import (
	"slices"

	"chessprolog/internal/engine/term"
)

// NameVariables names every variable of t: as in given, or else _ if it appears once, or else with a free letter.
func NameVariables(t term.Term, given map[*term.Var]string) map[*term.Var]string {
	order, counts := countVariables(t)
	taken := map[string]bool{}
	for _, v := range order {
		taken[given[v]] = true
	}
	names := make(map[*term.Var]string, len(order))
	next := 0
	for _, v := range order {
		switch {
		case given[v] != "":
			names[v] = given[v]
		case counts[v] == 1:
			names[v] = "_"
		default:
			for taken[VariableName(next)] {
				next++
			}
			names[v] = VariableName(next)
			next++
		}
	}
	return names
}

// countVariables lists the variables of t, with a count that is 1 only for those written once.
// term.Walk cannot serve, since it may skip the second appearance of a shared compound.
func countVariables(t term.Term) (order []*term.Var, counts map[*term.Var]int) {
	if term.Ground(t) {
		return nil, nil
	}
	counts = map[*term.Var]int{}
	visits := map[*term.Struct]int8{}
	for todo := []term.Term{t}; len(todo) > 0; {
		t, todo = todo[len(todo)-1], todo[:len(todo)-1]
		switch t := term.Deref(t).(type) {
		case *term.Var:
			counts[t]++
			if counts[t] == 1 {
				order = append(order, t)
			}
		case *term.Struct:
			if visits[t] < 2 {
				visits[t]++
				for _, arg := range slices.Backward(t.Args) {
					todo = append(todo, arg)
				}
			}
		}
	}
	return order, counts
}
