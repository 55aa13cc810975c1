package inout

import (
	"slices"

	"chessprolog/internal/engine/machine"
	"chessprolog/internal/engine/stream"
	"chessprolog/internal/engine/term"
	"chessprolog/internal/lib/textual"
	"chessprolog/internal/text"
)

var streamBuiltins = []machine.Builtin{
	{
		Modes:  "open(+File, +Mode, -Stream) is det",
		Traits: machine.ISO,
		Doc:    "Opens File to read, write, append or update.",
		Example: "tmp_file(game, _F), open(_F, write, _O), write(_O, 'e4.'), close(_O), " +
			"open(_F, read, _I), read(_I, Move), close(_I)",
		Output: "Move = e4",
		Func:   openStream,
	},
	{
		Modes:  "open(+File, +Mode, -Stream, +Options) is det",
		Traits: machine.ISO,
		Doc:    "As open/3, with the options alias, type, encoding, bom, buffer and eof_action.",
		Example: "tmp_file(game, _F), open(_F, write, _, [alias(log)]), write(log, e4), close(log), " +
			"size_file(_F, Bytes)",
		Output: "Bytes = 2",
		Func:   openStream,
	},
	{
		Modes:   "open_string(+Text, -Stream) is det",
		Doc:     "Opens a stream that reads Text.",
		Example: `open_string("e4. e5.", _S), read(_S, Move)`,
		Output:  "Move = e4",
		Func:    openString,
	},
	{
		Modes:   "open_null_stream(-Stream) is det",
		Doc:     "Opens a stream that throws its output away.",
		Example: "open_null_stream(_S), write(_S, rook), character_count(_S, N)",
		Output:  "N = 4",
		Func:    openNullStream,
	},
	{
		Modes:   "close(+Stream) is det",
		Traits:  machine.ISO,
		Doc:     "Sends what is buffered, and closes Stream.",
		Example: `open_string("", _S), close(_S), \+ is_stream(_S), writeln(closed)`,
		Output:  "closed",
		Func:    closeStream,
	},
	{
		Modes:   "close(+Stream, +Options) is det",
		Traits:  machine.ISO,
		Doc:     "As close/1; with force(true), a failure to write is ignored.",
		Example: `open_string("", _S), close(_S, [force(true)]), writeln(closed)`,
		Output:  "closed",
		Func:    closeStream,
	},
	{
		Modes:   "is_stream(@Term) is semidet",
		Doc:     "Term is an open stream or its alias.",
		Example: "is_stream(user_error), writeln(yes)",
		Output:  "yes",
		Func:    isStream,
	},
	{
		Modes:   "current_input(?Stream) is semidet",
		Traits:  machine.ISO,
		Doc:     "Stream is what read/1 and get_char/1 read.",
		Example: "current_input(_S), stream_property(_S, alias(A))",
		Output:  "A = user_input",
		Func:    currentInput,
	},
	{
		Modes:   "current_output(?Stream) is semidet",
		Traits:  machine.ISO,
		Doc:     "Stream is where write/1 and nl/0 write.",
		Example: "current_output(_S), writeln(_S, check)",
		Output:  "check",
		Func:    currentOutput,
	},
	{
		Modes:   "set_input(+Stream) is det",
		Traits:  machine.ISO,
		Doc:     "Makes Stream the current input.",
		Example: `open_string("e4.", _S), set_input(_S), read(Move), close(_S)`,
		Output:  "Move = e4",
		Func:    setInput,
	},
	{
		Modes:   "set_output(+Stream) is det",
		Traits:  machine.ISO,
		Doc:     "Makes Stream the current output.",
		Example: "open_null_stream(_S), set_output(_S), writeln(lost), close(_S), writeln(seen)",
		Output:  "seen",
		Func:    setOutput,
	},
	{
		Modes:   "flush_output is det",
		Traits:  machine.ISO | machine.Prints,
		Doc:     "Sends what is buffered for the current output.",
		Example: "writeln('Thinking...'), flush_output",
		Output:  "Thinking...",
		Func:    flushOutput,
	},
	{
		Modes:   "flush_output(+Stream) is det",
		Traits:  machine.ISO | machine.Prints,
		Doc:     "Sends what is buffered for Stream.",
		Example: "writeln('Thinking...'), flush_output(user_output)",
		Output:  "Thinking...",
		Func:    flushOutput,
	},
	{
		Modes:   "ttyflush is det",
		Traits:  machine.Prints,
		Doc:     "Sends what is buffered for user_output.",
		Example: "writeln('Thinking...'), ttyflush",
		Output:  "Thinking...",
		Func:    flushTerminal,
	},
	{
		Modes:   "set_stream(+Stream, +Attribute) is det",
		Doc:     "Changes the alias, buffer, encoding, eof_action, type or line_position of Stream.",
		Example: "set_stream(user_output, alias(screen)), writeln(screen, mate)",
		Output:  "mate",
		Func:    setStream,
	},
	{
		Modes:   "prompt(-Old, +New) is det",
		Doc:     "Changes what is shown before reading from a terminal.",
		Example: "prompt(Old, '> ')",
		Output:  "Old = '|: '",
		Func:    changePrompt,
	},
	{
		Modes:   "prompt1(+Text) is det",
		Doc:     "Sets the prompt for the next line only.",
		Example: "prompt1('Your move: '), prompt(Later, Later)",
		Output:  "Later = '|: '",
		Func:    promptOnce,
	},
	{
		Modes:   "see(+File) is det",
		Doc:     "Makes File, or a stream, the current input. The terminal is user.",
		Example: "tmp_file(game, _F), tell(_F), write('e4.'), told, see(_F), read(Move), seen",
		Output:  "Move = e4",
		Func:    see,
	},
	{
		Modes:   "seeing(?Stream) is semidet",
		Doc:     "Stream is the current input, or user.",
		Example: "seeing(S)",
		Output:  "S = user",
		Func:    seeing,
	},
	{
		Modes:   "seen is det",
		Doc:     "Closes the current input, and returns to the one before see/1.",
		Example: `open_string("", _S), see(_S), seen, seeing(S)`,
		Output:  "S = user",
		Func:    seen,
	},
	{
		Modes:   "tell(+File) is det",
		Doc:     "Makes File, or a stream, the current output. The terminal is user.",
		Example: "tmp_file(game, _F), tell(_F), write(e4), told, size_file(_F, Bytes)",
		Output:  "Bytes = 2",
		Func:    tell,
	},
	{
		Modes:   "append(+File) is det",
		Doc:     "As tell/1, but adds to the end of File.",
		Example: "tmp_file(game, _F), tell(_F), write(e4), told, append(_F), write(e5), told, size_file(_F, Bytes)",
		Output:  "Bytes = 4",
		Func:    tellAtEnd,
	},
	{
		Modes:   "telling(?Stream) is semidet",
		Doc:     "Stream is the current output, or user.",
		Example: "telling(S)",
		Output:  "S = user",
		Func:    telling,
	},
	{
		Modes:   "told is det",
		Doc:     "Closes the current output, and returns to the one before tell/1.",
		Example: "open_null_stream(_S), tell(_S), told, telling(S)",
		Output:  "S = user",
		Func:    told,
	},
}

