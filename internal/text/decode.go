// Package text is the one place that turns bytes into text, and that makes text fit to show. Start with [Decode].
//
// Nothing here guesses. A file is UTF-8, or UTF-16 by its byte-order mark, unless the program names an [Encoding].
package text

import (
	"io"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// decoder reads UTF-8, or UTF-16 by its byte-order mark. It passes on a byte that is not UTF-8 as it is,
// since only the reader of the text knows whether that is harmless, and where to say that it is not.
func decoder() transform.Transformer { return unicode.BOMOverride(transform.Nop) }

// Decode returns the text of a file, without any byte-order mark, and with every line ending as a newline.
func Decode(data []byte) string {
	decoded, _, _ := transform.Bytes(decoder(), data) // these decoders replace what they cannot read, and never fail
	return strings.ReplaceAll(strings.ReplaceAll(string(decoded), "\r\n", "\n"), "\r", "\n")
}

// NewReader is [Decode] for a file that is read in parts. It leaves the line endings as they are.
func NewReader(r io.Reader) io.Reader { return transform.NewReader(r, decoder()) }
