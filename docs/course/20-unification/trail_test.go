package unify_test

import (
	"fmt"
	"testing"

	terms "course/19-terms"
	unify "course/20-unification"
	"course/check"
)

func TestUndoGoesBackToTheMark(t *testing.T) {
	var trail unify.Trail
	x, y, z := &terms.Var{Name: "X"}, &terms.Var{Name: "Y"}, &terms.Var{Name: "Z"}
	var story string
	after := func(step, wanted string, do func()) {
		t.Helper()
		story += step
		check.Want(t, "X, Y, Z and Mark() after: "+story, wanted, func() string {
			do()
			return fmt.Sprintf("%v %v %v %d", x.Value, y.Value, z.Value, trail.Mark())
		})
	}
	after("bind X to a", "a <nil> <nil> 1", func() { trail.Bind(x, terms.Atom("a")) })
	after(", bind Y to b", "a b <nil> 2", func() { trail.Bind(y, terms.Atom("b")) })
	after(", bind Z to c", "a b c 3", func() { trail.Bind(z, terms.Atom("c")) })
	after(", Undo(3)", "a b c 3", func() { trail.Undo(3) })
	after(", Undo(1)", "a <nil> <nil> 1", func() { trail.Undo(1) })
	after(", bind Z to d", "a <nil> d 2", func() { trail.Bind(z, terms.Atom("d")) })
	after(", Undo(0)", "<nil> <nil> <nil> 0", func() { trail.Undo(0) })
}
