package library

import (
	"cmp"
	"encoding/binary"
	"hash/fnv"
	"slices"

	"chessprolog/internal/engine/machine"
	"chessprolog/internal/engine/term"
	"chessprolog/internal/lib/textual"
)

var variableBuiltins = []machine.Builtin{
	{
		Modes:   "copy_term(@Term, -Copy) is det",
		Traits:  machine.ISO | machine.NoEffects,
		Doc:     "Copy is Term with fresh variables, which have the same constraints.",
		Example: "copy_term(f(_X, _X), f(a, Y))",
		Output:  "Y = a",
		Func:    copyTerm,
	},
	{
		Modes:   "copy_term_nat(@Term, -Copy) is det",
		Traits:  machine.NoEffects,
		Doc:     "As copy_term/2, but the fresh variables have no constraints.",
		Example: "dif(_X, a), copy_term_nat(f(_X, _X), f(a, Y)), _X = b",
		Output:  "Y = a",
		Func:    copyPlainTerm,
	},
	{
		Modes:   "copy_term(@Term, -Copy, -Constraints) is det",
		Traits:  machine.NoEffects,
		Doc:     "As copy_term_nat/2, and lists the goals that would constrain Copy as Term is constrained.",
		Example: "dif(_X, a), copy_term(_X, b, L), _X = c",
		Output:  "L = [dif(b,a)]",
		Func:    copyTermAndConstraints,
	},
	{
		Modes:   "copy_term(@Variables, @Term, -Fresh, -Copy) is det",
		Traits:  machine.NoEffects,
		Doc:     "As copy_term/2, but replaces only the Variables, by those in Fresh.",
		Example: "copy_term([_X], f(_X, Y), [a], T), Y = b",
		Output:  "Y = b, T = f(a,b)",
		Func:    copySomeVariables,
	},
	{
		Modes:   "duplicate_term(@Term, -Copy) is det",
		Traits:  machine.NoEffects,
		Doc:     "As copy_term/2, but shares nothing, so that setarg/3 changes only one of the two.",
		Example: "A = f(1), duplicate_term(A, B), setarg(1, B, 2)",
		Output:  "A = f(1), B = f(2)",
		Func:    duplicateTerm,
	},
	{
		Modes:   "term_variables(@Term, -Variables) is det",
		Traits:  machine.ISO | machine.NoEffects,
		Doc:     "Lists the unbound variables of Term, each once.",
		Example: "term_variables(f(X, g(Y, X)), [1,2])",
		Output:  "X = 1, Y = 2",
		Func:    termVariables,
	},
	{
		Modes:   "term_variables(@Term, -Variables, ?Tail) is det",
		Traits:  machine.NoEffects,
		Doc:     "As term_variables/2, with Tail as the end of the list.",
		Example: "term_variables(f(X), [1,2], T)",
		Output:  "X = 1, T = [2]",
		Func:    termVariables,
	},
	{
		Modes:   "term_singletons(@Term, -Variables) is det",
		Traits:  machine.NoEffects,
		Doc:     "Lists the variables that appear just once in Term.",
		Example: "term_singletons(f(_X, Y, _X), [once])",
		Output:  "Y = once",
		Func:    termSingletons,
	},
	{
		Modes:   "nonground(@Term, -Variable) is semidet",
		Traits:  machine.NoEffects,
		Doc:     "Variable is the first unbound one in Term.",
		Example: "nonground(f(a, X), first)",
		Output:  "X = first",
		Func:    nonground,
	},
	{
		Modes:   "numbervars(?Term) is det",
		Traits:  machine.NoEffects,
		Doc:     "Binds the variables of Term to '$VAR'(0) and on, which print as A, B and so on.",
		Example: "_T = f(_X, _, _X), numbervars(_T), print(_T), nl",
		Output:  "f(A,B,A)",
		Func:    numbervarsFromZero,
	},
	{
		Modes:   "numbervars(?Term, +Start, -End) is det",
		Traits:  machine.ISO | machine.NoEffects,
		Doc:     "As numbervars/1 from Start. End is the first number not used.",
		Example: "numbervars(f(_, _), 0, End)",
		Output:  "End = 2",
		Func:    numbervars,
	},
	{
		Modes:  "numbervars(?Term, +Start, -End, +Options) is det",
		Traits: machine.NoEffects,
		Doc: "As numbervars/3, with the options singletons(true), " +
			"functor_name(Name) and attvar(bind, skip or error).",
		Example: "numbervars(f(X), 0, _, [functor_name(v)])",
		Output:  "X = v(0)",
		Func:    numbervars,
	},
	{
		Modes:   "var_number(@Term, -N) is semidet",
		Traits:  machine.NoEffects,
		Doc:     "Term is the variable that numbervars/3 gave the number N.",
		Example: "numbervars(_X, 5, _), var_number(_X, N)",
		Output:  "N = 5",
		Func:    varNumber,
	},
	{
		Modes:   "term_hash(@Term, -Hash) is det",
		Traits:  machine.NoEffects,
		Doc:     "Hash is a number below 2**24 that equal ground terms share. It stays unbound if Term is not ground.",
		Example: "term_hash(f(a), _A), term_hash(f(a), _B), D is _A - _B",
		Output:  "D = 0",
		Func:    termHash,
	},
	{
		Modes:   "variant_hash(@Term, -Hash) is det",
		Traits:  machine.NoEffects,
		Doc:     "As term_hash/2 for any term. Terms that differ only in their variables share it.",
		Example: "variant_hash(f(_), _A), variant_hash(f(_), _B), D is _A - _B",
		Output:  "D = 0",
		Func:    hashOfVariants,
	},
}

