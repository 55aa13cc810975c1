package library

import (
	"slices"
	"strings"
	"unicode/utf8"

	"chessprolog/internal/engine/machine"
	"chessprolog/internal/engine/term"
	"chessprolog/internal/lib/textual"
)

var subtextBuiltins = []machine.Builtin{
	{
		Modes:   "sub_atom(+Atom, ?Before, ?Length, ?After, ?Part) is nondet",
		Traits:  machine.ISO | machine.NoEffects,
		Doc:     "Part has Length characters of Atom, with Before characters in front of it and After behind.",
		Example: "sub_atom(e2e4, 2, 2, _, To)",
		Output:  "To = e4",
		Func:    subAtom,
	},
	{
		Modes:   "sub_string(+String, ?Before, ?Length, ?After, ?Part) is nondet",
		Traits:  machine.NoEffects,
		Doc:     "As sub_atom/5, but makes strings.",
		Example: `sub_string("Nxe5", B, _, _, "x")`,
		Output:  "B = 1",
		Func:    subString,
	},
	{
		Modes:   "string_code(?Index, +String, ?Code) is nondet",
		Traits:  machine.NoEffects,
		Doc:     "Code is that of the character at Index, counted from 1.",
		Example: `string_code(1, "abc", C)`,
		Output:  "C = 97",
		Func:    stringCode,
	},
	{
		Modes:   "get_string_code(+Index, +String, -Code) is semidet",
		Traits:  machine.NoEffects,
		Doc:     "As string_code/3, but an Index outside the string is an error.",
		Example: `get_string_code(3, "abc", C)`,
		Output:  "C = 99",
		Func:    getStringCode,
	},
}

// indexedText finds characters by their place.
type indexedText struct {
	text   string
	length int
	starts []int // where each character starts, and then the end; nil if each is one byte
}

// recentTexts holds the long texts that were measured last, newest first, so that a loop over a few of them is linear.
type recentTexts [8]*indexedText

// shortText is the size of a text that is quicker to measure than to look up.
const shortText = 64

// measureText returns text with its length, though perhaps not yet with its starts.
func measureText(m *machine.Machine, text string) *indexedText {
	if len(text) <= shortText {
		return &indexedText{text: text, length: utf8.RuneCountInString(text)}
	}
	recent := machine.State[recentTexts](m)
	at := slices.IndexFunc(recent[:], func(t *indexedText) bool { return t != nil && t.text == text })
	if at < 0 {
		at = len(recent) - 1
		recent[at] = &indexedText{length: utf8.RuneCountInString(text)}
	}
	t := recent[at]
	t.text = text // comparing a string with itself takes no time, unlike comparing it with a copy
	copy(recent[1:], recent[:at])
	recent[0] = t
	return t
}

func countCharacters(m *machine.Machine, text string) int {
	if len(text) <= shortText {
		return utf8.RuneCountInString(text)
	}
	return measureText(m, text).length
}

func indexText(m *machine.Machine, text string) indexedText {
	if len(text) <= shortText && utf8.RuneCountInString(text) == len(text) {
		return indexedText{text: text, length: len(text)}
	}
	t := measureText(m, text)
	if t.length < len(text) && t.starts == nil {
		m.Reserve(8 * t.length)
		t.starts = make([]int, 0, t.length+1)
		for start := range text {
			t.starts = append(t.starts, start)
		}
		t.starts = append(t.starts, len(text))
	}
	return *t
}

func (t indexedText) slice(from, to int) string {
	if t.starts != nil {
		from, to = t.starts[from], t.starts[to]
	}
	return t.text[from:to]
}

// find returns the first place at or after from where part stands, or -1.
func (t indexedText) find(part string, from int) int {
	rest := t.slice(from, t.length)
	at := strings.Index(rest, part)
	if at < 0 {
		return -1
	}
	at += len(t.text) - len(rest)
	if t.starts != nil {
		at, _ = slices.BinarySearch(t.starts, at)
	}
	return at
}

