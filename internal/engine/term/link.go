package term

// Link returns a pointer to the variable v, for a term that uses v and is not where v lives.
// Only nb_setarg/3 can tell the two apart: it overwrites a link, and leaves v free.
func Link(v Term) Term { return &Var{ref: v} }

// IsLink reports whether t comes from Link. A link is born bound, so unlike a real variable it has no age.
func IsLink(t Term) bool {
	v, ok := t.(*Var)
	return ok && v.age == 0
}
