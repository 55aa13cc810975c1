package stream

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"
	"syscall"

	"chessprolog/internal/engine/term"
	"chessprolog/internal/text"
)

// Table holds the open streams of one machine.
type Table struct {
	In, Out                  *Stream // the current input and output
	UserIn, UserOut, UserErr *Stream
	// Context ends a read that waits on standard input: the read panics with the context's cause.
	Context context.Context
	// Prompt is shown before reading from a terminal at the start of a line. NextPrompt replaces it once.
	Prompt, NextPrompt string
	// Encoding is that of a file for which none is named: the flag encoding.
	Encoding text.Encoding

	standard [3]*Stream // the user streams as they began
	console  console
	open     []*Stream
	opening  sync.Mutex // held to change open, and to read it from another goroutine
	aliases  map[term.Atom]*Stream
	lastID   int
	cursor   int
	scratch  string // the directory of temporary files, once there is one
}

// The aliases of the standard streams.
var (
	UserInput  = term.NewAtom("user_input")
	UserOutput = term.NewAtom("user_output")
	UserError  = term.NewAtom("user_error")
)

// NewTable returns a table of the three standard streams. A nil reader is empty, and a nil writer discards.
func NewTable(in io.Reader, out, errs io.Writer) *Table {
	if in == nil {
		in = strings.NewReader("")
	}
	t := &Table{Context: context.Background(), Prompt: "|: ", Encoding: text.UTF8, aliases: map[term.Atom]*Stream{}}
	t.console = console{table: t, in: in}

	input := t.Add(NewReader(&t.console))
	input.terminal, input.EOFAction = isTerminal(in), EOFReset
	output := t.Add(NewWriter(out))
	output.essential = true
	diagnostics := t.Add(NewWriter(errs))
	diagnostics.Buffering = Unbuffered
	diagnostics.essential = diagnostics.timed          // a trace must stop when its pipe closes
	diagnostics.before = func() { _ = output.Flush() } // a failure panics

	input.cursor, output.cursor, diagnostics.cursor = &t.cursor, &t.cursor, &t.cursor
	t.standard = [3]*Stream{input, output, diagnostics}
	t.In, t.Out, t.UserIn, t.UserOut, t.UserErr = input, output, input, output, diagnostics
	return t
}

// Add enters s in the table, and returns it.
func (t *Table) Add(s *Stream) *Stream {
	t.lastID++
	s.id = t.lastID
	t.opening.Lock()
	defer t.opening.Unlock()
	t.open = append(t.open, s)
	return s
}

// Open opens a file as a text stream.
func (t *Table) Open(name string, mode Mode) (*Stream, error) {
	flags := os.O_WRONLY | os.O_CREATE
	switch mode {
	case Read:
		flags = os.O_RDONLY
	case Write:
		flags |= os.O_TRUNC
	case Append:
		flags |= os.O_APPEND
	}
	file, err := os.OpenFile(name, flags, 0o666)
	if err != nil {
		return nil, err
	}
	if info, err := file.Stat(); err == nil && info.IsDir() {
		file.Close()
		return nil, &os.PathError{Op: "open", Path: name, Err: syscall.EISDIR}
	}
	var s *Stream
	if mode == Read {
		s = NewReader(file)
	} else {
		s = NewWriter(file)
	}
	s.Mode, s.Encoding, s.closer, s.FileName = mode, t.Encoding, file, name
	return t.Add(s), nil
}

// Device is what stands in for a file.
type Device interface {
	io.ReadWriteSeeker
	io.Closer
}

// OpenInMemory opens a stream that reads back exactly what was written: no mark or line end is interpreted.
func (t *Table) OpenInMemory(device Device, mode Mode) *Stream {
	s := NewWriter(device)
	if mode == Read {
		s = NewReader(device)
	}
	s.Mode, s.closer, s.DetectEncoding, s.verbatim = mode, device, false, true
	return t.Add(s)
}

// TempName returns a fresh name for a file that Close removes.
func (t *Table) TempName(base string) (string, error) {
	if t.scratch == "" {
		dir, err := os.MkdirTemp("", "prolog")
		if err != nil {
			return "", err
		}
		t.scratch = dir
	}
	t.lastID++
	return filepath.Join(t.scratch, filepath.Base(base+"_"+strconv.Itoa(t.lastID))), nil
}

// Streams lists the open streams, oldest first.
func (t *Table) Streams() []*Stream {
	t.opening.Lock()
	defer t.opening.Unlock()
	return slices.Clone(t.open)
}

