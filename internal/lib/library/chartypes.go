package library

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"chessprolog/internal/engine/machine"
	"chessprolog/internal/engine/syntax"
	"chessprolog/internal/engine/term"
	"chessprolog/internal/lib/textual"
)

var charTypeBuiltins = []machine.Builtin{
	{
		Modes:  "char_type(?Char, ?Type) is nondet",
		Traits: machine.NoEffects,
		Doc: "Char has a Type such as alpha, alnum, csym, digit, digit(Weight), space, white, punct, graph, upper, " +
			"lower, upper(Lower), lower(Upper) or end_of_line.",
		Example: "char_type('K', upper(L))",
		Output:  "L = k",
		Func:    charType,
	},
	{
		Modes:   "code_type(?Code, ?Type) is nondet",
		Traits:  machine.NoEffects,
		Doc:     "As char_type/2, with character codes.",
		Example: "code_type(0'7, digit(W))",
		Output:  "W = 7",
		Func:    codeType,
	},
}

// endOfFile is the code that reading gives after the last character.
const endOfFile rune = -1

// charClass is a type of character. It has either a test, or an argument that value gives.
type charClass struct {
	name  string
	test  func(r rune) bool
	value func(r rune) (rune, bool)
	// holder, if set, is the character that has a given value.
	holder func(value rune) (rune, bool)
	// weighs is true if the argument is a number rather than a character.
	weighs bool
}

// charClasses is in the order in which SWI-Prolog gives the types of a character.
var charClasses = []charClass{
	{name: "alnum", test: isAlnum},
	{name: "alpha", test: isAlpha},
	{name: "csym", test: func(r rune) bool { return isAlnum(r) || r == '_' }},
	{name: "csymf", test: func(r rune) bool { return isAlpha(r) || r == '_' }},
	{name: "prolog_var_start", test: syntax.StartsVariable},
	{name: "prolog_atom_start", test: syntax.StartsName},
	{name: "prolog_identifier_continue", test: syntax.IsAlphanumeric},
	{name: "prolog_symbol", test: syntax.IsSymbol},
	{name: "decimal", test: unicode.IsDigit},
	{name: "decimal", value: decimalWeight, weighs: true},
	{name: "ascii", test: func(r rune) bool { return r >= 0 && r < utf8.RuneSelf }},
	{name: "white", test: func(r rune) bool { return r == ' ' || r == '\t' }},
	{name: "cntrl", test: func(r rune) bool { return unicode.In(r, unicode.Cc, unicode.Zl, unicode.Zp) }},
	{name: "digit", test: isASCIIDigit},
	{name: "print", test: isPrintable},
	{name: "space", test: isBlank},
	{name: "graph", test: isVisible},
	{name: "lower", test: isLowerCase},
	{name: "upper", test: isUpperCase},
	{name: "punct", test: func(r rune) bool { return isVisible(r) && !isAlnum(r) }},
	{name: "end_of_file", test: func(r rune) bool { return r == endOfFile }},
	{name: "end_of_line", test: func(r rune) bool { return r >= '\n' && r <= '\r' }},
	{name: "newline", test: func(r rune) bool { return r == '\n' }},
	{name: "period", test: func(r rune) bool { return r == '.' || r == '!' || r == '?' }},
	{name: "quote", test: func(r rune) bool { return r == '\'' || r == '"' || r == '`' }},
	{name: "lower", value: upperOfLower, holder: lowerOfUpper},
	{name: "upper", value: lowerOfUpper, holder: upperOfLower},
	{name: "to_lower", value: anyToUpper, holder: anyToLower},
	{name: "to_upper", value: anyToLower, holder: anyToUpper},
	{name: "paren", value: closingBracket},
	{name: "digit", value: digitWeight, holder: digitOfWeight, weighs: true},
	{name: "xdigit", value: hexWeight, holder: hexDigit, weighs: true},
}

func isASCIIDigit(r rune) bool { return '0' <= r && r <= '9' }
func isAlnum(r rune) bool      { return isAlpha(r) || isASCIIDigit(r) }
func isVisible(r rune) bool    { return isPrintable(r) && !isBlank(r) }
func isLowerCase(r rune) bool  { return unicode.In(r, unicode.Ll, unicode.Other_Lowercase) }
func isUpperCase(r rune) bool  { return unicode.In(r, unicode.Lu, unicode.Lt, unicode.Other_Uppercase) }
func isPrintable(r rune) bool  { return unicode.IsGraphic(r) || unicode.In(r, unicode.Cf, unicode.Co) }

// isAlpha counts the digits of other scripts as letters, as the C library does.
func isAlpha(r rune) bool {
	if unicode.IsLetter(r) {
		return true
	}
	return r > unicode.MaxLatin1 && unicode.In(r, unicode.Nl, unicode.Nd, unicode.Other_Alphabetic)
}

// isBlank leaves out the spaces at which a line must not break.
func isBlank(r rune) bool {
	return unicode.IsSpace(r) && !strings.ContainsRune("\u0085\u00a0\u2007\u202f", r)
}

