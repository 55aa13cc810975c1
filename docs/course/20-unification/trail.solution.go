package unify

import terms "course/19-terms"

// Trail lists the variables that have been bound, the oldest first.
type Trail struct {
	bound []*terms.Var
}

// Mark returns a number that stands for this moment.
func (t *Trail) Mark() int { return len(t.bound) }

// Bind gives a free variable a value, and remembers that it did.
func (t *Trail) Bind(v *terms.Var, value terms.Term) {
	v.Value = value
	t.bound = append(t.bound, v)
}

// Undo frees every variable that has been bound since the mark, and forgets them.
func (t *Trail) Undo(mark int) {
	for _, v := range t.bound[mark:] {
		v.Value = nil
	}
	t.bound = t.bound[:mark]
}
