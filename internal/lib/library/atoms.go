package library

import (
	"strings"

	"chessprolog/internal/engine/machine"
	"chessprolog/internal/engine/syntax"
	"chessprolog/internal/engine/term"
	"chessprolog/internal/lib/textual"
)

var atomBuiltins = []machine.Builtin{
	{
		Modes:   "atom_length(+Atom, -Length) is semidet",
		Traits:  machine.ISO | machine.Repeatable,
		Doc:     "Counts the characters of an atom, or of any other text.",
		Example: "atom_length(knight, N)",
		Output:  "N = 6",
		Func:    textLength,
	},
	{
		Modes:   "string_length(+String, -Length) is semidet",
		Traits:  machine.NoEffects,
		Doc:     "The same as atom_length/2.",
		Example: `string_length("rook", N)`,
		Output:  "N = 4",
		Func:    textLength,
	},
	{
		Modes:   "atom_chars(?Atom, ?Chars) is semidet",
		Traits:  machine.ISO | machine.Repeatable,
		Doc:     "Converts between an atom and the list of its characters.",
		Example: "atom_chars(e4, L)",
		Output:  "L = [e,'4']",
		Func:    atomChars,
	},
	{
		Modes:   "atom_codes(?Atom, ?Codes) is semidet",
		Traits:  machine.ISO | machine.Repeatable,
		Doc:     "Converts between an atom and the list of its character codes.",
		Example: "atom_codes(A, [101,52])",
		Output:  "A = e4",
		Func:    atomCodes,
	},
	{
		Modes:   "string_chars(?String, ?Chars) is semidet",
		Traits:  machine.NoEffects,
		Doc:     "Converts between a string and the list of its characters.",
		Example: "string_chars(S, [e,'4'])",
		Output:  `S = "e4"`,
		Func:    stringChars,
	},
	{
		Modes:   "string_codes(?String, ?Codes) is semidet",
		Traits:  machine.NoEffects,
		Doc:     "Converts between a string and the list of its character codes.",
		Example: `string_codes("e4", L)`,
		Output:  "L = [101,52]",
		Func:    stringCodes,
	},
	{
		Modes:   "char_code(?Char, ?Code) is semidet",
		Traits:  machine.ISO | machine.Repeatable,
		Doc:     "Converts between a character and its code.",
		Example: "char_code(C, 97)",
		Output:  "C = a",
		Func:    charCode,
	},
	{
		Modes:   "atom_string(?Atom, ?String) is semidet",
		Traits:  machine.NoEffects,
		Doc:     "Converts between an atom and a string.",
		Example: "atom_string(e4, S)",
		Output:  `S = "e4"`,
		Func:    atomString,
	},
	{
		Modes:   "text_to_string(+Text, -String) is semidet",
		Traits:  machine.NoEffects,
		Doc:     "String has the characters of an atom, a string, or a list of codes or characters.",
		Example: "text_to_string([e,'4'], S)",
		Output:  `S = "e4"`,
		Func:    textToString,
	},
	{
		Modes:   "number_chars(?Number, ?Chars) is semidet",
		Traits:  machine.ISO | machine.NoEffects,
		Doc:     "Converts between a number and its characters. Other text is a syntax error.",
		Example: "number_chars(N, ['4','2'])",
		Output:  "N = 42",
		Func:    numberChars,
	},
	{
		Modes:   "number_codes(?Number, ?Codes) is semidet",
		Traits:  machine.ISO | machine.NoEffects,
		Doc:     "As number_chars/2, with character codes.",
		Example: "number_codes(N, [52,50])",
		Output:  "N = 42",
		Func:    numberCodes,
	},
	{
		Modes:   "atom_number(?Atom, ?Number) is semidet",
		Traits:  machine.Repeatable,
		Doc:     "Converts between an atom and the number that it spells. It fails for other atoms.",
		Example: "atom_number('42', N)",
		Output:  "N = 42",
		Func:    atomNumber,
	},
	{
		Modes:   "number_string(?Number, ?String) is semidet",
		Traits:  machine.NoEffects,
		Doc:     "Converts between a number and a string. It fails for other strings.",
		Example: `number_string(N, "42")`,
		Output:  "N = 42",
		Func:    numberString,
	},
	{
		Modes:   "name(?Atomic, ?Codes) is semidet",
		Traits:  machine.NoEffects,
		Doc:     "As atom_codes/2, but makes a number if the codes spell one.",
		Example: "name(X, [52,50])",
		Output:  "X = 42",
		Func:    nameCodes,
	},
	{
		Modes:   "upcase_atom(+Text, -Upper) is semidet",
		Traits:  machine.NoEffects,
		Doc:     "Upper is the atom with the letters of Text in upper case.",
		Example: "upcase_atom(wk, A)",
		Output:  "A = 'WK'",
		Func:    upcaseAtom,
	},
	{
		Modes:   "downcase_atom(+Text, -Lower) is semidet",
		Traits:  machine.NoEffects,
		Doc:     "Lower is the atom with the letters of Text in lower case.",
		Example: "downcase_atom('WK', A)",
		Output:  "A = wk",
		Func:    downcaseAtom,
	},
	{
		Modes:   "string_upper(+Text, -Upper) is semidet",
		Traits:  machine.NoEffects,
		Doc:     "As upcase_atom/2, but makes a string.",
		Example: `string_upper("wk", S)`,
		Output:  `S = "WK"`,
		Func:    stringUpper,
	},
	{
		Modes:   "string_lower(+Text, -Lower) is semidet",
		Traits:  machine.NoEffects,
		Doc:     "As downcase_atom/2, but makes a string.",
		Example: `string_lower("WK", S)`,
		Output:  `S = "wk"`,
		Func:    stringLower,
	},
}

