package library

import (
	"maps"
	"math"
	"slices"

	"chessprolog/internal/engine/machine"
	"chessprolog/internal/engine/syntax"
	"chessprolog/internal/engine/term"
)

var prologFlagBuiltins = []machine.Builtin{
	{
		Modes:   "current_prolog_flag(:Flag, ?Value) is nondet",
		Traits:  machine.ISO | machine.NoEffects | machine.NoGoals,
		Doc:     "Flag has that value.",
		Example: "current_prolog_flag(double_quotes, V)",
		Output:  "V = string",
		Func:    currentPrologFlag,
	},
	{
		Modes:   "set_prolog_flag(:Flag, +Value) is det",
		Traits:  machine.ISO | machine.NoGoals | machine.Declares,
		Doc:     "Sets a flag. Those with an effect are occurs_check, and each module's double_quotes, back_quotes and unknown.",
		Example: "set_prolog_flag(unknown, fail), (no_such_thing -> X = yes ; X = no)",
		Output:  "X = no",
		Func:    setPrologFlag,
	},
	{
		Modes:   "create_prolog_flag(+Flag, +Value, +Options) is det",
		Doc:     "Makes a flag of the program's own.",
		Example: "create_prolog_flag(depth, 3, []), current_prolog_flag(depth, V)",
		Output:  "V = 3",
		Func:    setPrologFlag,
	},
	{
		Modes:   "set_prolog_stack(+Stack, +Setting) is det",
		Doc:     "Accepted. The limit on memory is that of --max-memory.",
		Example: "set_prolog_stack(global, limit(100000000)), X = ok",
		Output:  "X = ok",
		Func:    alwaysTrue,
	},
}

// storedFlags holds the flags that change nothing in the machine.
type storedFlags map[string]term.Term

// SetArguments sets the flag argv.
func SetArguments(m *machine.Machine, args []string) {
	var atoms []term.Term
	for _, arg := range args {
		atoms = append(atoms, term.NewAtom(arg))
	}
	storeFlag(m, "argv", term.List(atoms...))
}

func storeFlag(m *machine.Machine, name string, value term.Term) {
	flags := machine.State[storedFlags](m)
	if *flags == nil {
		*flags = storedFlags{}
	}
	(*flags)[name] = value
}

// fixedFlags are those whose other values would need what this system lacks.
func fixedFlags() storedFlags {
	return storedFlags{
		"bounded":                   term.False,
		"max_integer":               term.Int(math.MaxInt64),
		"min_integer":               term.Int(math.MinInt64),
		"max_arity":                 term.NewAtom("unbounded"),
		"max_procedure_arity":       term.Int(machine.MaxArity),
		"integer_rounding_function": term.NewAtom("toward_zero"),
		"dialect":                   term.NewAtom("swi"),
		"version":                   term.Int(90004),
		"iso":                       term.False,
		"prefer_rationals":          term.False,
		"char_conversion":           term.False,
		"character_escapes":         term.True,
		"float_overflow":            term.NewAtom("error"),
		"float_zero_div":            term.NewAtom("error"),
		"float_undefined":           term.NewAtom("error"),
	}
}

// The names of each term.OccursCheck, and of each machine.Unknown.
var (
	occursChecks = []string{"false", "true", "error"}
	unknowns     = []string{"error", "warning", "fail"}
)

func currentPrologFlag(m *machine.Machine, args []term.Term) bool {
	scope, flag := m.User.Strip(args[0])
	flags := fixedFlags()
	flags["debug"] = term.Bool(m.Debugging())
	maps.Copy(flags, *machine.State[storedFlags](m))
	flags["double_quotes"] = term.NewAtom(string(m.Syntax.DoubleQuotes))
	flags["back_quotes"] = term.NewAtom(string(m.Syntax.BackQuotes))
	flags["occurs_check"] = term.NewAtom(occursChecks[m.OccursCheck()])
	flags["unknown"] = term.NewAtom(unknowns[scope.Unknown])
	if !term.IsVar(flag) {
		value, ok := flags[term.MustAtom(flag).String()]
		return ok && m.Unify(args[1], m.Copy(value))
	}
	return machine.OneOf(m, slices.Sorted(maps.Keys(flags)), func(name string) bool {
		return m.Unify(flag, term.NewAtom(name)) && m.Unify(args[1], m.Copy(flags[name]))
	})
}

func setPrologFlag(m *machine.Machine, args []term.Term) bool {
	scope, flag := m.User.Strip(args[0])
	name, value := term.MustAtom(flag).String(), args[1]
	if term.IsVar(value) {
		panic(term.InstantiationError())
	}
	oneOf := func(allowed ...string) string {
		atom, _ := value.(term.Atom)
		if !slices.Contains(allowed, atom.String()) {
			panic(term.DomainError("flag_value", term.Pair(term.Plus, flag, value)))
		}
		return atom.String()
	}
	switch name {
	case "double_quotes":
		m.Syntax.DoubleQuotes = syntax.Quotes(oneOf("string", "codes", "chars", "atom"))
	case "back_quotes":
		m.Syntax.BackQuotes = syntax.Quotes(oneOf("string", "codes", "chars"))
	case "occurs_check":
		m.SetOccursCheck(term.OccursCheck(slices.Index(occursChecks, oneOf(occursChecks...))))
	case "unknown":
		scope.Unknown = machine.Unknown(slices.Index(unknowns, oneOf(unknowns...)))
	default:
		if fixed, ok := fixedFlags()[name]; ok && term.Compare(fixed, value) != 0 {
			panic(term.PermissionError("modify", "flag", flag).
				Because("chessprolog supports only one value of the flag " + name))
		}
		storeFlag(m, name, m.Copy(value))
	}
	return true
}
