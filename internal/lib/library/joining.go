package library

import (
	"strings"
	"unicode/utf8"

	"chessprolog/internal/engine/machine"
	"chessprolog/internal/engine/term"
	"chessprolog/internal/lib/textual"
)

var joiningBuiltins = []machine.Builtin{
	{
		Modes:   "atom_concat(?Front, ?Back, ?Whole) is nondet",
		Traits:  machine.ISO | machine.NoEffects,
		Doc:     "Whole is Front followed by Back. With only Whole known, it gives each way to cut it in two.",
		Example: "atom_concat(w, Piece, wk)",
		Output:  "Piece = k",
		Func:    atomConcat,
	},
	{
		Modes:   "string_concat(?Front, ?Back, ?Whole) is nondet",
		Traits:  machine.NoEffects,
		Doc:     "As atom_concat/3, but makes strings.",
		Example: "string_concat(e, 4, S)",
		Output:  `S = "e4"`,
		Func:    stringConcat,
	},
	{
		Modes:   "atomic_list_concat(+Parts, -Atom) is semidet",
		Traits:  machine.NoEffects,
		Doc:     "Joins atoms, strings and numbers into an atom.",
		Example: "atomic_list_concat([e,2,e,4], A)",
		Output:  "A = e2e4",
		Func:    joinAtom,
	},
	{
		Modes:   "atomic_list_concat(?Parts, +Separator, ?Atom) is semidet",
		Traits:  machine.NoEffects,
		Doc:     "Joins the Parts with Separator between them, or splits Atom if they are not known.",
		Example: "atomic_list_concat(L, -, 'e2-e4')",
		Output:  "L = [e2,e4]",
		Func:    joinOrSplitAtom,
	},
	{
		Modes:   "atomics_to_string(+Parts, -String) is semidet",
		Traits:  machine.NoEffects,
		Doc:     "Joins atoms, strings and numbers into a string.",
		Example: "atomics_to_string([e,4], S)",
		Output:  `S = "e4"`,
		Func:    joinString,
	},
	{
		Modes:   "atomics_to_string(+Parts, +Separator, -String) is semidet",
		Traits:  machine.NoEffects,
		Doc:     "As atomics_to_string/2, with Separator between the parts.",
		Example: "atomics_to_string([e2,e4], -, S)",
		Output:  `S = "e2-e4"`,
		Func:    joinString,
	},
	{
		Modes:   "split_string(+Text, +Separators, +Padding, -Fields) is semidet",
		Traits:  machine.NoEffects,
		Doc:     "Cuts Text at each of the characters in Separators, and trims those in Padding from each field.",
		Example: `split_string("e4, e5", ",", " ", L)`,
		Output:  `L = ["e4","e5"]`,
		Func:    splitString,
	},
}

func atomConcat(m *machine.Machine, args []term.Term) bool {
	return concatenate(m, args, textual.AtomForm)
}
func stringConcat(m *machine.Machine, args []term.Term) bool {
	return concatenate(m, args, textual.StringForm)
}

func concatenate(m *machine.Machine, args []term.Term, form textual.Form) bool {
	var texts [3]string
	var known [3]bool
	for i, arg := range args {
		known[i] = !term.IsVar(arg)
		if known[i] {
			texts[i] = textual.MustAtomic("atomic", arg)
		}
	}
	front, back, whole := texts[0], texts[1], texts[2]
	switch {
	case known[0] && known[1]:
		m.Reserve(len(front) + len(back))
		return textual.Unify(m, args[2], front+back, form)
	case !known[2]:
		panic(term.InstantiationError())
	case known[0]:
		back, ok := strings.CutPrefix(whole, front)
		return ok && m.Unify(args[1], form(m, back))
	case known[1]:
		front, ok := strings.CutSuffix(whole, back)
		return ok && m.Unify(args[0], form(m, front))
	case args[0] == args[1]:
		half := whole[:len(whole)/2]
		return half == whole[len(half):] && m.Unify(args[0], form(m, half))
	}
	cut := 0
	return m.Choose(func() (ok, more bool) {
		front, back := whole[:cut], whole[cut:]
		_, size := utf8.DecodeRuneInString(back)
		cut += size
		return m.Unify(args[0], form(m, front)) && m.Unify(args[1], form(m, back)), back != ""
	})
}

// joinParts joins a list of atomic terms. It reports false if the list or one of them is unbound.
func joinParts(m *machine.Machine, list term.Term, separator string) (string, bool) {
	items, tail := term.Prefix(list)
	parts, size := make([]string, len(items)), 0
	for i, item := range items {
		if term.IsVar(item) {
			return "", false
		}
		m.Poll()
		parts[i] = textual.MustAtomic("text", item)
		size += len(parts[i]) + len(separator)
	}
	if term.IsVar(tail) {
		return "", false
	}
	if !term.Is(tail, term.Nil) {
		panic(term.TypeError("list", tail))
	}
	m.Reserve(size)
	return strings.Join(parts, separator), true
}

func mustJoinParts(m *machine.Machine, list term.Term, separator string) string {
	text, ok := joinParts(m, list, separator)
	if !ok {
		panic(term.InstantiationError())
	}
	return text
}

func joinAtom(m *machine.Machine, args []term.Term) bool {
	return m.Unify(args[1], term.NewAtom(mustJoinParts(m, args[0], "")))
}

func joinString(m *machine.Machine, args []term.Term) bool {
	separator := ""
	if len(args) == 3 {
		separator = textual.MustAtomic("text", args[1])
	}
	return m.Unify(args[len(args)-1], term.String(mustJoinParts(m, args[0], separator)))
}

func joinOrSplitAtom(m *machine.Machine, args []term.Term) bool {
	separator := textual.MustAtomic("text", args[1])
	if text, ok := joinParts(m, args[0], separator); ok {
		return m.Unify(args[2], term.NewAtom(text))
	}
	whole := textual.MustAtomic("atomic", args[2])
	if separator == "" {
		panic(term.DomainError("non_empty_atom", args[1]).Because("use atom_chars/2 to split an atom into characters"))
	}
	var parts []term.Term
	for part := range strings.SplitSeq(whole, separator) {
		m.Poll()
		parts = append(parts, term.NewAtom(part))
	}
	return m.Unify(args[0], reservedList(m, parts))
}

func splitString(m *machine.Machine, args []term.Term) bool {
	text, separators, padding := textual.MustStrict(args[0]), textual.MustStrict(args[1]), textual.MustStrict(args[2])
	var fields []term.Term
	for text = strings.Trim(text, padding); ; m.Poll() {
		end := strings.IndexAny(text, separators)
		if end < 0 {
			break
		}
		separator, size := utf8.DecodeRuneInString(text[end:])
		fields = append(fields, term.String(strings.Trim(text[:end], padding)))
		// A separator that is also padding takes the padding after it along.
		text = text[end+size:]
		if strings.ContainsRune(padding, separator) {
			text = strings.TrimLeft(text, padding)
		}
	}
	fields = append(fields, term.String(strings.Trim(text, padding)))
	return m.Unify(args[3], reservedList(m, fields))
}