func textLength(m *machine.Machine, args []term.Term) bool {
	length := countCharacters(m, textual.MustAny("text", args[0]))
	if !term.IsVar(args[1]) {
		mustInteger(args[1])
	}
	return m.Unify(args[1], term.Int(length))
}

func atomChars(m *machine.Machine, args []term.Term) bool {
	return spellAtom(m, args, textual.CharsForm)
}
func atomCodes(m *machine.Machine, args []term.Term) bool {
	return spellAtom(m, args, textual.CodesForm)
}
func stringChars(m *machine.Machine, args []term.Term) bool {
	return spellString(m, args, textual.CharsForm)
}
func stringCodes(m *machine.Machine, args []term.Term) bool {
	return spellString(m, args, textual.CodesForm)
}
func numberChars(m *machine.Machine, args []term.Term) bool {
	return spellNumber(m, args, textual.CharsForm)
}
func numberCodes(m *machine.Machine, args []term.Term) bool {
	return spellNumber(m, args, textual.CodesForm)
}

func spellAtom(m *machine.Machine, args []term.Term, form textual.Form) bool {
	if term.IsVar(args[0]) {
		return m.Unify(args[0], term.NewAtom(textual.MustSpelled(args[1])))
	}
	text := textual.MustAtomic("atom", args[0])
	if term.IsNumber(args[0]) { // its spelling counts only in the form that is asked for
		if _, fault := textual.Spelled(args[1]); fault == nil {
			return m.Unify(args[1], form(m, text))
		}
	}
	return unifySpelling(m, args[1], text, form)
}

func spellString(m *machine.Machine, args []term.Term, form textual.Form) bool {
	if term.IsVar(args[0]) {
		return m.Unify(args[0], term.String(textual.MustSpelled(args[1])))
	}
	text := textual.MustAny("text", args[0])
	if given, ok := textual.Any(args[1]); ok {
		return given == text
	}
	return m.Unify(args[1], form(m, text))
}

func mustNumberText(t term.Term) string {
	if !term.IsNumber(t) {
		panic(term.TypeError("number", t))
	}
	return textual.MustAtomic("number", t)
}

func spellNumber(m *machine.Machine, args []term.Term, form textual.Form) bool {
	text, fault := textual.Spelled(args[1])
	if fault != nil {
		if term.IsVar(args[0]) {
			panic(fault)
		}
		return unifySpelling(m, args[1], mustNumberText(args[0]), form)
	}
	n, ok := syntax.ParseNumber(strings.TrimLeftFunc(text, syntax.IsLayout))
	if !ok {
		panic(term.SyntaxError("illegal_number"))
	}
	return m.Unify(args[0], n)
}

