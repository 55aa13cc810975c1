package library

import (
	"maps"
	"slices"
	"strings"

	"chessprolog/internal/engine/machine"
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
		Modes:  "set_prolog_flag(:Flag, +Value) is det",
		Traits: machine.ISO | machine.NoGoals | machine.Declares,
		Doc: "Sets a flag, such as double_quotes, unknown or occurs_check. " +
			"A value that would have no effect is refused.",
		Example: "set_prolog_flag(unknown, fail), (no_such_thing -> X = yes ; X = no)",
		Output:  "X = no",
		Func:    setPrologFlag,
	},
	{
		Modes:   "create_prolog_flag(+Flag, +Value, +Options) is det",
		Doc:     "Makes a flag of the program's own. The options are keep(true), access(read_only) and type(Type).",
		Example: "create_prolog_flag(depth, 3, []), current_prolog_flag(depth, V)",
		Output:  "V = 3",
		Func:    createPrologFlag,
	},
	{
		Modes:   "set_prolog_stack(+Stack, +Setting) is det",
		Doc:     "With limit(Bytes), sets the flag stack_limit. The other settings only tune SWI-Prolog's collector.",
		Example: "set_prolog_stack(global, limit(100000000)), current_prolog_flag(stack_limit, X)",
		Output:  "X = 100000000",
		Func:    setPrologStack,
	},
}

// storedFlag is one that only the program reads: one of its own, argv, or one of the tuningFlags.
type storedFlag struct {
	value    term.Term
	kind     string // boolean, atom, integer, float, or term for any value
	readOnly bool
}

type storedFlags map[string]storedFlag

func storedFlagsOf(m *machine.Machine) storedFlags {
	flags := machine.State[storedFlags](m)
	if *flags == nil {
		*flags = storedFlags{}
	}
	return *flags
}

// SetArguments sets the flag argv.
func SetArguments(m *machine.Machine, args []string) {
	var atoms []term.Term
	for _, arg := range args {
		atoms = append(atoms, term.NewAtom(arg))
	}
	storedFlagsOf(m)["argv"] = storedFlag{value: term.List(atoms...), kind: "term"}
}

func currentPrologFlag(m *machine.Machine, args []term.Term) bool {
	scope, flag := m.User.Strip(args[0])
	if !term.IsVar(flag) {
		value := flagValue(m, scope, term.MustAtom(flag).String())
		return value != nil && m.Unify(args[1], m.Copy(value))
	}
	return machine.OneOf(m, flagNames(m), func(name string) bool {
		return m.Unify(flag, term.NewAtom(name)) && m.Unify(args[1], m.Copy(flagValue(m, scope, name)))
	})
}

// flagValue returns nil if the flag has no value.
func flagValue(m *machine.Machine, scope *machine.Scope, name string) term.Term {
	if stored, ok := storedFlagsOf(m)[name]; ok {
		return stored.value
	}
	if fixed, ok := fixedFlags()[name]; ok {
		return fixed
	}
	if working, ok := workingFlags(m, scope)[name]; ok {
		return working.get()
	}
	if isAmong(tuningFlags, name) {
		return term.Bool(name != "optimise") // SWI-Prolog's defaults
	}
	return nil
}

// flagNames lists the flags that have a value, in order.
func flagNames(m *machine.Machine) []string {
	names := strings.Fields(tuningFlags)
	names = slices.AppendSeq(names, maps.Keys(storedFlagsOf(m)))
	names = slices.AppendSeq(names, maps.Keys(fixedFlags()))
	names = slices.AppendSeq(names, maps.Keys(workingFlags(m, m.User)))
	slices.Sort(names)
	return slices.Compact(names)
}

func setPrologFlag(m *machine.Machine, args []term.Term) bool {
	scope, flag := m.User.Strip(args[0])
	name, value := term.MustAtom(flag).String(), mustFlagValue(args[1])
	stored, exists := storedFlagsOf(m)[name]
	switch {
	case stored.readOnly:
		panic(term.PermissionError("modify", "flag", flag))
	case exists:
	case setSystemFlag(m, scope, name, value):
		return true
	default:
		stored.kind = kindOfFlag(value)
	}
	stored.value = m.Copy(asFlagKind(stored.kind, value))
	storedFlagsOf(m)[name] = stored
	return true
}

