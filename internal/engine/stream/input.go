package stream

import (
	"encoding/binary"
	"io"
	"strings"
	"unicode/utf16"
	"unicode/utf8"
)

// need reads until n bytes are buffered. It returns io.EOF if there are fewer.
func (s *Stream) need(n int) error {
	for len(s.buffer) < n {
		if s.ended || s.in == nil {
			s.ended = true
			return io.EOF
		}
		if size := len(s.buffer) + bufferSize; len(s.storage) < size {
			s.storage = make([]byte, 2*size)
		}
		s.buffer = s.storage[:copy(s.storage, s.buffer)]
		count, err := s.in.Read(s.storage[len(s.buffer):])
		s.buffer = s.storage[:len(s.buffer)+count]
		if s.ended = err == io.EOF; err != nil && !s.ended {
			return err
		}
	}
	return nil
}

func (s *Stream) skipMark() {
	if s.need(1) != nil {
		return
	}
	s.DetectEncoding = false
	switch s.buffer[0] { // waiting for more is safe only inside a mark
	case 0xef:
		_ = s.need(3)
	case 0xfe, 0xff:
		_ = s.need(2)
	}
	if encoding, mark := detect(s.buffer); mark > 0 || encoding != UTF8 {
		s.Encoding, s.buffer = encoding, s.buffer[mark:]
		s.place.Bytes += mark
	}
}

// decode returns the character that starts at that offset in the buffer.
func (s *Stream) decode(at int) (r rune, size int, err error) {
	if err := s.need(at + 1); err != nil {
		return 0, 0, err
	}
	switch s.Encoding {
	case UTF8:
		for !utf8.FullRune(s.buffer[at:]) && s.need(len(s.buffer)+1) == nil {
		}
		r, size = decodeLenient(s.buffer[at:])
		return r, size, nil
	case UTF16LE:
		return s.decodeUTF16(at, binary.LittleEndian)
	case UTF16BE:
		return s.decodeUTF16(at, binary.BigEndian)
	}
	return rune(s.buffer[at]), 1, nil
}

func (s *Stream) decodeUTF16(at int, order binary.ByteOrder) (r rune, size int, err error) {
	if s.need(at+2) != nil {
		return utf8.RuneError, 1, nil
	}
	r = rune(order.Uint16(s.buffer[at:]))
	if !utf16.IsSurrogate(r) {
		return r, 2, nil
	}
	if s.need(at+4) == nil {
		if r = utf16.DecodeRune(r, rune(order.Uint16(s.buffer[at+2:]))); r != utf8.RuneError {
			return r, 4, nil
		}
	}
	return utf8.RuneError, 2, nil
}

// front returns the next character and its size in bytes. In text, CRLF is one newline.
func (s *Stream) front() (r rune, size int, err error) {
	if s.DetectEncoding {
		s.skipMark()
	}
	if len(s.buffer) > 0 && s.Encoding == UTF8 && s.buffer[0] < utf8.RuneSelf && s.buffer[0] != '\r' {
		return rune(s.buffer[0]), 1, nil
	}
	r, size, err = s.decode(0)
	if r == '\r' && !s.Binary && !s.verbatim {
		if next, more, _ := s.decode(size); next == '\n' {
			return next, size + more, nil
		}
	}
	return r, size, err
}

// PeekRune returns the next character and leaves it unread.
func (s *Stream) PeekRune() (rune, error) {
	r, _, err := s.front()
	return r, err
}

// ReadRune implements io.RuneReader.
func (s *Stream) ReadRune() (r rune, size int, err error) {
	if r, size, err = s.front(); err != nil {
		return 0, 0, s.failed(err)
	}
	s.buffer = s.buffer[size:]
	s.advance(r, size)
	return r, size, nil
}

// failed notes that the program has seen the end, if that is what err is.
// A terminal has more to give after Ctrl-D.
func (s *Stream) failed(err error) error {
	if err == io.EOF {
		s.past = s.EOFAction != EOFReset
		s.ended = s.past
	}
	return err
}

// PeekText returns up to n characters and leaves them unread.
func (s *Stream) PeekText(n int) (string, error) {
	if s.DetectEncoding {
		s.skipMark()
	}
	var text strings.Builder
	for at := 0; n > 0; n-- {
		r, size, err := s.decode(at)
		if err == io.EOF {
			break
		} else if err != nil {
			return "", err
		}
		text.WriteRune(r)
		at += size
	}
	return text.String(), nil
}

// PeekByte returns the next byte and leaves it unread.
func (s *Stream) PeekByte() (byte, error) {
	if err := s.need(1); err != nil {
		return 0, err
	}
	return s.buffer[0], nil
}

// ReadByte implements io.ByteReader.
func (s *Stream) ReadByte() (byte, error) {
	var one [1]byte
	_, err := s.Read(one[:])
	return one[0], err
}

// Read implements io.Reader. It gives the bytes as they are, whatever the encoding.
func (s *Stream) Read(p []byte) (int, error) {
	if err := s.need(1); err != nil {
		return 0, s.failed(err)
	}
	n := copy(p, s.buffer)
	for _, b := range p[:n] {
		s.advance(rune(b), 1)
	}
	s.buffer, s.DetectEncoding = s.buffer[n:], false
	return n, nil
}

// ReadLine returns the next line without its ending, or io.EOF if there is none.
// If the wait is interrupted, the part of the line that has arrived stays unread.
func (s *Stream) ReadLine() (string, error) {
	if s.DetectEncoding {
		s.skipMark()
	}
	for at := 0; ; {
		r, size, err := s.decode(at)
		if at += size; err != nil || r == '\n' {
			break
		}
	}
	if len(s.buffer) == 0 {
		_, _, err := s.ReadRune()
		return "", err
	}
	var line strings.Builder
	for len(s.buffer) > 0 {
		r, _, err := s.ReadRune()
		if err != nil {
			return "", err
		}
		if r == '\n' {
			break
		}
		line.WriteRune(r)
	}
	return line.String(), nil
}

// Buffered is the number of bytes that can be read without waiting.
func (s *Stream) Buffered() int { return len(s.buffer) }

// IsPastEnd reports whether the program has already read the end of the stream.
func (s *Stream) IsPastEnd() bool { return s.past }
