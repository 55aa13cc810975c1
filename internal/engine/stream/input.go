package stream

import (
	"io"
	"strings"
	"unicode/utf8"

	"chessprolog/internal/text"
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
		s.recordTyped(s.storage[len(s.buffer):][:count])
		s.buffer = s.storage[:len(s.buffer)+count]
		s.ended = err == io.EOF
		if err != nil && !s.ended {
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
	if encoding, size := text.Marked(s.buffer); size > 0 {
		s.Encoding, s.buffer = encoding, s.buffer[size:]
		s.place.Bytes += size
	}
}

// decode returns the character that starts at that offset in the buffer. It may be a text.Stray.
func (s *Stream) decode(at int) (r rune, size int, err error) {
	if err := s.need(at + 1); err != nil {
		return 0, 0, err
	}
	for !s.Encoding.FullRune(s.buffer[at:]) {
		if s.need(len(s.buffer)+1) != nil {
			break
		}
	}
	r, size = s.Encoding.DecodeRune(s.buffer[at:])
	return r, size, nil
}

// front returns the next character and its size in bytes. In text, CRLF is one newline.
func (s *Stream) front() (r rune, size int, err error) {
	if s.DetectEncoding {
		s.skipMark()
	}
	if len(s.buffer) > 0 && s.Encoding == text.UTF8 {
		if b := s.buffer[0]; b < utf8.RuneSelf && b != '\r' {
			return rune(b), 1, nil
		}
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

// ReadRune implements io.RuneReader. A byte that is not UTF-8 comes as a text.Stray.
func (s *Stream) ReadRune() (r rune, size int, err error) {
	r, size, err = s.front()
	if err != nil {
		return 0, 0, s.failed(err)
	}
	s.buffer = s.buffer[size:]
	s.advance(r, size)
	s.recordRead(r)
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

// PeekRunes returns up to n characters and leaves them unread.
func (s *Stream) PeekRunes(n int) ([]rune, error) {
	if s.DetectEncoding {
		s.skipMark()
	}
	var runes []rune
	for at := 0; len(runes) < n; {
		r, size, err := s.decode(at)
		if err == io.EOF {
			break
		} else if err != nil {
			return nil, err
		}
		runes = append(runes, r)
		at += size
	}
	return runes, nil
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
		at += size
		if err != nil || r == '\n' {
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
		if text.IsStray(r) {
			line.WriteByte(byte(r)) // whoever parses the line reports it
		} else {
			line.WriteRune(r)
		}
	}
	return line.String(), nil
}

// Buffered is the number of bytes that can be read without waiting.
func (s *Stream) Buffered() int { return len(s.buffer) }

// IsPastEnd reports whether the program has already read the end of the stream.
func (s *Stream) IsPastEnd() bool { return s.past }
