package unify

import terms "course/19-terms"

// Rename is copy_term/2. It returns a copy of t with a new variable, of the same name, for each free one.
// It leaves t as it is.
func Rename(t terms.Term) terms.Term {
	return renameWith(t, map[*terms.Var]*terms.Var{})
}

func renameWith(t terms.Term, fresh map[*terms.Var]*terms.Var) terms.Term {
	switch t := terms.Deref(t).(type) {
	case *terms.Var:
		if fresh[t] == nil {
			fresh[t] = &terms.Var{Name: t.Name}
		}
		return fresh[t]
	case *terms.Compound:
		args := make([]terms.Term, len(t.Args))
		for i, arg := range t.Args {
			args[i] = renameWith(arg, fresh)
		}
		return terms.New(t.Name, args...)
	default:
		return t
	}
}
