package text

import (
	"bytes"
	"encoding/binary"
	"unicode/utf16"
	"unicode/utf8"
)

// Encoding is one that a program can name. A stream can seek, and change its encoding between
// two characters, so these work on one character at a time.
type Encoding string

// The encodings, by SWI-Prolog's names.
const (
	UTF8    Encoding = "utf8"
	Latin1  Encoding = "iso_latin_1"
	ASCII   Encoding = "ascii"
	Octet   Encoding = "octet"
	UTF16LE Encoding = "utf16le"
	UTF16BE Encoding = "utf16be"
)

// ByteOrderMark is the character that may start a file to tell its encoding.
const ByteOrderMark = '\uFEFF'

// EncodingNamed returns the encoding that has that name, or that other name.
func EncodingNamed(name string) (e Encoding, ok bool) {
	switch e := Encoding(name); e {
	case UTF8, Latin1, ASCII, Octet, UTF16LE, UTF16BE:
		return e, true
	case "text", "default", "UTF-8", "utf-8":
		return UTF8, true
	case "ISO-8859-1", "iso-8859-1":
		return Latin1, true
	case "unicode_le":
		return UTF16LE, true
	case "unicode_be":
		return UTF16BE, true
	}
	return "", false
}

// Marked returns the encoding whose byte-order mark starts data, and the size of the mark, which is 0 if there is none.
func Marked(data []byte) (e Encoding, size int) {
	for _, e := range [...]Encoding{UTF8, UTF16LE, UTF16BE} {
		if mark, _ := e.Append(nil, ByteOrderMark); bytes.HasPrefix(data, mark) {
			return e, len(mark)
		}
	}
	return "", 0
}

// IsUTF16 reports whether e is UTF-16 in either order of bytes.
func (e Encoding) IsUTF16() bool { return e == UTF16LE || e == UTF16BE }

// FullRune reports whether data is long enough to tell its first character.
func (e Encoding) FullRune(data []byte) bool {
	switch {
	case e == UTF8:
		return utf8.FullRune(data)
	case e.IsUTF16():
		return len(data) >= 4 || len(data) >= 2 && !utf16.IsSurrogate(e.unit(data))
	}
	return len(data) > 0
}

// DecodeRune returns the first character of data, which is not empty. It may be a [Stray].
func (e Encoding) DecodeRune(data []byte) (r rune, size int) {
	switch {
	case e == UTF8:
		return FirstRune(string(data[:min(len(data), utf8.UTFMax)]))
	case !e.IsUTF16():
		return rune(data[0]), 1
	case len(data) < 2:
		return utf8.RuneError, 1
	case !utf16.IsSurrogate(e.unit(data)):
		return e.unit(data), 2
	case len(data) >= 4:
		if r = utf16.DecodeRune(e.unit(data), e.unit(data[2:])); r != utf8.RuneError {
			return r, 4
		}
	}
	return utf8.RuneError, 2 // half a pair, which Decode replaces too
}

// unit returns the first 16 bits of UTF-16.
func (e Encoding) unit(data []byte) rune {
	if e == UTF16BE {
		return rune(binary.BigEndian.Uint16(data))
	}
	return rune(binary.LittleEndian.Uint16(data))
}

// Append adds the bytes of r to data, and reports whether the encoding has that character.
func (e Encoding) Append(data []byte, r rune) (longer []byte, ok bool) {
	switch {
	case e == UTF8:
		return utf8.AppendRune(data, r), true
	case e.IsUTF16():
		var order binary.AppendByteOrder = binary.LittleEndian
		if e == UTF16BE {
			order = binary.BigEndian
		}
		for _, unit := range utf16.AppendRune(nil, r) {
			data = order.AppendUint16(data, unit)
		}
		return data, true
	case r < utf8.RuneSelf, r <= 0xFF && e != ASCII:
		return append(data, byte(r)), true
	}
	return data, false
}
