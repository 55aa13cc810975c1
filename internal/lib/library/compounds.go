package library

import (
	"chessprolog/internal/engine/machine"
	"chessprolog/internal/engine/term"
)

var compoundBuiltins = []machine.Builtin{
	{
		Modes:   "functor(?Term, ?Name, ?Arity) is semidet",
		Traits:  machine.ISO | machine.Repeatable,
		Doc:     "Term has that name and number of arguments. It can make Term, with fresh variables.",
		Example: "functor(at(rook, a1), Name, Arity)",
		Output:  "Name = at, Arity = 2",
		Func:    functor,
	},
	{
		Modes:   "functor(?Term, ?Name, ?Arity, ?Type) is semidet",
		Traits:  machine.NoEffects,
		Doc:     "As functor/3. Type is compound, atom or atomic, which tells f() from f.",
		Example: "functor(at, _, _, Type)",
		Output:  "Type = atom",
		Func:    typedFunctor,
	},
	{
		Modes:   "arg(?N, +Term, ?Argument) is nondet",
		Traits:  machine.ISO | machine.Repeatable,
		Doc:     "Argument is in place N of Term, counted from 1.",
		Example: "arg(2, at(rook, a1), X)",
		Output:  "X = a1",
		Func:    argument,
	},
	{
		Modes:   "=..(?Term, ?List) is semidet",
		Traits:  machine.ISO | machine.Repeatable,
		Doc:     "List holds the name of Term and then its arguments.",
		Example: "T =.. [at,rook,a1]",
		Output:  "T = at(rook,a1)",
		Func:    univ,
	},
	{
		Modes:   "compound_name_arguments(?Compound, ?Name, ?Arguments) is semidet",
		Traits:  machine.NoEffects,
		Doc:     "Takes a compound apart, or makes one.",
		Example: "compound_name_arguments(at(rook, a1), Name, L)",
		Output:  "Name = at, L = [rook,a1]",
		Func:    compoundNameArguments,
	},
	{
		Modes:   "compound_name_arity(?Compound, ?Name, ?Arity) is semidet",
		Traits:  machine.NoEffects,
		Doc:     "As functor/3, for compounds only.",
		Example: "compound_name_arity([a], _, N)",
		Output:  "N = 2",
		Func:    compoundNameArity,
	},
	{
		Modes:   "setarg(+N, +Compound, +Value) is semidet",
		Doc:     "Replaces argument N in place. Backtracking restores it.",
		Example: "T = score(0), setarg(1, T, 9)",
		Output:  "T = score(9)",
		Func:    setarg,
	},
	{
		Modes:   "nb_setarg(+N, +Compound, +Value) is semidet",
		Doc:     "As setarg/3 with a copy of Value, which survives backtracking.",
		Example: "T = last(none), (member(_X, [a,b]), nb_setarg(1, T, _X), fail ; true)",
		Output:  "T = last(b)",
		Func:    lastingSetarg,
	},
	{
		Modes:   "nb_linkarg(+N, +Compound, +Value) is semidet",
		Doc:     "As nb_setarg/3 without the copy, so backtracking may undo bindings inside Value.",
		Example: "T = last(none), (nb_linkarg(1, T, e4), fail ; true)",
		Output:  "T = last(e4)",
		Func:    linkArgument,
	},
}

func freshCompound(m *machine.Machine, name term.Atom, arity int) *term.Struct {
	m.Reserve(arity * (machine.ArgumentBytes + machine.VariableBytes))
	s := term.Blank(name, arity)
	for i := range s.Args {
		s.Args[i] = m.NewVar()
	}
	return s
}

// nameAndArguments splits a bound term. An atomic one is its own name.
func nameAndArguments(t term.Term) (name term.Term, arguments []term.Term) {
	if s, ok := t.(*term.Struct); ok {
		return s.Functor(), s.Args
	}
	return t, nil
}

// mustNotBeEmptyCompound refuses f(), which the ISO predicates could not tell from f.
func mustNotBeEmptyCompound(t term.Term) term.Term {
	if s, ok := t.(*term.Struct); ok && len(s.Args) == 0 {
		panic(term.DomainError("compound_non_zero_arity", t))
	}
	return t
}

func mustAtomic(t term.Term) term.Term {
	if !term.IsAtomic(t) {
		panic(term.TypeError("atomic", t))
	}
	return t
}

func functor(m *machine.Machine, args []term.Term) bool {
	if !term.IsVar(args[0]) {
		name, arguments := nameAndArguments(mustNotBeEmptyCompound(args[0]))
		return m.Unify(args[1], name) && m.Unify(args[2], term.Int(len(arguments)))
	}
	name, arity := mustAtomic(args[1]), mustCount(args[2])
	if arity == 0 {
		return m.Unify(args[0], name)
	}
	return m.Unify(args[0], freshCompound(m, term.MustAtom(name), arity))
}

