package stream

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"unicode/utf16"
	"unicode/utf8"
)

// WriteError is a failure to write to user_output, such as a closed pipe.
// It is raised with panic, and no catch/3 can stop it.
type WriteError struct{ Cause error }

func (e *WriteError) Error() string { return "cannot write the output: " + e.Cause.Error() }

func (e *WriteError) Unwrap() error { return e.Cause }

// Write implements io.Writer. p is text in UTF-8, which is sent in the stream's encoding.
func (s *Stream) Write(p []byte) (int, error) { return s.WriteString(string(p)) }

// WriteString implements io.StringWriter.
func (s *Stream) WriteString(text string) (int, error) {
	if s.before != nil {
		s.before()
	}
	start := len(s.buffer)
	if s.Encoding == UTF8 {
		s.buffer = append(s.buffer, text...)
	}
	for _, r := range text {
		if s.Encoding != UTF8 && !s.encode(r) {
			return 0, fmt.Errorf("the encoding %s has no %c", s.Encoding, r)
		}
		s.advance(r, 0)
	}
	s.place.Bytes += len(s.buffer) - start
	return len(text), s.settle(start)
}

// WriteByte implements io.ByteWriter. It sends b as it is, whatever the encoding.
func (s *Stream) WriteByte(b byte) error {
	if s.before != nil {
		s.before()
	}
	s.buffer = append(s.buffer, b)
	s.advance(rune(b), 1)
	return s.settle(len(s.buffer) - 1)
}

// encode buffers r, and reports whether the encoding has it.
func (s *Stream) encode(r rune) bool {
	switch {
	case s.Encoding == UTF16LE || s.Encoding == UTF16BE:
		var order binary.AppendByteOrder = binary.LittleEndian
		if s.Encoding == UTF16BE {
			order = binary.BigEndian
		}
		for _, unit := range utf16.AppendRune(nil, r) {
			s.buffer = order.AppendUint16(s.buffer, unit)
		}
	case r < utf8.RuneSelf, r <= 0xff && s.Encoding != ASCII:
		s.buffer = append(s.buffer, byte(r))
	default:
		return false
	}
	return true
}

// settle flushes if what was buffered from start on calls for it.
func (s *Stream) settle(start int) error {
	if len(s.buffer) >= bufferSize || s.Buffering == Unbuffered ||
		s.Buffering == Line && bytes.IndexByte(s.buffer[start:], '\n') >= 0 {
		return s.Flush()
	}
	return nil
}

// Flush sends what is buffered. On user_output, a failure is a panic with a *WriteError.
func (s *Stream) Flush() error {
	err := s.send()
	if failure, ok := err.(*WriteError); ok {
		panic(failure)
	}
	return err
}

func (s *Stream) send() error {
	if s.out == nil || len(s.buffer) == 0 {
		return nil
	}
	data := s.buffer
	if s.buffer = s.buffer[:0]; cap(data) > 16*bufferSize {
		s.buffer = nil
	}
	_, err := s.out.Write(data)
	if err != nil && s.essential {
		return &WriteError{err}
	}
	return err
}
