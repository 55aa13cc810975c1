package syntax

import (
	"chessprolog/internal/engine/term"
	"chessprolog/internal/text"
)

// notText is the Kind of an Error in the encoding of the text.
const notText = "illegal_multibyte_sequence"

// IsMisencoded reports whether the cure for the fault is to save the text as UTF-8.
func (e *Error) IsMisencoded() bool { return e.Kind == notText }

// failForEncoding reports a character for which text.Fault has words.
func (l *lexer) failForEncoding(pos Pos, r rune) {
	hint := text.SaveAsUTF8
	if text.IsStray(r) {
		hint += "; if it is Latin-1, you can instead " + l.latin1Cure()
	}
	l.fail(pos, notText, text.Fault(r), hint)
}

func (l *lexer) latin1Cure() string {
	if _, isProgram := l.src.(*textSource); isProgram {
		return "start it with :- encoding(iso_latin_1)."
	}
	return "open it with the option encoding(iso_latin_1)"
}

// SetEncoding says how the rest of a TextSource is encoded. Decoding has left nothing of UTF-16 to deal with.
func SetEncoding(src Source, e text.Encoding) {
	if s, ok := src.(*textSource); ok {
		s.latin1 = e != text.UTF8 && !e.IsUTF16()
	}
}

// obeyEncoding acts on the directive :- encoding(Name). The reader does that, and not the
// loader, so that a tool which runs no directives sees the same characters.
func obeyEncoding(src Source, clause term.Term) {
	directive, ok := term.Match(clause, term.Neck, 1)
	if !ok {
		return
	}
	name, args, _ := term.Callable(directive[0])
	if len(args) != 1 || name.String() != "encoding" {
		return
	}
	value, _ := term.Deref(args[0]).(term.Atom)
	if e, known := text.EncodingNamed(value.String()); known {
		SetEncoding(src, e)
	}
}
