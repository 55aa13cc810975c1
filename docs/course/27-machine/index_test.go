package machine_test

import (
	"fmt"
	"testing"

	terms "course/19-terms"
	machine "course/27-machine"
	"course/check"
	"course/reader"
)

func TestMayMatchAgreesWithProlog(t *testing.T) {
	pairs := []string{"p, p"}
	firsts := []string{"X", "a", "b", "1", "2", "f", "f(a)", "f(b)", "h(a)", "f(a,b)", "[]", "[a]"}
	for _, a := range firsts {
		for _, b := range firsts {
			pairs = append(pairs, "p("+a+", x), p("+b+", y)")
		}
	}
	prolog := check.Load(t, program)
	for _, pair := range pairs {
		wanted := prolog.Answers("true", "may_match("+pair+")") != check.NoAnswer
		check.Same(t, "MayMatch("+pair+")", fmt.Sprint(wanted), func() string {
			both := reader.Term("both(" + pair + ")").(*terms.Compound)
			return fmt.Sprint(machine.MayMatch(both.Args[0], both.Args[1]))
		})
	}
}

func TestMayMatchFollowsBindings(t *testing.T) {
	check.Want(t, "MayMatch(p(a), p(X)), where X is bound to b", "false", func() string {
		goal := terms.New("p", &terms.Var{Name: "X", Value: terms.Atom("b")})
		return fmt.Sprint(machine.MayMatch(reader.Term("p(a)"), goal))
	})
}