// unknownCount stands for an unbound Before, Length or After.
const unknownCount = -1

func optionalCount(t term.Term) int {
	if term.IsVar(t) {
		return unknownCount
	}
	return mustCount(t)
}

func subAtom(m *machine.Machine, args []term.Term) bool {
	return subtext(m, args, "atom", textual.AtomForm)
}
func subString(m *machine.Machine, args []term.Term) bool {
	return subtext(m, args, "string", textual.StringForm)
}

func subtext(m *machine.Machine, args []term.Term, kind string, form textual.Form) bool {
	whole := indexText(m, textual.MustAtomic(kind, args[0]))
	size := whole.length
	before, length, after := optionalCount(args[1]), optionalCount(args[2]), optionalCount(args[3])
	answer := func(before, length int) bool {
		if before < 0 || length < 0 || before+length > size {
			return false
		}
		return m.Unify(args[1], term.Int(before)) &&
			m.Unify(args[2], term.Int(length)) &&
			m.Unify(args[3], term.Int(size-before-length)) &&
			textual.Unify(m, args[4], whole.slice(before, before+length), form)
	}
	if !term.IsVar(args[4]) {
		part := textual.MustAtomic(kind, args[4])
		length = utf8.RuneCountInString(part)
		if before == unknownCount && after == unknownCount {
			return eachOccurrence(m, whole, part, func(at int) bool { return answer(at, length) })
		}
	}
	switch {
	case before >= 0 && length >= 0:
		return answer(before, length)
	case before >= 0 && after >= 0:
		return answer(before, size-before-after)
	case length >= 0 && after >= 0:
		return answer(size-length-after, length)
	case before >= 0:
		return eachUpTo(m, size-before, func(n int) bool { return answer(before, n) })
	case length >= 0:
		return eachUpTo(m, size-length, func(n int) bool { return answer(n, length) })
	case after >= 0:
		return eachUpTo(m, size-after, func(n int) bool { return answer(n, size-after-n) })
	}
	from, to := 0, -1
	return m.Choose(func() (ok, more bool) {
		to++
		if to > size {
			from++
			to = from
		}
		return answer(from, to-from), from < size
	})
}

// eachUpTo tries answer on the numbers from 0 to last.
func eachUpTo(m *machine.Machine, last int, answer func(n int) bool) bool {
	n := -1
	return last >= 0 && m.Choose(func() (ok, more bool) {
		n++
		return answer(n), n < last
	})
}

func eachOccurrence(m *machine.Machine, whole indexedText, part string, answer func(at int) bool) bool {
	next := whole.find(part, 0)
	return next >= 0 && m.Choose(func() (ok, more bool) {
		at := next
		next = -1
		if at < whole.length {
			next = whole.find(part, at+1)
		}
		return answer(at), next >= 0
	})
}

func stringCode(m *machine.Machine, args []term.Term) bool {
	whole := indexText(m, textual.MustStrict(args[1]))
	answer := func(at int) bool {
		r, _ := utf8.DecodeRuneInString(whole.slice(at, at+1))
		return m.Unify(args[0], term.Int(at+1)) && m.Unify(args[2], term.Int(r))
	}
	if term.IsVar(args[0]) {
		return eachUpTo(m, whole.length-1, answer)
	}
	index := mustCount(args[0])
	return index >= 1 && index <= whole.length && answer(index-1)
}

func getStringCode(m *machine.Machine, args []term.Term) bool {
	text := textual.MustAny("text", args[1])
	length := countCharacters(m, text)
	if index := term.MustInt(args[0]); index < 1 || index > length {
		indices := term.Make("range", term.Int(1), term.Int(length))
		panic(&term.Exception{Formal: term.Make("domain_error", indices, args[0])})
	}
	return stringCode(m, []term.Term{args[0], term.String(text), args[2]})
}