func typedFunctor(m *machine.Machine, args []term.Term) bool {
	if term.IsVar(args[0]) {
		build := functor
		if mustCount(args[2]) > 0 || term.MustAtom(args[3]).String() == "compound" {
			build = compoundNameArity
		}
		build(m, args)
	}
	t, kind := term.Deref(args[0]), "atomic"
	switch {
	case holds[*term.Struct](t):
		kind = "compound"
	case isTrueAtom(t):
		kind = "atom"
	}
	name, arguments := nameAndArguments(t)
	return m.Unify(args[1], name) && m.Unify(args[2], term.Int(len(arguments))) && m.Unify(args[3], term.NewAtom(kind))
}

func argument(m *machine.Machine, args []term.Term) bool {
	arguments := term.MustStruct(args[1]).Args
	if !term.IsVar(args[0]) {
		n := mustCount(args[0])
		return n >= 1 && n <= len(arguments) && m.Unify(args[2], arguments[n-1])
	}
	n := 0
	return len(arguments) > 0 && m.Choose(func() (ok, more bool) {
		n++
		return m.Unify(args[2], arguments[n-1]) && m.Unify(args[0], term.Int(n)), n < len(arguments)
	})
}

func univ(m *machine.Machine, args []term.Term) bool {
	if !term.IsVar(args[0]) {
		name, arguments := nameAndArguments(mustNotBeEmptyCompound(args[0]))
		mustOpenList(args[1])
		return m.Unify(args[1], term.Cons(name, reservedList(m, arguments)))
	}
	switch items := term.MustList(args[1]); len(items) {
	case 0:
		panic(term.DomainError("non_empty_list", term.Nil))
	case 1:
		return m.Unify(args[0], mustAtomic(items[0]))
	default:
		return m.Unify(args[0], compoundOfList(items[0], items[1:]))
	}
}

// compoundOfList builds a compound from the items of a list. The variables stay the list's.
func compoundOfList(name term.Term, items []term.Term) *term.Struct {
	s := term.New(term.MustAtom(name), items...)
	for i, arg := range s.Args {
		if term.IsVar(arg) {
			s.Args[i] = term.Link(arg)
		}
	}
	return s
}

func compoundNameArguments(m *machine.Machine, args []term.Term) bool {
	if term.IsVar(args[0]) {
		return m.Unify(args[0], compoundOfList(args[1], term.MustList(args[2])))
	}
	s := term.MustStruct(args[0])
	return m.Unify(args[1], s.Functor()) && m.Unify(args[2], reservedList(m, s.Args))
}

func compoundNameArity(m *machine.Machine, args []term.Term) bool {
	if term.IsVar(args[0]) {
		return m.Unify(args[0], freshCompound(m, term.MustAtom(args[1]), mustCount(args[2])))
	}
	s := term.MustStruct(args[0])
	return m.Unify(args[1], s.Functor()) && m.Unify(args[2], term.Int(len(s.Args)))
}

// changeableArgument returns the place that setarg(N, Compound, _) names, or nil if there is none.
func changeableArgument(m *machine.Machine, args []term.Term) *term.Term {
	n := mustCount(args[0])
	if term.IsVar(args[1]) {
		panic(term.InstantiationError())
	}
	s, ok := args[1].(*term.Struct)
	if !ok || n < 1 || n > len(s.Args) {
		return nil
	}
	m.Mutations++
	return &s.Args[n-1]
}

func isPlainVariable(t term.Term) bool {
	v, ok := term.Deref(t).(*term.Var)
	return ok && v.Attributes() == nil
}

func setarg(m *machine.Machine, args []term.Term) bool {
	place := changeableArgument(m, args)
	if place == nil {
		return false
	}
	old := *place
	if isPlainVariable(old) { // SWI-Prolog overwrites the variable itself, so its other uses see the value
		return m.Unify(old, args[2])
	}
	*place = args[2]
	m.OnUndo(func() {
		*place = old
		m.Mutations++
	})
	return true
}

func lastingSetarg(m *machine.Machine, args []term.Term) bool {
	place := changeableArgument(m, args)
	return place != nil && overwrite(m, place, m.Copy(args[2]))
}

func linkArgument(m *machine.Machine, args []term.Term) bool {
	place := changeableArgument(m, args)
	return place != nil && overwrite(m, place, args[2])
}

// overwrite replaces an argument for good. A variable that lived there takes the value too.
func overwrite(m *machine.Machine, place *term.Term, value term.Term) bool {
	old := *place
	*place = value
	return !isPlainVariable(old) || term.IsLink(old) || m.Unify(old, value)
}
