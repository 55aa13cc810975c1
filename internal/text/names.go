package text

import (
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/unicode/norm"
)

// DecodeName returns the text of a file's name, with its accents composed, since macOS keeps them apart.
//
// A name that is not UTF-8 is read in code page 437, as the zip format prescribes. That may be the wrong
// code page, but it has a character for every byte, so different names stay different.
func DecodeName(name string) string {
	if !utf8.ValidString(name) {
		name, _ = charmap.CodePage437.NewDecoder().String(name)
	}
	return norm.NFC.String(name)
}