// Descriptor returns 0, 1 or 2 for a standard stream, and otherwise -1.
func (t *Table) Descriptor(s *Stream) int { return slices.Index(t.standard[:], s) }

// Printed counts the characters that have been written to standard output and standard error.
func (t *Table) Printed() int { return t.standard[1].place.Chars + t.standard[2].place.Chars }

func (t *Table) userStream(alias term.Atom) **Stream {
	switch alias {
	case UserInput:
		return &t.UserIn
	case UserOutput:
		return &t.UserOut
	case UserError:
		return &t.UserErr
	}
	return nil
}

// Named returns the stream with that alias, or nil.
func (t *Table) Named(alias term.Atom) *Stream {
	if slot := t.userStream(alias); slot != nil {
		return *slot
	}
	return t.aliases[alias]
}

// SetAlias makes alias name s, and no other stream.
func (t *Table) SetAlias(alias term.Atom, s *Stream) {
	if slot := t.userStream(alias); slot != nil {
		*slot = s
	} else {
		t.aliases[alias] = s
	}
}

// Aliases lists the names of s.
func (t *Table) Aliases(s *Stream) []term.Atom {
	names := []term.Atom{UserInput, UserOutput, UserError}
	for alias := range t.aliases {
		names = append(names, alias)
	}
	slices.Sort(names[3:])
	return slices.DeleteFunc(names, func(alias term.Atom) bool { return t.Named(alias) != s })
}

// CloseStream closes s, and puts the standard streams wherever it was in use.
// A standard stream is only flushed.
func (t *Table) CloseStream(s *Stream) error {
	if t.Descriptor(s) >= 0 {
		return s.Flush()
	}
	if i, found := slices.BinarySearchFunc(t.open, s.id, func(s *Stream, id int) int { return s.id - id }); found {
		t.opening.Lock()
		t.open = slices.Delete(t.open, i, i+1)
		t.opening.Unlock()
	}
	for alias, named := range t.aliases {
		if named == s {
			delete(t.aliases, alias)
		}
	}
	for i, slot := range [...]**Stream{&t.UserIn, &t.UserOut, &t.UserErr} {
		if *slot == s {
			*slot = t.standard[i]
		}
	}
	if t.Protocol() == s {
		t.SetProtocol(nil)
	}
	if t.In == s {
		t.In = t.UserIn
	}
	if t.Out == s {
		t.Out = t.UserOut
	}
	s.sending.Lock()
	defer s.sending.Unlock()
	if s.timer != nil {
		s.timer.Stop()
	}
	err := s.sendLocked()
	if s.closer != nil {
		err = errors.Join(err, s.closer.Close())
	}
	s.closed, s.in, s.out, s.closer, s.buffer, s.storage = true, nil, nil, nil, nil, nil
	return err
}

// Discard closes s and drops what it has buffered.
func (t *Table) Discard(s *Stream) {
	s.sending.Lock()
	s.buffer = nil
	s.sending.Unlock()
	_ = t.CloseStream(s) // with nothing to send, nothing is lost
}

// Flush flushes every output stream, and any goroutine may call it.
// It returns a *WriteError rather than panicking with one.
func (t *Table) Flush() error {
	t.opening.Lock()
	defer t.opening.Unlock()
	var all error
	// Files come first, since a full pipe can hold up standard output for ever.
	for _, s := range slices.Backward(t.open) {
		err := s.send()
		if err != nil && s.FileName != "" {
			err = fileError{s.FileName, err}
		}
		if all == nil {
			all = err
		} else if err != nil {
			all = fmt.Errorf("%w; %w", all, err)
		}
	}
	return all
}

// fileError is a failure to write to a file that is found when no goal is there to raise it.
type fileError struct {
	name  string
	cause error
}

func (e fileError) Error() string { return fmt.Sprintf("cannot write %s: %v", e.name, reason(e.cause)) }

func (e fileError) Unwrap() error { return e.cause }

// Close flushes every stream, closes all but the standard ones, and removes the temporary files.
func (t *Table) Close() error {
	err := t.Flush()
	for _, s := range t.Streams() {
		if t.Descriptor(s) < 0 {
			err = errors.Join(err, t.CloseStream(s))
		}
	}
	if t.scratch != "" {
		err, t.scratch = errors.Join(err, os.RemoveAll(t.scratch)), ""
	}
	return err
}
