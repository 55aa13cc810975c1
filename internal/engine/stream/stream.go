// Package stream holds Prolog's streams: buffered files, texts and standard input and output.
//
// It replaces ichiban's streams, where peek_char/1 followed by get_char/1 skips
// a character, flush_output/0 fails on a pipe, opening a file to write does not
// empty it, there is no user_error, and a blocked read cannot be interrupted.
package stream

import (
	"fmt"
	"io"
	"os"
	"sync"
	"time"
	"unicode/utf8"

	xterm "golang.org/x/term"

	"chessprolog/internal/engine/term"
	"chessprolog/internal/text"
)

const bufferSize = 4096

// Mode says what a stream is open for. The values are those of open/3.
type Mode string

// The modes of open/3.
const (
	Read   Mode = "read"
	Write  Mode = "write"
	Append Mode = "append"
	Update Mode = "update"
)

// Buffering says when output is sent on. The values are those of the option buffer/1.
type Buffering string

// The kinds of buffering.
const (
	Full       Buffering = "full"
	Line       Buffering = "line"
	Unbuffered Buffering = "false"
)

// EOFAction says what reading past the end does. The values are those of the option eof_action/1.
type EOFAction string

// The actions at the end of input.
const (
	EOFCode  EOFAction = "eof_code"
	EOFError EOFAction = "error"
	EOFReset EOFAction = "reset"
)

// Stream is a source or a sink of characters or bytes.
type Stream struct {
	term.Opaque
	Mode      Mode
	FileName  string // empty unless the stream is a file
	Binary    bool
	Encoding  text.Encoding
	Buffering Buffering
	EOFAction EOFAction
	// DetectEncoding says to look for a byte-order mark before the first character is read.
	DetectEncoding bool

	id        int
	in        io.Reader
	out       io.Writer
	closer    io.Closer
	buffer    []byte // input still to be read, or output still to be sent
	storage   []byte // what an input buffer is a part of
	terminal  bool
	closed    bool
	verbatim  bool   // CRLF is two characters
	essential bool   // a failure to write ends the query
	before    func() // runs before each write
	ended     bool   // the reader has reported its end
	past      bool   // the program has been told so
	place     Place
	protocol  *Stream // gets a copy of what passes, or is nil
	cursor    *int    // the column that the standard streams share

	// sending guards out, the buffer of an output stream, waiting and failure
	// against the timer and against Table.Flush.
	sending  sync.Mutex
	capacity int  // how much output is worth sending
	timed    bool // out is a file, to which the timer may write
	timer    *time.Timer
	waiting  bool  // the timer is set
	failure  error // of an earlier write, still to be reported
}

// Place is how far a stream has got.
type Place struct {
	Chars, Bytes int
	Lines        int // complete lines
	Column       int // from 0, with tab stops every 8
	offset       int // characters since the last newline
}

func (s *Stream) advance(r rune, size int) {
	if s.cursor != nil {
		*s.cursor = NextColumn(*s.cursor, r)
	}
	p := &s.place
	p.Chars++
	p.Bytes += size
	p.offset++
	p.Column = NextColumn(p.Column, r)
	if r == '\n' {
		p.Lines++
		p.offset = 0
	}
}

// advanceOver is advance for each character of text, less the bytes. It takes a run of plain ASCII in one step.
func (s *Stream) advanceOver(text string) {
	for text != "" {
		n := 0
		for n < len(text) && ' ' <= text[n] && text[n] < utf8.RuneSelf {
			n++
		}
		if n == 0 {
			r, size := utf8.DecodeRuneInString(text)
			s.advance(r, 0)
			text = text[size:]
			continue
		}
		if s.cursor != nil {
			*s.cursor += n
		}
		s.place.Chars, s.place.Column, s.place.offset = s.place.Chars+n, s.place.Column+n, s.place.offset+n
		text = text[n:]
	}
}

// NextColumn returns the column that writing r at that column leads to.
func NextColumn(column int, r rune) int {
	switch r {
	case '\n', '\r':
		return 0
	case '\t':
		return column | 7 + 1
	case '\b':
		return max(column-1, 0)
	}
	return column + 1
}