func copyTerm(m *machine.Machine, args []term.Term) bool {
	return m.Unify(args[1], m.Rename(args[0]))
}

func copyPlainTerm(m *machine.Machine, args []term.Term) bool {
	return m.Unify(args[1], m.RenamePlain(args[0]))
}

func copyTermAndConstraints(m *machine.Machine, args []term.Term) bool {
	if len(term.AttributedVariables(args[0])) == 0 {
		return copyPlainTerm(m, args) && m.Unify(args[2], term.Nil)
	}
	copied, goals := m.CopyWithGoals(args[0])
	return m.Unify(args[1], copied) && m.Unify(args[2], term.List(goals...))
}

func copySomeVariables(m *machine.Machine, args []term.Term) bool {
	both := term.Cons(args[0], args[1])
	kept := term.Variables(both)[len(term.Variables(args[0])):]
	// The copies of the kept variables are bound back to them, which must not double their constraints.
	attributes := make([]*term.Attribute, len(kept))
	for i, v := range kept {
		attributes[i] = v.Attributes()
		if attributes[i] != nil {
			m.SetAttributes(v, nil)
		}
	}
	list := variableList(kept, term.Nil)
	copied := m.Rename(term.Cons(list, both))
	for i, v := range kept {
		if attributes[i] != nil {
			m.SetAttributes(v, attributes[i])
		}
	}
	return m.Unify(copied, term.Cons(list, term.Cons(args[2], args[3])))
}

func duplicateTerm(m *machine.Machine, args []term.Term) bool {
	return m.Unify(args[1], m.Copy(args[0]))
}

func variableList(vars []*term.Var, tail term.Term) term.Term {
	for _, v := range slices.Backward(vars) {
		tail = term.Cons(v, tail)
	}
	return tail
}

func termVariables(m *machine.Machine, args []term.Term) bool {
	var tail term.Term = term.Nil
	if len(args) == 3 {
		tail = args[2]
	}
	return m.Unify(args[1], variableList(term.Variables(args[0]), tail))
}

// loneVariables lists the variables that appear once in t.
func loneVariables(t term.Term) []*term.Var {
	counts := map[*term.Var]int{}
	term.Walk(t, func(t term.Term) bool {
		if v, ok := t.(*term.Var); ok {
			counts[v]++
		}
		return true
	})
	return slices.DeleteFunc(term.Variables(t), func(v *term.Var) bool { return counts[v] > 1 })
}

