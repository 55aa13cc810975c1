package stream

import (
	"errors"
	"fmt"
	"io/fs"
	"strings"
	"time"

	"chessprolog/internal/text"
)

// Output to a file or a pipe goes in large pieces, and none waits longer than flushAfter: a timer sends it.
const (
	fileBufferSize = 32 << 10
	flushAfter     = 20 * time.Millisecond
)

// WriteError is a failure to write to standard output or standard error, such as a closed pipe.
// It is raised with panic, and no catch/3 can stop it.
type WriteError struct{ Cause error }

func (e *WriteError) Error() string { return "cannot write the output: " + reason(e.Cause).Error() }

func (e *WriteError) Unwrap() error { return e.Cause }

// reason returns the system's error without the operation and the path.
func reason(err error) error {
	if failure, ok := err.(*fs.PathError); ok {
		return failure.Err
	}
	return err
}

// Write implements io.Writer. p is text in UTF-8, which is sent in the stream's encoding.
func (s *Stream) Write(p []byte) (int, error) { return s.WriteString(string(p)) }

// WriteString implements io.StringWriter.
func (s *Stream) WriteString(chars string) (int, error) {
	if s.before != nil {
		s.before()
	}
	s.record(chars)
	s.sending.Lock()
	start := len(s.buffer)
	if s.Encoding == text.UTF8 {
		s.buffer = append(s.buffer, chars...)
		s.advanceOver(chars)
	} else {
		for _, r := range chars {
			encoded, ok := s.Encoding.Append(s.buffer, r)
			if !ok {
				return 0, errors.Join(s.finishWrite(false), fmt.Errorf("the encoding %s has no %c", s.Encoding, r))
			}
			s.buffer = encoded
			s.advance(r, 0)
		}
	}
	s.place.Bytes += len(s.buffer) - start
	return len(chars), s.finishWrite(s.Buffering == Line && strings.Contains(chars, "\n"))
}

// WriteByte implements io.ByteWriter. It sends b as it is, whatever the encoding.
func (s *Stream) WriteByte(b byte) error {
	if s.before != nil {
		s.before()
	}
	s.sending.Lock()
	s.buffer = append(s.buffer, b)
	s.advance(rune(b), 1)
	return s.finishWrite(s.Buffering == Line && b == '\n')
}

// finishWrite releases the lock. It flushes if the buffer calls for it, and otherwise sees that the timer will.
func (s *Stream) finishWrite(lineEnds bool) error {
	due := lineEnds || len(s.buffer) >= s.capacity || s.Buffering == Unbuffered || s.failure != nil
	if !due && s.timed && !s.waiting {
		s.waiting = true
		if s.timer == nil {
			s.timer = time.AfterFunc(flushAfter, s.sendLate)
		} else {
			s.timer.Reset(flushAfter)
		}
	}
	s.sending.Unlock()
	if !due {
		return nil
	}
	err := s.Flush()
	if err != nil && s.timed { // the writer may not look, so the next flush or close reports it too
		s.sending.Lock()
		s.failure = err
		s.sending.Unlock()
	}
	return err
}

// sendLate runs on the timer's goroutine. A failure waits for the program's next use of the stream.
func (s *Stream) sendLate() {
	s.sending.Lock()
	defer s.sending.Unlock()
	s.waiting = false
	s.failure = s.sendLocked()
}

// Flush sends what is buffered. On a standard stream, a failure is a panic with a *WriteError.
func (s *Stream) Flush() error {
	err := s.send()
	if failure, ok := err.(*WriteError); ok {
		panic(failure)
	}
	return err
}

func (s *Stream) send() error {
	s.sending.Lock()
	defer s.sending.Unlock()
	return s.sendLocked()
}

func (s *Stream) sendLocked() error {
	if s.out == nil {
		return nil
	}
	data, err := s.buffer, s.failure
	s.buffer, s.failure = s.buffer[:0], nil
	if cap(data) > 4*fileBufferSize {
		s.buffer = nil
	}
	if err != nil || len(data) == 0 {
		return err
	}
	_, err = s.out.Write(data)
	if err != nil && s.essential {
		return &WriteError{err}
	}
	return err
}