func charCode(m *machine.Machine, args []term.Term) bool {
	char, code := args[0], args[1]
	r, isChar := textual.CharRune(char)
	if !isChar && !term.IsVar(char) {
		panic(term.TypeError("character", char))
	}
	if isChar && term.IsVar(code) {
		return m.Unify(code, term.Int(r))
	}
	r, isCode := textual.CodeRune(mustInteger(code))
	if !isCode {
		panic(term.TypeError("character_code", code))
	}
	return m.Unify(char, term.NewAtom(string(r)))
}

func atomString(m *machine.Machine, args []term.Term) bool {
	switch {
	case term.IsVar(args[0]):
		return m.Unify(args[0], term.NewAtom(textual.MustAny("string", args[1])))
	case term.IsVar(args[1]):
		return m.Unify(args[1], term.String(textual.MustAny("atom", args[0])))
	}
	text, ok := textual.Any(args[0])
	return ok && isText(args[1], text)
}

func textToString(m *machine.Machine, args []term.Term) bool {
	text := textual.MustStrict(args[0])
	if term.IsVar(args[1]) {
		return m.Unify(args[1], term.String(text))
	}
	return !term.IsNumber(args[1]) && isText(args[1], text)
}

// isText reports whether t is that text, in any form.
func isText(t term.Term, text string) bool {
	given, ok := textual.Any(t)
	return ok && given == text
}

func unifyParsedNumber(m *machine.Machine, number term.Term, text string) bool {
	n, ok := syntax.ParseNumber(text)
	return ok && m.Unify(number, n)
}

func atomNumber(m *machine.Machine, args []term.Term) bool {
	switch {
	case term.IsVar(args[0]):
		return m.Unify(args[0], term.NewAtom(mustNumberText(args[1])))
	case term.IsNumber(args[0]):
		panic(term.TypeError("atom", args[0]))
	}
	return unifyParsedNumber(m, args[1], textual.MustAtomic("atom", args[0]))
}

func numberString(m *machine.Machine, args []term.Term) bool {
	if term.IsVar(args[1]) {
		return m.Unify(args[1], term.String(mustNumberText(args[0])))
	}
	return unifyParsedNumber(m, args[0], textual.MustSpelled(args[1]))
}

func nameCodes(m *machine.Machine, args []term.Term) bool {
	text, fault := textual.Spelled(args[1])
	if fault == nil && (term.IsVar(args[0]) || term.IsNumber(args[0])) {
		if n, ok := syntax.ParseNumber(text); ok {
			return m.Unify(args[0], n)
		}
		return m.Unify(args[0], term.NewAtom(text))
	}
	if term.IsVar(args[0]) {
		panic(fault)
	}
	return unifySpelling(m, args[1], textual.MustAtomic("atomic", args[0]), textual.CodesForm)
}

func changeCase(m *machine.Machine, args []term.Term, change func(string) string, kind string, form textual.Form) bool {
	text := change(textual.MustAtomic("atomic", args[0]))
	if !term.IsVar(args[1]) {
		return textual.MustAtomic(kind, args[1]) == text
	}
	return m.Unify(args[1], form(m, text))
}

func upcaseAtom(m *machine.Machine, args []term.Term) bool {
	return changeCase(m, args, strings.ToUpper, "atom", textual.AtomForm)
}

func downcaseAtom(m *machine.Machine, args []term.Term) bool {
	return changeCase(m, args, strings.ToLower, "atom", textual.AtomForm)
}

func stringUpper(m *machine.Machine, args []term.Term) bool {
	return changeCase(m, args, strings.ToUpper, "string", textual.StringForm)
}

func stringLower(m *machine.Machine, args []term.Term) bool {
	return changeCase(m, args, strings.ToLower, "string", textual.StringForm)
}

// unifySpelling unifies t with the text as a list in that form.
// If t is complete, it may be in either form, or a string.
func unifySpelling(m *machine.Machine, t term.Term, text string, form textual.Form) bool {
	if !term.IsVar(t) {
		given, fault := textual.Spelled(t)
		if fault == nil {
			return given == text
		}
		mustOpenList(t)
		if term.Ground(t) {
			panic(fault)
		}
	}
	return m.Unify(t, form(m, text))
}