func termSingletons(m *machine.Machine, args []term.Term) bool {
	return m.Unify(args[1], variableList(loneVariables(args[0]), term.Nil))
}

func nonground(m *machine.Machine, args []term.Term) bool {
	vars := term.Variables(args[0])
	return len(vars) > 0 && m.Unify(args[1], vars[0])
}

var atomNumberedVar = term.NewAtom("$VAR")

func numbervarsFromZero(m *machine.Machine, args []term.Term) bool {
	return numbervars(m, []term.Term{args[0], term.Int(0), m.NewVar()})
}

// numbering holds the options of numbervars/4.
type numbering struct {
	name       term.Atom
	skipLone   bool
	attributed string // what to do with an attributed variable: error, skip or bind
}

func numberingFrom(args []term.Term) numbering {
	options := numbering{name: atomNumberedVar, attributed: "error"}
	if len(args) < 4 {
		return options
	}
	for _, option := range term.MustList(args[3]) {
		name, values, _ := term.Callable(option)
		if len(values) != 1 {
			continue
		}
		switch name.String() {
		case "functor_name":
			options.name = term.MustAtom(values[0])
		case "singletons":
			options.skipLone = term.Is(values[0], term.True)
		case "attvar":
			options.attributed = term.MustAtom(values[0]).String()
			if !slices.Contains([]string{"error", "skip", "bind"}, options.attributed) {
				panic(term.DomainError("numbervar_attvar_option", args[3]))
			}
		}
	}
	return options
}

func numbervars(m *machine.Machine, args []term.Term) bool {
	next, options, vars := mustInteger(args[1]), numberingFrom(args), term.Variables(args[0])
	isAttributed := func(v *term.Var) bool { return v.Attributes() != nil }
	switch {
	case options.attributed == "skip":
		vars = slices.DeleteFunc(vars, isAttributed)
	case options.attributed == "error" && slices.ContainsFunc(vars, isAttributed):
		formal := term.Make("type_error", term.NewAtom("free_of_attvar"), args[0])
		panic(&term.Exception{Formal: formal, Message: "the term has constraints: number a copy from copy_term/3"})
	}
	lone := map[*term.Var]bool{}
	if options.skipLone {
		for _, v := range loneVariables(args[0]) {
			lone[v] = true
		}
	}
	for _, v := range vars {
		if lone[v] {
			m.Bind(v, term.New(options.name, term.Atom('_')))
			continue
		}
		m.Bind(v, term.New(options.name, next))
		next = sumOf(m, next, term.Int(1))
	}
	return m.Unify(args[2], next)
}

func varNumber(m *machine.Machine, args []term.Term) bool {
	number, ok := term.Match(args[0], atomNumberedVar, 1)
	return ok && m.Unify(args[1], number[0])
}

func termHash(m *machine.Machine, args []term.Term) bool {
	return !term.Ground(args[0]) || hashOfVariants(m, args)
}

func hashOfVariants(m *machine.Machine, args []term.Term) bool {
	return m.Unify(args[1], term.Int(variantHash(m, args[0])%(1<<24)))
}

// variantHash is the same for terms that differ only in their variables, in every run.
func variantHash(m *machine.Machine, t term.Term) uint64 {
	m.Poll()
	hash := fnv.New64a()
	var part []byte
	var numbers map[*term.Var]int // in order of appearance
	budget := 10_000              // past this, a walk depends on how the term is shared
	term.Walk(t, func(t term.Term) bool {
		name, arguments := nameAndArguments(t)
		text, _ := textual.Atomic(name)
		part = binary.AppendUvarint(append(part[:0], text...), uint64(len(arguments)))
		if v, isVar := t.(*term.Var); isVar {
			if numbers == nil {
				numbers = map[*term.Var]int{}
			}
			numbers[v] = cmp.Or(numbers[v], len(numbers)+1)
			part = binary.AppendUvarint(part, uint64(numbers[v]))
		}
		hash.Write(part)
		budget--
		return budget > 0
	})
	return hash.Sum64()
}
