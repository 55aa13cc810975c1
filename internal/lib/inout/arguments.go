package inout

import (
	"errors"
	"io/fs"
	"strings"
	"syscall"
	"unicode/utf8"

	"chessprolog/internal/engine/machine"
	"chessprolog/internal/engine/stream"
	"chessprolog/internal/engine/term"
	"chessprolog/internal/lib/textual"
)

// mustStream expects an open stream or its alias.
func mustStream(m *machine.Machine, t term.Term) *stream.Stream {
	var s *stream.Stream
	switch t := term.Deref(t).(type) {
	case *term.Var:
		panic(term.InstantiationError())
	case *stream.Stream:
		s = t
	case term.Atom:
		s = streamNamed(m, t)
	default:
		panic(term.DomainError("stream_or_alias", t))
	}
	if s == nil || s.IsClosed() {
		panic(term.ExistenceError("stream", t))
	}
	return s
}

func streamNamed(m *machine.Machine, alias term.Atom) *stream.Stream {
	if s := m.Streams.Named(alias); s != nil {
		return s
	}
	switch alias.String() {
	case "current_input":
		return m.Streams.In
	case "current_output":
		return m.Streams.Out
	}
	return nil
}

// userAlias is the name that stands for the terminal, both to read and to write.
var userAlias = term.NewAtom("user")

// inputOf splits the arguments of a builtin that has n of them after an optional stream.
func inputOf(m *machine.Machine, args []term.Term, n int) (inputPort, []term.Term) {
	switch {
	case len(args) == n:
		return inputPort{m, m.Streams.In}, args
	case term.Is(args[0], userAlias):
		return inputPort{m, m.Streams.UserIn}, args[1:]
	}
	s := mustStream(m, args[0])
	if !s.IsInput() {
		panic(term.PermissionError("input", "stream", args[0]))
	}
	return inputPort{m, s}, args[1:]
}

// outputOf is inputOf for a builtin that writes.
func outputOf(m *machine.Machine, args []term.Term, n int) (outputPort, []term.Term) {
	switch {
	case len(args) == n:
		return outputPort{m, m.Streams.Out}, args
	case term.Is(args[0], userAlias):
		return outputPort{m, m.Streams.UserOut}, args[1:]
	}
	s := mustStream(m, args[0])
	if s.IsInput() {
		panic(term.PermissionError("output", "stream", args[0]))
	}
	return outputPort{m, s}, args[1:]
}

// checkIO raises the error of a failed action, which is read or write, on s.
func checkIO(action string, s *stream.Stream, err error) {
	if err != nil {
		panic(&term.Exception{Formal: term.Make("io_error", term.NewAtom(action), s), Message: systemMessage(err)})
	}
}

// fileError is the error of a failed action on a file.
func fileError(action, kind string, file term.Term, err error) *term.Exception {
	switch {
	case errors.Is(err, syscall.EMFILE), errors.Is(err, syscall.ENFILE):
		return term.ResourceError("max_files").Because("too many files are open: close each one after use")
	case errors.Is(err, fs.ErrNotExist), errors.Is(err, syscall.ENOTDIR), errors.Is(err, syscall.EISDIR):
		return term.ExistenceError(kind, file).Because(systemMessage(err))
	}
	return term.PermissionError(action, kind, file).Because(systemMessage(err))
}

// systemMessage words err as the C library does.
func systemMessage(err error) string {
	if errno, ok := errors.AsType[syscall.Errno](err); ok {
		text := errno.Error()
		return strings.ToUpper(text[:1]) + text[1:]
	}
	return err.Error()
}

// characterOf returns the character that a code, or a text of one character, stands for.
func characterOf(t term.Term) (rune, bool) {
	var text string
	switch t := term.Deref(t).(type) {
	case term.Int:
		return rune(t), 0 <= t && t <= utf8.MaxRune
	case term.Atom:
		text = t.String()
	case term.String:
		text = string(t)
	case *term.Struct:
		text, _ = textual.Spelled(t)
	}
	r, size := utf8.DecodeRuneInString(text)
	return r, size > 0 && size == len(text)
}

func mustCharacter(t term.Term) rune {
	r, ok := characterOf(t)
	if !ok {
		panic(term.TypeError("character", t))
	}
	return r
}

// ioOption is an item of an option list: name(Value), name=Value, or a bare name, which means name(true).
type ioOption struct {
	name         string
	value, whole term.Term
}

func ioOptions(list term.Term) []ioOption {
	var options []ioOption
	if d, isDict := term.AsDict(list); isDict {
		for _, entry := range d.Entries() {
			options = append(options, ioOptionOf(term.New(term.MustAtom(entry.Key), entry.Value)))
		}
		return options
	}
	for _, item := range term.MustList(list) {
		options = append(options, ioOptionOf(item))
	}
	return options
}

func ioOptionOf(t term.Term) ioOption {
	switch name, args, ok := term.Callable(t); {
	case ok && len(args) == 0:
		return ioOption{name.String(), term.True, t}
	case len(args) == 1:
		return ioOption{name.String(), term.Deref(args[0]), t}
	case len(args) == 2 && name == term.Equals:
		return ioOption{term.MustAtom(args[0]).String(), term.Deref(args[1]), t}
	}
	panic(term.TypeError("option", t))
}

func (o ioOption) isOn() bool {
	if value, ok := o.value.(term.Atom); ok {
		switch value.String() {
		case "true", "on":
			return true
		case "false", "off":
			return false
		}
	}
	panic(term.TypeError("bool", o.value))
}

// mustBeOneOf expects an atom among the allowed, and otherwise raises an error for that domain.
func mustBeOneOf[T ~string](t term.Term, domain string, allowed ...T) T {
	name := T(term.MustAtom(t).String())
	for _, value := range allowed {
		if value == name {
			return name
		}
	}
	panic(term.DomainError(domain, t))
}
