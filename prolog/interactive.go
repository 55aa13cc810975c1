package prolog

import (
	"cmp"
	"context"
	"errors"
	"io"
	"slices"
	"strings"

	"chessprolog/prolog/internal/debug"
	"chessprolog/prolog/internal/manual"
	"chessprolog/prolog/internal/syntax"
)

// This file has what a top level needs beyond Query.

// Trace prints every port of later queries on Stderr, without stopping.
func (p *Interpreter) Trace() { debug.TracerOf(p.m).TraceAll() }

// DebugMode returns "trace" or "debug" while the debugger is on, and otherwise "".
func (p *Interpreter) DebugMode() string { return string(debug.TracerOf(p.m).Mode()) }

// Complete lists the names of the predicates that start with prefix, in order.
func (p *Interpreter) Complete(prefix string) []string {
	var names []string
	for _, proc := range slices.Concat(p.m.User.Procs(), p.m.LibraryProcs()) {
		if name := proc.Name.String(); strings.HasPrefix(name, prefix) && !strings.HasPrefix(name, "$") {
			names = append(names, name)
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// SplitQuery splits text after its first full stop. If more must be typed first, query is empty,
// and so is rest if text holds only blanks and comments.
func (p *Interpreter) SplitQuery(text string) (query, rest string) {
	src := syntax.TextSource(text)
	_, err := p.m.Syntax.Read(src, &p.m.Store)
	var fault *syntax.Error
	switch {
	case err == io.EOF:
		return "", ""
	case errors.As(err, &fault) && fault.Incomplete && !strings.HasSuffix(strings.TrimSpace(text), "."):
		return "", text
	}
	unread := 0
	for _, size, err := src.ReadRune(); err == nil; _, size, err = src.ReadRune() {
		unread += size
	}
	return text[:len(text)-unread], text[len(text)-unread:]
}

// ReadLine reads a line from Stdin through the buffer that read/1 uses, without its ending.
func (p *Interpreter) ReadLine(ctx context.Context) (line string, err error) {
	stopped := p.m.Protect(ctx, func() { line, err = p.m.Streams.UserIn.ReadLine() })
	return line, cmp.Or(stopped, err)
}

// ReadKey reads one character from Stdin. On a terminal it does not wait for Enter, and shows nothing.
func (p *Interpreter) ReadKey(ctx context.Context) (key rune, err error) {
	stopped := p.m.Protect(ctx, func() { key, err = p.m.Streams.ReadKey() })
	return key, cmp.Or(stopped, err)
}

// ResetStreams makes the standard streams current again, in case a query was stopped between tell/1 and told/0.
func (p *Interpreter) ResetStreams() {
	streams := p.m.Streams
	streams.In, streams.Out = streams.UserIn, streams.UserOut
}

// Entry is what the manual says of a predicate: its Section, its Modes, its
// meaning in Doc, and an Example with its Output.
type Entry = manual.Entry

// Manual lists the declarations of every installed predicate, in the order of their libraries.
func (p *Interpreter) Manual() []Entry { return manual.Entries(p.m) }
