package unify_test

import (
	"slices"
	"testing"

	terms "course/19-terms"
	unify "course/20-unification"
	"course/check"
	"course/reader"
)

func TestUnifyAgreesWithProlog(t *testing.T) {
	// None of these binds a variable to a term that holds it.
	pairs := []string{"f(a), f(a,a)", "f(a,a), f(a)", "f(a), h(a)", "1, '1'", "h(X,Y,X), h(Y,a,b)", "h(X,Y,Z), h(Y,Z,X)"}
	for _, leaves := range [][]string{{"a", "1", "X"}, {"a", "b", "Y"}} {
		for _, a := range check.Terms(3, "a", "1", "X") {
			for _, b := range check.Terms(3, leaves...) {
				if leaves[2] == "Y" || len(a) == len(b) {
					pairs = append(pairs, a+", "+b)
				}
			}
		}
	}
	slices.SortStableFunc(pairs, func(a, b string) int { return len(a) - len(b) })

	prolog := check.Load(t, "")
	for _, pair := range pairs {
		both := "pair(" + pair + ")"
		check.Same(t, "Unify("+pair+"), and then both terms", prolog.Answers(both, "=("+pair+")"), func() string {
			var trail unify.Trail
			c := reader.Term(both).(*terms.Compound)
			if !trail.Unify(c.Args[0], c.Args[1]) {
				return check.NoAnswer
			}
			return check.Join([]string{reader.Text(c)})
		})
	}
}

func TestUnifyCanBeUndone(t *testing.T) {
	check.Want(t, "g(X,b) and g(a,Y) after Unify and Undo(0), for which Unify must use Bind", "g(_A,b)-g(a,_B)", func() string {
		var trail unify.Trail
		c := reader.Term("g(X,b) - g(a,Y)").(*terms.Compound)
		trail.Unify(c.Args[0], c.Args[1])
		trail.Undo(0)
		return check.Join([]string{reader.Text(c)})
	})
}