// NewReader returns a text stream that reads from r.
func NewReader(r io.Reader) *Stream {
	return &Stream{Mode: Read, Encoding: text.UTF8, Buffering: Full, EOFAction: EOFCode, DetectEncoding: true,
		in: r, terminal: isTerminal(r)}
}

// NewText returns a stream that reads exactly the given characters.
func NewText(chars string) *Stream {
	return &Stream{Mode: Read, Encoding: text.UTF8, Buffering: Full, EOFAction: EOFCode,
		buffer: []byte(chars), verbatim: true}
}

// NewWriter returns a buffered text stream that writes to w, or to nowhere if that is nil.
func NewWriter(w io.Writer) *Stream {
	if w == nil {
		w = io.Discard
	}
	s := &Stream{Mode: Append, Encoding: text.UTF8, Buffering: Full, EOFAction: EOFCode, out: w}
	s.terminal = isTerminal(w)
	s.capacity = bufferSize
	_, s.timed = w.(*os.File)
	if s.timed {
		s.capacity = fileBufferSize
	}
	if s.terminal {
		s.Buffering = Line
	}
	return s
}

// descriptor is a file, or a wrapper that stands for one.
type descriptor interface{ Fd() uintptr }

func isTerminal(device any) bool {
	file, ok := device.(descriptor)
	return ok && xterm.IsTerminal(int(file.Fd()))
}

// String returns the stream as Prolog writes it.
func (s *Stream) String() string { return fmt.Sprintf("<stream>(0x%06x)", s.id) }

// IsInput reports whether the stream is for reading.
func (s *Stream) IsInput() bool { return s.Mode == Read }

// InMemory reports whether the stream comes from NewText.
func (s *Stream) InMemory() bool { return s.IsInput() && s.in == nil }

// IsTerminal reports whether a person is at the other end.
func (s *Stream) IsTerminal() bool { return s.terminal }

// IsClosed reports whether the stream has been closed.
func (s *Stream) IsClosed() bool { return s.closed }

// Column is the place in the line, from 0.
func (s *Stream) Column() int { return s.place.Column }

// LinePosition is the column that Prolog sees. As in SWI-Prolog, the standard
// streams share theirs, since they usually share a terminal.
func (s *Stream) LinePosition() int {
	if s.cursor != nil {
		return *s.cursor
	}
	return s.place.Column
}

// SetColumn corrects the column after something else has written to the same device.
func (s *Stream) SetColumn(column int) {
	s.place.Column = column
	if s.cursor != nil {
		*s.cursor = column
	}
}

// Place is how far the stream has got.
func (s *Stream) Place() Place { return s.place }

// Position returns the line and the column of the next character, from 1.
func (s *Stream) Position() (line, column int) { return s.place.Lines + 1, s.place.offset + 1 }

// CanSeek reports whether MoveTo can work.
func (s *Stream) CanSeek() bool {
	_, ok := s.closer.(io.Seeker)
	return ok
}

// Seek moves a file's stream to a byte, as io.Seeker does.
func (s *Stream) Seek(offset int64, whence int) (int64, error) {
	file, ok := s.closer.(io.Seeker)
	if !ok {
		return 0, fmt.Errorf("%s is not a file", s)
	}
	if err := s.Flush(); err != nil {
		return 0, err
	}
	s.sending.Lock()
	defer s.sending.Unlock()
	if whence == io.SeekCurrent {
		offset -= int64(len(s.buffer))
	}
	at, err := file.Seek(offset, whence)
	if err == nil {
		s.buffer, s.ended, s.past = s.buffer[:0], false, false
		s.place = Place{Chars: int(at), Bytes: int(at)}
	}
	return at, err
}

// MoveTo returns a file's stream to a place where it has been.
func (s *Stream) MoveTo(place Place) error {
	_, err := s.Seek(int64(place.Bytes), io.SeekStart)
	if err == nil {
		place.offset = place.Column
		s.place = place
	}
	return err
}
