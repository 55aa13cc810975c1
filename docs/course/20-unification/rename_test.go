package unify_test

import (
	"testing"

	terms "course/19-terms"
	unify "course/20-unification"
	"course/check"
	"course/reader"
)

func TestRenameAgreesWithCopyTerm(t *testing.T) {
	prolog := check.Load(t, "")
	for _, text := range check.Terms(4, "a", "X", "Y", "_") {
		wanted := prolog.Answers("[Term,Copy,Other]", "Term = "+text+", copy_term(Term, Copy), copy_term(Term, Other)")
		check.Same(t, "the term "+text+", and two copies by Rename", wanted, func() string {
			term := reader.Term(text)
			list := terms.Term(terms.Nil)
			for _, item := range []terms.Term{unify.Rename(term), unify.Rename(term), term} {
				list = terms.New(terms.Cell, item, list)
			}
			return check.Join([]string{reader.Text(list)})
		})
	}
}

func TestRenameFollowsBindings(t *testing.T) {
	check.Want(t, "Rename of f(X), where X is bound to a", "f(a)", func() string {
		return check.Join([]string{reader.Text(unify.Rename(terms.New("f", &terms.Var{Name: "X", Value: terms.Atom("a")})))})
	})
}
