package library

import (
	"slices"

	"chessprolog/internal/engine/machine"
	"chessprolog/internal/engine/term"
)

var soundUnificationBuiltins = []machine.Builtin{
	{
		Modes:   "unify_with_occurs_check(?A, ?B) is semidet",
		Traits:  machine.ISO | machine.NoEffects,
		Doc:     "Unifies A and B, unless that would make a cyclic term.",
		Example: "(unify_with_occurs_check(_X, f(_X)) -> R = yes ; R = no)",
		Output:  "R = no",
		Func:    unifySoundly,
	},
	{
		Modes:   "subsumes_term(?General, ?Specific) is semidet",
		Traits:  machine.ISO | machine.NoEffects,
		Doc:     "Specific is an instance of General. It binds nothing.",
		Example: "(subsumes_term(f(_), f(a)) -> R = yes ; R = no)",
		Output:  "R = yes",
		Func:    subsumesTerm,
	},
}

func unifySoundly(m *machine.Machine, args []term.Term) bool {
	defer m.SetOccursCheck(m.OccursCheck())
	m.SetOccursCheck(term.AllowCycles) // one check at the end is quicker than one for each binding
	vars := term.Variables(term.List(args...))
	if !m.Unify(args[0], args[1]) {
		return false
	}
	values := term.Blank(term.Curly, len(vars))
	for i, v := range vars {
		values.Args[i] = v
	}
	return term.Acyclic(values)
}

func subsumesTerm(m *machine.Machine, args []term.Term) bool {
	before := term.Variables(args[1])
	return m.Try(func() bool {
		if !m.Unify(args[0], args[1]) || !m.Wake() {
			return false
		}
		isBound := func(v *term.Var) bool { return !term.IsVar(v) }
		return len(term.Variables(args[1])) == len(before) && !slices.ContainsFunc(before, isBound)
	})
}
