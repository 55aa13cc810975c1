package stream

import (
	"bytes"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
)

// Encoding says how a stream turns bytes into characters. The values are SWI-Prolog's names.
type Encoding string

// The encodings that streams support. Under UTF8, a byte that is not valid reads as Windows-1252.
const (
	UTF8    Encoding = "utf8"
	Latin1  Encoding = "iso_latin_1"
	ASCII   Encoding = "ascii"
	Octet   Encoding = "octet"
	UTF16LE Encoding = "utf16le"
	UTF16BE Encoding = "utf16be"
)

// Decode returns the text of a file in UTF-8, UTF-16 or Windows-1252, with or
// without a byte-order mark, with every line ending as a newline.
func Decode(data []byte) string {
	encoding, mark := detect(data)
	data = data[mark:]
	switch {
	case encoding != UTF8:
		order := unicode.LittleEndian
		if encoding == UTF16BE {
			order = unicode.BigEndian
		}
		data, _ = unicode.UTF16(order, unicode.IgnoreBOM).NewDecoder().Bytes(data) // it replaces what is not valid
	case !utf8.Valid(data):
		text := make([]byte, 0, len(data)+len(data)/8)
		for len(data) > 0 {
			r, size := decodeLenient(data)
			text, data = utf8.AppendRune(text, r), data[size:]
		}
		data = text
	}
	return strings.ReplaceAll(strings.ReplaceAll(string(data), "\r\n", "\n"), "\r", "\n")
}

// decodeLenient decodes a character of UTF-8, or else one byte of Windows-1252.
func decodeLenient(data []byte) (r rune, size int) {
	r, size = utf8.DecodeRune(data)
	if r == utf8.RuneError && size == 1 {
		if r = charmap.Windows1252.DecodeByte(data[0]); r == utf8.RuneError {
			r = rune(data[0])
		}
	}
	return r, size
}

// detect returns the encoding of the text that starts with data, and the length of its byte-order mark.
func detect(data []byte) (encoding Encoding, mark int) {
	switch {
	case bytes.HasPrefix(data, []byte("\xef\xbb\xbf")):
		return UTF8, 3
	case bytes.HasPrefix(data, []byte("\xff\xfe")):
		return UTF16LE, 2
	case bytes.HasPrefix(data, []byte("\xfe\xff")):
		return UTF16BE, 2
	}
	// Mostly ASCII text in UTF-16 has a zero in every other byte.
	sample := data[:min(len(data), 512)]
	var zeros [2]int
	for i, b := range sample {
		if b == 0 {
			zeros[i%2]++
		}
	}
	switch enough := len(sample)/4 + 1; {
	case zeros[1] >= enough && zeros[1] > 4*zeros[0]:
		return UTF16LE, 0
	case zeros[0] >= enough && zeros[0] > 4*zeros[1]:
		return UTF16BE, 0
	}
	return UTF8, 0
}
