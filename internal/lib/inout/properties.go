package inout

import (
	"io"
	"path/filepath"

	"chessprolog/internal/engine/machine"
	"chessprolog/internal/engine/stream"
	"chessprolog/internal/engine/term"
)

var streamPropertyBuiltins = []machine.Builtin{
	{
		Modes:  "stream_property(?Stream, ?Property) is nondet",
		Traits: machine.ISO,
		Doc: "Stream has Property: file_name, mode, input, output, alias, position, end_of_stream, eof_action, " +
			"reposition, type, file_no, buffer, encoding or tty.",
		Example: "stream_property(user_input, mode(M))",
		Output:  "M = read",
		Func:    streamProperty,
	},
	{
		Modes:   "at_end_of_stream is semidet",
		Traits:  machine.ISO,
		Doc:     "The current input has nothing more to read.",
		Example: `open_string("", _S), see(_S), at_end_of_stream, seen, writeln(empty)`,
		Output:  "empty",
		Func:    atEndOfStream,
	},
	{
		Modes:   "at_end_of_stream(+Stream) is semidet",
		Traits:  machine.ISO,
		Doc:     "Stream has nothing more to read.",
		Example: `open_string("k", _S), get_char(_S, C), at_end_of_stream(_S)`,
		Output:  "C = k",
		Func:    atEndOfStream,
	},
	{
		Modes:   "line_count(+Stream, -Line) is det",
		Doc:     "Stream is at that line, counted from 1.",
		Example: `open_string("a\nb", _S), skip(_S, b), line_count(_S, L)`,
		Output:  "L = 2",
		Func:    lineCount,
	},
	{
		Modes:   "line_position(+Stream, -Column) is det",
		Doc:     "Stream is at that column, counted from 0.",
		Example: "write(rook), line_position(user_output, _C), writeln(_C)",
		Output:  "rook4",
		Func:    linePosition,
	},
	{
		Modes:   "character_count(+Stream, -Count) is det",
		Doc:     "That many characters have passed through Stream.",
		Example: `open_string("♔♕", _S), get_char(_S, _), character_count(_S, N)`,
		Output:  "N = 1",
		Func:    characterCount,
	},
	{
		Modes:   "byte_count(+Stream, -Count) is det",
		Doc:     "That many bytes have passed through Stream.",
		Example: "open_null_stream(_S), write(_S, ♔), byte_count(_S, N)",
		Output:  "N = 3",
		Func:    byteCount,
	},
	{
		Modes:   "stream_position_data(?Field, +Position, -Value) is nondet",
		Doc:     "Value is the char_count, line_count, line_position or byte_count of Position.",
		Example: `open_string("", _S), stream_property(_S, position(_P)), stream_position_data(line_count, _P, L)`,
		Output:  "L = 1",
		Func:    streamPositionData,
	},
	{
		Modes:  "set_stream_position(+Stream, +Position) is det",
		Traits: machine.ISO,
		Doc:    "Returns a file to a position that stream_property/2 gave.",
		Example: "tmp_file(game, _F), open(_F, write, _S), stream_property(_S, position(_P)), write(_S, e4), " +
			"set_stream_position(_S, _P), write(_S, d), close(_S), read_file_to_string(_F, T, [])",
		Output: `T = "d4"`,
		Func:   setStreamPosition,
	},
	{
		Modes:   "seek(+Stream, +Offset, +Origin, -Byte) is det",
		Doc:     "Moves a file to Offset bytes from bof, current or eof.",
		Example: "tmp_file(game, _F), open(_F, write, _S), write(_S, rook), seek(_S, -1, eof, B), close(_S)",
		Output:  "B = 3",
		Func:    seekStream,
	},
}

func streamProperty(m *machine.Machine, args []term.Term) bool {
	streams := m.Streams.Streams()
	if !term.IsVar(args[0]) {
		streams = []*stream.Stream{mustStream(m, args[0])}
	}
	var matches [][2]term.Term
	for _, s := range streams {
		for _, property := range streamProperties(m, s) {
			if m.Store.CanUnify(args[1], property) {
				matches = append(matches, [2]term.Term{s, property})
			}
		}
	}
	return machine.OneOf(m, matches, func(match [2]term.Term) bool {
		return (!term.IsVar(args[0]) || m.Unify(args[0], match[0])) && m.Unify(args[1], match[1])
	})
}