// openFile opens a file, if the sandbox allows, and applies the options of open/4.
func openFile(m *machine.Machine, file term.Term, mode stream.Mode, options []ioOption) *stream.Stream {
	name := textual.MustStrict(file)
	open := m.Streams.Open
	if written := scratchOf(m); written.has(name, mode) {
		open = func(name string, mode stream.Mode) (*stream.Stream, error) { return written.open(m, name, mode) }
	} else if path, ok := m.Readable(name); ok && mode == stream.Read {
		name = path
	} else {
		m.CheckAccess("open", "source_sink", file)
	}
	// The options are tried on a spare stream first, so that a bad one does not empty the file.
	for _, option := range options {
		if option.name != "alias" {
			configureStream(m, stream.NewText(""), option)
		} else if m.Streams.Named(term.MustAtom(option.value)) != nil {
			panic(term.PermissionError("open", "source_sink", option.whole))
		}
	}
	s, err := open(name, mode)
	if err != nil {
		panic(fileError("open", "source_sink", file, err))
	}
	for _, option := range options {
		configureStream(m, s, option)
	}
	if i := slices.IndexFunc(options, func(o ioOption) bool { return o.name == "bom" }); i >= 0 {
		s.DetectEncoding = options[i].isOn()
		if s.DetectEncoding && mode == stream.Write {
			outputPort{m, s}.text("\ufeff")
			s.SetColumn(0)
		}
	}
	return s
}