func upperOfLower(r rune) (rune, bool) { return unicode.ToUpper(r), isLowerCase(r) }
func lowerOfUpper(r rune) (rune, bool) { return unicode.ToLower(r), isUpperCase(r) }
func anyToUpper(r rune) (rune, bool)   { return unicode.ToUpper(r), true }
func anyToLower(r rune) (rune, bool)   { return unicode.ToLower(r), true }

func digitWeight(r rune) (rune, bool)        { return r - '0', isASCIIDigit(r) }
func digitOfWeight(weight rune) (rune, bool) { return '0' + weight, isASCIIDigit('0' + weight) }

func closingBracket(r rune) (rune, bool) {
	const openers, closers = "([{", ")]}"
	at := strings.IndexRune(openers, r)
	return rune(closers[max(at, 0)]), at >= 0
}

// decimalWeight relies on Unicode keeping each script's digits together, from 0 to 9.
func decimalWeight(r rune) (rune, bool) {
	start := r
	for unicode.IsDigit(start - 1) {
		start--
	}
	return (r - start) % 10, unicode.IsDigit(r)
}

const hexDigits = "0123456789abcdef"

func hexWeight(r rune) (rune, bool) {
	at := strings.IndexRune(hexDigits, unicode.ToLower(r))
	return rune(at), at >= 0
}

func hexDigit(weight rune) (rune, bool) {
	return rune(hexDigits[weight&15]), weight == weight&15
}

// mustCharOrCode accepts a code, or any text of one character.
func mustCharOrCode(t term.Term) rune {
	if r, ok := textual.CharRune(t); ok {
		return r
	}
	if r, ok := textual.CodeRune(t); ok {
		return r
	}
	if text, fault := textual.Spelled(t); fault == nil && utf8.RuneCountInString(text) == 1 {
		return []rune(text)[0]
	}
	if t == term.Int(endOfFile) || term.Is(t, term.EndOfFile) {
		return endOfFile
	}
	panic(term.TypeError("character", t))
}

func mustCharClass(t term.Term) (class *charClass, argument term.Term) {
	if functor, arguments, ok := term.Callable(t); ok && len(arguments) <= 1 {
		if len(arguments) == 1 {
			argument = term.Deref(arguments[0])
		}
		name := functor.String()
		for i := range charClasses {
			if class := &charClasses[i]; class.name == name && (class.test == nil) == (argument != nil) {
				return class, argument
			}
		}
	}
	panic(term.TypeError("char_type", t))
}

func charType(m *machine.Machine, args []term.Term) bool {
	return classify(m, args[0], args[1], func(r rune) term.Term {
		if r == endOfFile {
			return term.EndOfFile
		}
		return term.Atom(r)
	})
}

func codeType(m *machine.Machine, args []term.Term) bool {
	return classify(m, args[0], args[1], func(r rune) term.Term { return term.Int(r) })
}

// classify relates a character to a type. form makes the characters that it gives back.
func classify(m *machine.Machine, char, kind term.Term, form func(rune) term.Term) bool {
	if term.IsVar(kind) {
		r := mustCharOrCode(char)
		return machine.OneOf(m, charClasses, func(class charClass) bool {
			if class.test != nil {
				return class.test(r) && m.Unify(kind, term.NewAtom(class.name))
			}
			argument := m.NewVar()
			return class.has(m, r, argument, form) && m.Unify(kind, term.Make(class.name, argument))
		})
	}
	class, argument := mustCharClass(kind)
	switch {
	case !term.IsVar(char):
		return class.has(m, mustCharOrCode(char), argument, form)
	case class.holder != nil && !term.IsVar(argument):
		r, ok := class.holder(class.given(argument))
		return ok && m.Unify(char, form(r))
	}
	last := rune(unicode.MaxRune)
	if class.name == "digit" || class.name == "xdigit" {
		last = unicode.MaxASCII
	}
	return eachUpTo(m, int(last-endOfFile), func(n int) bool {
		r := endOfFile + rune(n)
		mayBeInClass := utf8.ValidRune(r) || class.test != nil
		return mayBeInClass && class.has(m, r, argument, form) && m.Unify(char, form(r))
	})
}

// given reads the bound argument of a type.
func (c *charClass) given(argument term.Term) rune {
	if !c.weighs {
		return mustCharOrCode(argument)
	}
	if weight, ok := textual.CodeRune(argument); ok {
		return weight
	}
	return -1
}

// has reports whether r is of the class, and binds the argument of a class that has one.
func (c *charClass) has(m *machine.Machine, r rune, argument term.Term, form func(rune) term.Term) bool {
	if c.test != nil {
		return c.test(r)
	}
	value, ok := c.value(r)
	switch {
	case term.IsVar(argument) && c.weighs:
		return ok && m.Unify(argument, term.Int(value))
	case term.IsVar(argument):
		return ok && m.Unify(argument, form(value))
	case c.holder != nil:
		if holder, found := c.holder(c.given(argument)); found && holder == r {
			return true
		}
	}
	return ok && value == c.given(argument)
}