func streamProperties(m *machine.Machine, s *stream.Stream) []term.Term {
	var all []term.Term
	add := func(name, value string) { all = append(all, term.Make(name, term.NewAtom(value))) }
	if s.FileName != "" {
		add("file_name", filepath.ToSlash(s.FileName))
	}
	add("mode", string(s.Mode))
	if s.IsInput() {
		all = append(all, term.Make("input"))
	} else {
		all = append(all, term.Make("output"))
	}
	for _, alias := range m.Streams.Aliases(s) {
		add("alias", alias.String())
	}
	all = append(all, term.Make("position", positionTerm(s.Place())))
	if s.IsInput() {
		add("end_of_stream", endOfStream(m, s))
	}
	add("eof_action", string(s.EOFAction))
	all = append(all, term.Make("reposition", term.Bool(s.CanSeek())))
	if s.Binary {
		add("type", "binary")
	} else {
		add("type", "text")
	}
	if n := m.Streams.Descriptor(s); n >= 0 {
		all = append(all, term.Make("file_no", term.Int(n)))
	}
	add("buffer", string(s.Buffering))
	add("encoding", string(s.Encoding))
	if s.IsTerminal() {
		add("tty", "true")
	}
	return all
}

// endOfStream never waits for standard input.
func endOfStream(m *machine.Machine, s *stream.Stream) string {
	if s.IsPastEnd() {
		return "past"
	}
	if m.Streams.Descriptor(s) < 0 && s.Place().Bytes > 0 {
		if _, err := s.PeekByte(); err == io.EOF {
			return "at"
		}
	}
	return "not"
}

func positionTerm(p stream.Place) term.Term {
	return term.Make("$stream_position", term.Int(p.Chars), term.Int(p.Lines+1), term.Int(p.Column), term.Int(p.Bytes))
}

func mustPosition(t term.Term) []term.Term {
	fields, ok := term.Match(t, term.NewAtom("$stream_position"), 4)
	if term.IsVar(t) {
		panic(term.InstantiationError())
	} else if !ok {
		panic(term.DomainError("stream_position", t))
	}
	return fields
}

func streamPositionData(m *machine.Machine, args []term.Term) bool {
	values := mustPosition(args[1])
	var matches []term.Term
	wanted := term.Pair(term.Minus, args[0], args[2])
	for i, field := range [...]string{"char_count", "line_count", "line_position", "byte_count"} {
		if pair := term.Pair(term.Minus, term.NewAtom(field), values[i]); m.Store.CanUnify(wanted, pair) {
			matches = append(matches, pair)
		}
	}
	return machine.OneOf(m, matches, func(pair term.Term) bool { return m.Unify(wanted, pair) })
}

func mustSeekable(m *machine.Machine, t term.Term) *stream.Stream {
	s := mustStream(m, t)
	if !s.CanSeek() {
		panic(term.PermissionError("reposition", "stream", t))
	}
	return s
}

func setStreamPosition(m *machine.Machine, args []term.Term) bool {
	s, fields := mustSeekable(m, args[0]), mustPosition(args[1])
	checkIO("seek", s, s.MoveTo(stream.Place{
		Chars: term.MustInt(fields[0]), Lines: term.MustInt(fields[1]) - 1,
		Column: term.MustInt(fields[2]), Bytes: term.MustInt(fields[3]),
	}))
	return true
}

func seekStream(m *machine.Machine, args []term.Term) bool {
	s, whence := mustSeekable(m, args[0]), io.SeekStart
	switch mustBeOneOf(args[2], "seek_method", "bof", "current", "eof") {
	case "current":
		whence = io.SeekCurrent
	case "eof":
		whence = io.SeekEnd
	}
	at, err := s.Seek(int64(term.MustInt(args[1])), whence)
	checkIO("seek", s, err)
	return m.Unify(args[3], term.Int(at))
}

func atEndOfStream(m *machine.Machine, args []term.Term) bool {
	in, _ := inputOf(m, args, 0)
	return in.IsPastEnd() || in.peek() == endOfInput
}

func lineCount(m *machine.Machine, args []term.Term) bool {
	return m.Unify(args[1], term.Int(mustStream(m, args[0]).Place().Lines+1))
}

func linePosition(m *machine.Machine, args []term.Term) bool {
	return m.Unify(args[1], term.Int(mustStream(m, args[0]).LinePosition()))
}

func characterCount(m *machine.Machine, args []term.Term) bool {
	return m.Unify(args[1], term.Int(mustStream(m, args[0]).Place().Chars))
}

func byteCount(m *machine.Machine, args []term.Term) bool {
	return m.Unify(args[1], term.Int(mustStream(m, args[0]).Place().Bytes))
}