// configureStream applies an option, and reports whether it knows the name.
func configureStream(m *machine.Machine, s *stream.Stream, option ioOption) bool {
	switch option.name {
	case "alias":
		m.Streams.SetAlias(term.MustAtom(option.value), s)
	case "type":
		kind := term.MustAtom(option.value).String()
		if kind != "text" && kind != "binary" {
			panic(term.DomainError("stream_option", option.whole))
		}
		s.Binary = kind == "binary"
		if s.Binary {
			s.Encoding, s.DetectEncoding = text.Octet, false
		} else if s.Encoding == text.Octet {
			s.Encoding = text.UTF8
		}
	case "encoding":
		s.Encoding = MustEncoding(option.value)
		s.DetectEncoding = s.DetectEncoding && s.Encoding != text.Octet
	case "buffer":
		s.Buffering = mustBeOneOf(option.value, "buffer", stream.Full, stream.Line, stream.Unbuffered)
	case "eof_action":
		s.EOFAction = mustBeOneOf(option.value, "eof_action", stream.EOFCode, stream.EOFError, stream.EOFReset)
	case "line_position":
		s.SetColumn(term.MustNatural(option.value))
	default:
		return false
	}
	return true
}

// MustEncoding expects the name of an encoding.
func MustEncoding(t term.Term) text.Encoding {
	encoding, ok := text.EncodingNamed(term.MustAtom(t).String())
	if !ok {
		panic(term.DomainError("encoding", t).
			Because("use utf8, iso_latin_1, ascii, octet, utf16le or utf16be; save a file in any other as UTF-8"))
	}
	return encoding
}

func openStream(m *machine.Machine, args []term.Term) bool {
	mode := mustBeOneOf(args[1], "io_mode", stream.Read, stream.Write, stream.Append, stream.Update)
	if !term.IsVar(args[2]) {
		panic(term.UninstantiationError(args[2]))
	}
	var options []ioOption
	if len(args) == 4 {
		options = ioOptions(args[3])
	}
	return m.Unify(args[2], openFile(m, args[0], mode, options))
}

func openString(m *machine.Machine, args []term.Term) bool {
	return m.Unify(args[1], m.Streams.Add(stream.NewText(textual.MustStrict(args[0]))))
}

func openNullStream(m *machine.Machine, args []term.Term) bool {
	return m.Unify(args[0], m.Streams.Add(stream.NewWriter(nil)))
}

func closeStream(m *machine.Machine, args []term.Term) bool {
	s := mustStream(m, args[0])
	force := len(args) == 2 &&
		slices.ContainsFunc(ioOptions(args[1]), func(o ioOption) bool { return o.name == "force" && o.isOn() })
	if err := m.Streams.CloseStream(s); !force {
		checkIO("write", s, err)
	}
	return true
}

func isStream(m *machine.Machine, args []term.Term) bool {
	switch t := args[0].(type) {
	case *stream.Stream:
		return !t.IsClosed()
	case term.Atom:
		return streamNamed(m, t) != nil
	}
	return false
}

// unifyStream unifies t with s, where t may be an alias.
func unifyStream(m *machine.Machine, t term.Term, s *stream.Stream) bool {
	if term.IsVar(t) {
		return m.Unify(t, s)
	}
	return mustStream(m, t) == s
}

func currentInput(m *machine.Machine, args []term.Term) bool {
	return unifyStream(m, args[0], m.Streams.In)
}

func currentOutput(m *machine.Machine, args []term.Term) bool {
	return unifyStream(m, args[0], m.Streams.Out)
}

func setInput(m *machine.Machine, args []term.Term) bool {
	in, _ := inputOf(m, args, 0)
	m.Streams.In = in.Stream
	return true
}

func setOutput(m *machine.Machine, args []term.Term) bool {
	out, _ := outputOf(m, args, 0)
	m.Streams.Out = out.s
	return true
}

func flushOutput(m *machine.Machine, args []term.Term) bool {
	out, _ := outputOf(m, args, 0)
	checkIO("write", out.s, out.s.Flush())
	return true
}

func flushTerminal(m *machine.Machine, _ []term.Term) bool {
	checkIO("write", m.Streams.UserOut, m.Streams.UserOut.Flush())
	return true
}

func setStream(m *machine.Machine, args []term.Term) bool {
	if !configureStream(m, mustStream(m, args[0]), ioOptionOf(args[1])) {
		panic(term.DomainError("stream_attribute", args[1]))
	}
	return true
}

func changePrompt(m *machine.Machine, args []term.Term) bool {
	if !m.Unify(args[0], term.NewAtom(m.Streams.Prompt)) {
		return false
	}
	m.Streams.Prompt = textual.MustStrict(term.Deref(args[1]))
	return true
}

func promptOnce(m *machine.Machine, args []term.Term) bool {
	m.Streams.NextPrompt = textual.MustStrict(args[0])
	return true
}