// setSystemFlag sets or refuses a flag of SWI-Prolog. It reports false if name is not one.
func setSystemFlag(m *machine.Machine, scope *machine.Scope, name string, value term.Term) bool {
	refuse := func(why string) *term.Exception {
		return term.PermissionError("modify", "flag", term.NewAtom(name)).Because(why)
	}
	working, works := workingFlags(m, scope)[name]
	fixed, isFixed := fixedFlags()[name]
	switch {
	case works:
		working.set(value)
	case isAmong(tuningFlags, name):
		storedFlagsOf(m)[name] = storedFlag{value: asFlagKind("boolean", value), kind: "boolean"}
	case isFixed:
		if kindOfFlag(fixed) == "boolean" && kindOfFlag(value) == "boolean" {
			value = asFlagKind("boolean", value)
		}
		if term.Compare(fixed, value) != 0 {
			panic(refuse("in chessprolog the flag " + name + " is always " + term.Quote(fixed)))
		}
	case isAmong(missingFlags, name):
		panic(refuse("chessprolog does not have the flag " + name + ", so setting it would have no effect"))
	default:
		return false
	}
	return true
}

func createPrologFlag(m *machine.Machine, args []term.Term) bool {
	name, value := term.MustAtom(args[0]).String(), mustFlagValue(args[1])
	flag, keep := storedFlag{kind: kindOfFlag(value)}, false
	for _, option := range term.MustList(args[2]) {
		key, values, _ := term.Callable(option)
		if len(values) != 1 {
			continue
		}
		switch key.String() {
		case "keep":
			keep = flagIsOn(values[0])
		case "access":
			flag.readOnly = flagChoice(name, values[0], "read_only", "read_write") == 0
		case "type":
			flag.kind = term.MustAtom(values[0]).String()
		}
	}
	if keep && flagValue(m, m.User, name) != nil {
		return true
	}
	if storedFlagsOf(m)[name].readOnly {
		panic(term.PermissionError("modify", "flag", args[0]))
	}
	if !setSystemFlag(m, m.User, name, value) {
		flag.value = m.Copy(asFlagKind(flag.kind, value))
		storedFlagsOf(m)[name] = flag
	}
	return true
}

func mustFlagValue(value term.Term) term.Term {
	if term.IsVar(value) {
		panic(term.InstantiationError())
	}
	return value
}

// kindOfFlag is the type that a new flag takes from its first value.
func kindOfFlag(value term.Term) string {
	switch value := value.(type) {
	case term.Int:
		return "integer"
	case term.Float:
		return "float"
	case term.Atom:
		if isAmong("true false on off", value.String()) {
			return "boolean"
		}
		if value != term.Nil {
			return "atom"
		}
	}
	return "term"
}

// asFlagKind returns value as a flag of that kind holds it.
func asFlagKind(kind string, value term.Term) term.Term {
	whole, isWhole := value.(term.Int)
	switch {
	case kind == "boolean":
		return term.Bool(flagIsOn(value))
	case kind == "atom":
		return term.MustAtom(value)
	case kind == "float" && isWhole:
		return term.Float(whole)
	case kind != "term" && kind != kindOfFlag(value):
		panic(term.TypeError(kind, value))
	}
	return value
}

func setPrologStack(m *machine.Machine, args []term.Term) bool {
	if limit, ok := term.Match(args[1], term.NewAtom("limit"), 1); ok {
		setStackLimit(m, m.Arith.Eval(limit[0]))
	}
	return true
}

func setStackLimit(m *machine.Machine, value term.Term) {
	const least = 1 << 16
	if f, ok := term.Deref(value).(term.Float); ok && f == term.Float(term.Int(f)) { // as in 2e9
		value = term.Int(f)
	}
	bytes, ok := term.Deref(value).(term.Int)
	if !ok {
		panic(term.TypeError("integer", value))
	}
	if bytes < least {
		panic(term.PermissionError("limit", "stacks", bytes).Because("stack_limit is in bytes, and at least 65536"))
	}
	m.SetStackLimit(int64(bytes))
}
