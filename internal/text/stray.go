package text

import (
	"fmt"
	"unicode/utf8"
)

// A stray is a byte that is no part of a character. It travels as a rune from the range of the
// low surrogates, which no text can hold, until a reader passes over it in a comment or reports it.
const strayBase = 0xDC00

// Stray returns the rune that stands for the stray byte b.
func Stray(b byte) rune { return strayBase + rune(b) }

// IsStray reports whether r stands for a stray byte, which is then byte(r).
func IsStray(r rune) bool { return r&^0xFF == strayBase }

// FirstRune is utf8.DecodeRuneInString, but gives a [Stray] for a byte that is not UTF-8.
func FirstRune(s string) (r rune, size int) {
	r, size = utf8.DecodeRuneInString(s)
	if r == utf8.RuneError && size == 1 {
		return Stray(s[0]), 1
	}
	return r, size
}

// SaveAsUTF8 is the cure for every [Fault].
const SaveAsUTF8 = "save the file as UTF-8"

// Fault says what r shows to be wrong with the encoding of its file. It is "" for an ordinary character.
func Fault(r rune) string {
	switch {
	case IsStray(r):
		return fmt.Sprintf("the byte 0x%02X is not UTF-8, so this text is in another encoding", byte(r))
	case r == 0:
		return "there is a zero byte here, so this is UTF-16 without its byte-order mark, or not text"
	}
	return ""
}

// Check returns an error at the first [Fault] in the text of the file name.
// It is for text without comments, such as a lesson's page.
func Check(name, s string) error {
	line, column := 1, 1
	for s != "" {
		r, size := FirstRune(s)
		if fault := Fault(r); fault != "" {
			return fmt.Errorf("%s:%d:%d: %s: %s", name, line, column, fault, SaveAsUTF8)
		}
		s = s[size:]
		column++
		if r == '\n' {
			line, column = line+1, 1
		}
	}
	return nil
}
