package host

import (
	"cmp"
	"context"
	"errors"
	"io"
	"slices"
	"strings"

	"chessprolog/internal/engine/machine"
	"chessprolog/internal/engine/syntax"
	"chessprolog/internal/engine/term"
	"chessprolog/internal/explain/trace"
	"chessprolog/internal/lib/manual"
)

// This file has what a top level needs beyond Query.

// Trace prints every port of later queries on Stderr, without stopping.
func (p *Interpreter) Trace() { trace.TracerOf(p.m).TraceAll() }

// DebugMode returns "trace" or "debug" while the debugger is on, and otherwise "".
func (p *Interpreter) DebugMode() string { return string(trace.TracerOf(p.m).Mode()) }

// Complete lists the names that start with prefix, in order: the predicates that a query can call, and the user's
// modules, each with its colon. After Module: it lists the predicates of that module, with the module in front.
func (p *Interpreter) Complete(prefix string) []string {
	var names []string
	add := func(name string) {
		if strings.HasPrefix(name, prefix) {
			names = append(names, name)
		}
	}
	for _, proc := range p.callable(prefix) {
		if name := proc.Name.String(); !strings.HasPrefix(name, "$") {
			add(prefix[:strings.IndexByte(prefix, ':')+1] + name)
		}
	}
	for _, module := range p.m.Modules() {
		if module.File != "" && module != p.m.User {
			add(module.String() + ":")
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// callable lists the predicates that a goal which starts with prefix could mean.
func (p *Interpreter) callable(prefix string) []*machine.Proc {
	name, _, qualified := strings.Cut(prefix, ":")
	if !qualified {
		procs := slices.Concat(p.m.User.Names(nil), p.m.LibraryProcs())
		for _, lib := range p.m.Libraries { // Names leaves out what is imported from a library
			if lib.Module == "" {
				continue
			}
			for _, proc := range p.m.LibraryModule(lib.Module).Exports {
				if p.m.User.Lookup(proc.Name, proc.Arity).Imported() {
					procs = append(procs, proc)
				}
			}
		}
		return procs
	}
	if module := p.m.FindModule(term.NewAtom(name)); module != nil && len(module.Names(nil)) > 0 {
		return module.Names(nil)
	}
	if library := p.m.LibraryModule(name); library != nil {
		return library.Exports
	}
	if machine.IsStandardLibrary(name) {
		return p.m.LibraryProcs()
	}
	return nil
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
// meaning in Doc, and an Example with its Output. If Module is set, it needs use_module(library(Module)).
type Entry = manual.Entry

// Manual lists the declarations of every installed predicate, in the order of their libraries.
func (p *Interpreter) Manual() []Entry { return manual.Entries(p.m) }
