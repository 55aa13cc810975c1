package prolog

import (
	"context"
	"errors"
	"io"
	"slices"
	"strings"

	"chessprolog/prolog/internal/debug"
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
	if stopped := p.m.Protect(ctx, func() {
		prompt := p.m.Streams.Prompt
		defer func() { p.m.Streams.Prompt = prompt }()
		p.m.Streams.Prompt = ""
		line, err = p.m.Streams.UserIn.ReadLine()
	}); stopped != nil {
		return "", stopped
	}
	return line, err
}
