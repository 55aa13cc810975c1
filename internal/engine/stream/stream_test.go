package stream

import (
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/iotest"
	"time"

	"golang.org/x/text/encoding/unicode"
)

func readAll(s *Stream) string {
	var text strings.Builder
	for {
		peeked, _ := s.PeekRune()
		r, _, err := s.ReadRune()
		if err != nil || r != peeked {
			return text.String()
		}
		text.WriteRune(r)
	}
}

func recovered(f func()) (err error) {
	defer func() { err, _ = recover().(error) }()
	f()
	return nil
}

func TestEncodings(t *testing.T) {
	const text, want = "k('♔🨀').\r\né.\n", "k('♔🨀').\né.\n"
	utf16 := func(order unicode.Endianness) string {
		data, _ := unicode.UTF16(order, unicode.UseBOM).NewEncoder().String(text)
		return data
	}
	for _, c := range []struct {
		name, data, want string
	}{
		{"UTF-8", text, want},
		{"UTF-8 with a mark", "\ufeff" + text, want},
		{"UTF-16LE with a mark", utf16(unicode.LittleEndian), want},
		{"UTF-16BE with a mark", utf16(unicode.BigEndian), want},
		{"empty", "", ""},
	} {
		in := iotest.OneByteReader(strings.NewReader(c.data))
		if got := readAll(NewReader(in)); got != c.want {
			t.Errorf("%s: a stream gives %q", c.name, got)
		}
	}
}

func TestReadLine(t *testing.T) {
	long := strings.Repeat("♔", 3*bufferSize)
	s := NewReader(strings.NewReader("a\xe9\r\n\n" + long + "\nlast"))
	for _, want := range []string{"a\xe9", "", long, "last"} {
		if got, err := s.ReadLine(); got != want || err != nil {
			t.Errorf("got %.20q, %v; want %.20q", got, err, want)
		}
	}
	if _, err := s.ReadLine(); err != io.EOF {
		t.Errorf("at the end: %v", err)
	}
	if line, column := s.Position(); line != 4 || column != 5 {
		t.Errorf("at %d:%d", line, column)
	}
}

type readerFunc func([]byte) (int, error)

func (f readerFunc) Read(p []byte) (int, error) { return f(p) }

func TestOutputIsFlushedInOrder(t *testing.T) {
	var screen strings.Builder
	table := NewTable(readerFunc(func([]byte) (int, error) {
		screen.WriteString("<wait>")
		return 0, io.EOF
	}), &screen, &screen)
	table.UserOut.WriteString("one\n")
	if screen.Len() > 0 {
		t.Errorf("not buffered, or input read too soon: %q", screen.String())
	}
	table.UserErr.WriteString("two\n")
	table.UserOut.WriteString("♔\tx")
	if column := table.UserOut.Column(); column != 9 {
		t.Errorf("column %d", column)
	}
	table.UserIn.ReadRune()
	if got := screen.String(); got != "one\ntwo\n♔\tx<wait>" {
		t.Errorf("got %q", got)
	}
}

func TestInterruptedReadLosesNothing(t *testing.T) {
	ctx, cancel := context.WithCancelCause(t.Context())
	interrupt, resume, reads := errors.New("interrupt"), make(chan struct{}), 0
	table := NewTable(readerFunc(func(p []byte) (int, error) {
		if reads++; reads == 1 {
			return copy(p, "e2"), nil
		}
		cancel(interrupt)
		<-resume
		return copy(p, "e4\n"), nil
	}), nil, nil)
	table.Context = ctx
	if err := recovered(func() { table.UserIn.ReadLine() }); err != interrupt {
		t.Fatalf("got %v", err)
	}
	table.Context = t.Context()
	close(resume)
	if line, err := table.UserIn.ReadLine(); line != "e2e4" {
		t.Errorf("got %q, %v", line, err)
	}
}

func TestFailedWrites(t *testing.T) {
	reader, closed := io.Pipe()
	reader.Close()
	table := NewTable(nil, closed, nil)
	block := strings.Repeat("x", bufferSize)
	err := recovered(func() { table.UserOut.WriteString(block) })
	if _, ok := errors.AsType[*WriteError](err); !ok || !errors.Is(err, io.ErrClosedPipe) {
		t.Errorf("user_output: got %v", err)
	}
	table.UserOut.WriteString("x")
	if err := table.Flush(); !errors.Is(err, io.ErrClosedPipe) {
		t.Errorf("Table.Flush: got %v", err)
	}
	if _, err := NewWriter(closed).WriteString(block); err != io.ErrClosedPipe {
		t.Errorf("another stream: got %v", err)
	}
}

func TestFiles(t *testing.T) {
	table, name := NewTable(nil, nil, nil), filepath.Join(t.TempDir(), "game")
	for _, step := range []struct {
		mode       Mode
		text, want string
	}{{Write, "a long game", "a long game"}, {Write, "e4", "e4"}, {Append, " e5", "e4 e5"}, {Update, "d", "d4 e5"}} {
		s, err := table.Open(name, step.mode)
		if err != nil {
			t.Fatal(err)
		}
		table.Out = s
		table.SetAlias('g', s)
		s.WriteString(step.text)
		if err := table.Close(); err != nil || table.Out != table.UserOut || table.Named('g') != nil {
			t.Errorf("%s: the stream is still in use, or %v", step.mode, err)
		}
		if got, _ := os.ReadFile(name); string(got) != step.want {
			t.Errorf("%s: got %q", step.mode, got)
		}
	}
}

func TestCloseRemovesTemporaryFiles(t *testing.T) {
	table := NewTable(nil, nil, nil)
	name, _ := table.TempName("../game")
	if _, err := table.Open(name, Write); err != nil {
		t.Fatal(err)
	}
	table.Close()
	if _, err := os.Stat(filepath.Dir(name)); !os.IsNotExist(err) {
		t.Errorf("got %v", err)
	}
}

// TestConcurrentFlush is for the race detector too: the timer and another goroutine send while the program writes.
func TestConcurrentFlush(t *testing.T) {
	table, name := NewTable(nil, nil, nil), filepath.Join(t.TempDir(), "out")
	s, err := table.Open(name, Write)
	if err != nil {
		t.Fatal(err)
	}
	done := make(chan error)
	time.AfterFunc(flushAfter/2, func() { done <- table.Flush() })
	lines := 0
	for start := time.Now(); time.Since(start) < 3*flushAfter; lines++ {
		if _, err := s.WriteString("line\n"); err != nil {
			t.Fatal(err)
		}
	}
	if err := errors.Join(<-done, table.Close()); err != nil {
		t.Fatal(err)
	}
	if data, _ := os.ReadFile(name); string(data) != strings.Repeat("line\n", lines) {
		t.Errorf("the file has %d bytes of %d lines", len(data), lines)
	}
}
