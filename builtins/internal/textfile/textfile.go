// Package textfile reads text in the encodings that editors save it in.
package textfile

import (
	"bufio"
	"bytes"
	"compress/gzip"
	"io"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// ByteOrderMark is how the mark reads once NewReader has decoded it.
const ByteOrderMark = "\uFEFF"

// NewReader returns the text of r, with UTF-16 turned into UTF-8. Anything else
// comes through as it is: see String.
func NewReader(r io.Reader) *bufio.Reader {
	in := bufio.NewReader(r)
	head, _ := in.Peek(2) // an error here comes again on the first read
	var order unicode.Endianness
	switch {
	case len(head) < 2:
		return in
	// Without a mark, the zero half of an ASCII character gives UTF-16 away.
	case bytes.Equal(head, []byte{0xFF, 0xFE}), head[0] != 0 && head[1] == 0:
		order = unicode.LittleEndian
	case bytes.Equal(head, []byte{0xFE, 0xFF}), head[0] == 0 && head[1] != 0:
		order = unicode.BigEndian
	default:
		return in
	}
	return bufio.NewReader(transform.NewReader(in, unicode.UTF16(order, unicode.IgnoreBOM).NewDecoder()))
}

// Unpacked returns the content of r if it is gzipped, and otherwise r's own bytes.
func Unpacked(r io.Reader) (io.Reader, error) {
	in := bufio.NewReader(r)
	switch head, err := in.Peek(2); {
	case err != nil && err != io.EOF:
		return nil, err
	case !bytes.Equal(head, []byte{0x1F, 0x8B}):
		return in, nil
	}
	return gzip.NewReader(in)
}

// String returns text as it is if it is UTF-8, and otherwise reads it as
// Windows-1252, which includes Latin-1. Deciding piece by piece suits files
// that were joined from several sources.
func String(text string) string {
	if utf8.ValidString(text) {
		return text
	}
	var decoded strings.Builder
	for _, b := range []byte(text) {
		decoded.WriteRune(charmap.Windows1252.DecodeByte(b))
	}
	return decoded.String()
}
