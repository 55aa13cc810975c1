package unify

import terms "course/19-terms"

// Unify makes a and b the same by binding their variables, and reports whether it can.
// If it cannot, it may have bound some already: the caller undoes those.
func (t *Trail) Unify(a, b terms.Term) bool {
	a, b = terms.Deref(a), terms.Deref(b)
	if a == b {
		return true
	}
	if v, ok := a.(*terms.Var); ok {
		t.Bind(v, b)
		return true
	}
	if v, ok := b.(*terms.Var); ok {
		t.Bind(v, a)
		return true
	}
	left, leftOK := a.(*terms.Compound)
	right, rightOK := b.(*terms.Compound)
	if !leftOK || !rightOK || left.Name != right.Name || len(left.Args) != len(right.Args) {
		return false
	}
	for i := range left.Args {
		if !t.Unify(left.Args[i], right.Args[i]) {
			return false
		}
	}
	return true
}
