package inout

import (
	"slices"

	"chessprolog/internal/engine/machine"
	"chessprolog/internal/engine/stream"
	"chessprolog/internal/engine/term"
	"chessprolog/internal/text"
)

var characterIOBuiltins = []machine.Builtin{
	{
		Modes:   "nl is det",
		Traits:  machine.ISO | machine.Prints,
		Doc:     "Starts a new line.",
		Example: "write(e4), nl, write(e5), nl",
		Output:  "e4\ne5",
		Func:    putNewline,
	},
	{
		Modes:   "nl(+Stream) is det",
		Traits:  machine.ISO | machine.Prints,
		Doc:     "As nl/0, to Stream.",
		Example: "write(e4), nl(user_output)",
		Output:  "e4",
		Func:    putNewline,
	},
	{
		Modes:   "tab(+Count) is det",
		Traits:  machine.Prints,
		Doc:     "Writes that many spaces. Count may be an expression.",
		Example: "write(a), tab(1+2), write(b), nl",
		Output:  "a   b",
		Func:    putSpaces,
	},
	{
		Modes:   "tab(+Stream, +Count) is det",
		Traits:  machine.Prints,
		Doc:     "As tab/1, to Stream.",
		Example: "write(a), tab(user_output, 2), write(b), nl",
		Output:  "a  b",
		Func:    putSpaces,
	},
	{
		Modes:   "put_char(+Char) is det",
		Traits:  machine.ISO | machine.Prints,
		Doc:     "Writes one character.",
		Example: "put_char(k), nl",
		Output:  "k",
		Func:    putCharacter,
	},
	{
		Modes:   "put_char(+Stream, +Char) is det",
		Traits:  machine.ISO | machine.Prints,
		Doc:     "As put_char/1, to Stream.",
		Example: "put_char(user_output, k), nl",
		Output:  "k",
		Func:    putCharacter,
	},
	{
		Modes:   "put_code(+Code) is det",
		Traits:  machine.ISO | machine.Prints,
		Doc:     "Writes the character with that code.",
		Example: "put_code(9812), nl",
		Output:  "♔",
		Func:    putCharacter,
	},
	{
		Modes:   "put_code(+Stream, +Code) is det",
		Traits:  machine.ISO | machine.Prints,
		Doc:     "As put_code/1, to Stream.",
		Example: "put_code(user_output, 9812), nl",
		Output:  "♔",
		Func:    putCharacter,
	},
	{
		Modes:   "put(+Char) is det",
		Traits:  machine.Prints,
		Doc:     "Writes a character, given as itself or as its code.",
		Example: "put(107), nl",
		Output:  "k",
		Func:    putCharacter,
	},
	{
		Modes:   "put(+Stream, +Char) is det",
		Traits:  machine.Prints,
		Doc:     "As put/1, to Stream.",
		Example: "put(user_output, 107), nl",
		Output:  "k",
		Func:    putCharacter,
	},
	{
		Modes:   "put_byte(+Byte) is det",
		Traits:  machine.ISO,
		Doc:     "Writes one byte to a binary stream.",
		Example: "set_stream(user_output, type(binary)), put_byte(107), nl, set_stream(user_output, type(text))",
		Output:  "k",
		Func:    putByte,
	},
	{
		Modes:  "put_byte(+Stream, +Byte) is det",
		Traits: machine.ISO,
		Doc:    "As put_byte/1, to Stream.",
		Example: "tmp_file(data, _F), open(_F, write, _S, [type(binary)]), put_byte(_S, 255), close(_S), " +
			"size_file(_F, N)",
		Output: "N = 1",
		Func:   putByte,
	},
	{
		Modes:   "get_char(-Char) is semidet",
		Traits:  machine.ISO,
		Doc:     "Reads one character, or end_of_file.",
		Example: `open_string("e4", _S), see(_S), get_char(C), seen`,
		Output:  "C = e",
		Func:    getChar,
	},
	{
		Modes:   "get_char(+Stream, -Char) is semidet",
		Traits:  machine.ISO,
		Doc:     "As get_char/1, from Stream.",
		Example: `open_string("e4", _S), get_char(_S, C)`,
		Output:  "C = e",
		Func:    getChar,
	},
	{
		Modes:   "get_code(-Code) is semidet",
		Traits:  machine.ISO,
		Doc:     "Reads the code of one character, or -1 at the end.",
		Example: `open_string("e4", _S), see(_S), get_code(C), seen`,
		Output:  "C = 101",
		Func:    getCode,
	},
	{
		Modes:   "get_code(+Stream, -Code) is semidet",
		Traits:  machine.ISO,
		Doc:     "As get_code/1, from Stream.",
		Example: `open_string("e4", _S), get_code(_S, C)`,
		Output:  "C = 101",
		Func:    getCode,
	},
	{
		Modes:   "get0(-Code) is semidet",
		Doc:     "The old name of get_code/1.",
		Example: `open_string(" e4", _S), see(_S), get0(C), seen`,
		Output:  "C = 32",
		Func:    getCode,
	},
	{
		Modes:   "get0(+Stream, -Code) is semidet",
		Doc:     "As get0/1, from Stream.",
		Example: `open_string(" e4", _S), get0(_S, C)`,
		Output:  "C = 32",
		Func:    getCode,
	},
	{
		Modes:   "get(-Code) is semidet",
		Doc:     "Reads the code of the next character that is not blank.",
		Example: `open_string(" e4", _S), see(_S), get(C), seen`,
		Output:  "C = 101",
		Func:    getVisible,
	},
	{
		Modes:   "get(+Stream, -Code) is semidet",
		Doc:     "As get/1, from Stream.",
		Example: `open_string(" e4", _S), get(_S, C)`,
		Output:  "C = 101",
		Func:    getVisible,
	},
	{
		Modes:   "get_byte(-Byte) is semidet",
		Traits:  machine.ISO,
		Doc:     "Reads one byte from a binary stream, or -1 at the end.",
		Example: `open_string("e4", _S), see(_S), get_byte(B), seen`,
		Output:  "B = 101",
		Func:    getByte,
	},
	{
		Modes:   "get_byte(+Stream, -Byte) is semidet",
		Traits:  machine.ISO,
		Doc:     "As get_byte/1, from Stream.",
		Example: `open_string("e4", _S), get_byte(_S, B)`,
		Output:  "B = 101",
		Func:    getByte,
	},
	{
		Modes:   "peek_char(-Char) is semidet",
		Traits:  machine.ISO,
		Doc:     "As get_char/1, but leaves the character unread.",
		Example: `open_string("e4", _S), see(_S), peek_char(C), seen`,
		Output:  "C = e",
		Func:    peekChar,
	},
	{
		Modes:   "peek_char(+Stream, -Char) is semidet",
		Traits:  machine.ISO,
		Doc:     "As peek_char/1, from Stream.",
		Example: `open_string("e4", _S), peek_char(_S, C)`,
		Output:  "C = e",
		Func:    peekChar,
	},
	{
		Modes:   "peek_code(-Code) is semidet",
		Traits:  machine.ISO,
		Doc:     "As get_code/1, but leaves the character unread.",
		Example: `open_string("e4", _S), see(_S), peek_code(C), seen`,
		Output:  "C = 101",
		Func:    peekCode,
	},
	{
		Modes:   "peek_code(+Stream, -Code) is semidet",
		Traits:  machine.ISO,
		Doc:     "As peek_code/1, from Stream.",
		Example: `open_string("e4", _S), peek_code(_S, C)`,
		Output:  "C = 101",
		Func:    peekCode,
	},
	{
		Modes:   "peek_byte(-Byte) is semidet",
		Traits:  machine.ISO,
		Doc:     "As get_byte/1, but leaves the byte unread.",
		Example: `open_string("e4", _S), see(_S), peek_byte(B), seen`,
		Output:  "B = 101",
		Func:    peekByte,
	},
	{
		Modes:   "peek_byte(+Stream, -Byte) is semidet",
		Traits:  machine.ISO,
		Doc:     "As peek_byte/1, from Stream.",
		Example: `open_string("e4", _S), peek_byte(_S, B)`,
		Output:  "B = 101",
		Func:    peekByte,
	},
	{
		Modes:   "peek_string(+Stream, +Length, -String) is det",
		Doc:     "String is the next Length characters, which stay unread.",
		Example: `open_string("e2e4", _S), peek_string(_S, 2, From)`,
		Output:  `From = "e2"`,
		Func:    peekString,
	},
	{
		Modes:   "skip(+Char) is det",
		Doc:     "Reads up to and including Char.",
		Example: `open_string("1.e4", _S), see(_S), skip('.'), get_char(C), seen`,
		Output:  "C = e",
		Func:    skipPast,
	},
	{
		Modes:   "skip(+Stream, +Char) is det",
		Doc:     "As skip/1, from Stream.",
		Example: `open_string("1.e4", _S), skip(_S, '.'), get_char(_S, C)`,
		Output:  "C = e",
		Func:    skipPast,
	},
	{
		Modes:   "skip_line is det",
		Doc:     "Reads up to and including the end of the line.",
		Example: `open_string("e4\nd5", _S), see(_S), skip_line, get_char(C), seen`,
		Output:  "C = d",
		Func:    skipLine,
	},
	{
		Modes:   "skip_line(+Stream) is det",
		Doc:     "As skip_line/0, from Stream.",
		Example: `open_string("e4\nd5", _S), skip_line(_S), get_char(_S, C)`,
		Output:  "C = d",
		Func:    skipLine,
	},
	{
		Modes:   "get_single_char(-Code) is det",
		Doc:     "Reads one key of the terminal, without waiting for Enter.",
		Example: `open_string("y\n", _S), set_stream(_S, alias(user_input)), get_single_char(C), close(_S)`,
		Output:  "C = 121",
		Func:    getSingleChar,
	},
}

func putNewline(m *machine.Machine, args []term.Term) bool {
	out, _ := outputOf(m, args, 0)
	out.text("\n")
	return true
}

func putSpaces(m *machine.Machine, args []term.Term) bool {
	out, args := outputOf(m, args, 1)
	count := m.Arith.Eval(args[0])
	if !term.IsInteger(count) {
		panic(term.TypeError("integer_expression", args[0]))
	}
	repeatRune(out.text, ' ', term.MustInt(count))
	return true
}

func putCharacter(m *machine.Machine, args []term.Term) bool {
	out, args := outputOf(m, args, 1)
	out.text(string(mustCharacter(args[0])))
	return true
}

// checkBinary refuses bytes on a stream where they are not the same as characters.
func checkBinary(action string, s *stream.Stream) {
	if s.Encoding != text.Octet && s.Encoding != text.Latin1 && !s.InMemory() {
		panic(term.PermissionError(action, "text_stream", s).Because("open the stream with type(binary)"))
	}
}

func putByte(m *machine.Machine, args []term.Term) bool {
	out, args := outputOf(m, args, 1)
	b, ok := args[0].(term.Int)
	if !ok || b < 0 || b > 255 {
		panic(term.TypeError("byte", args[0]))
	}
	checkBinary("output", out.s)
	checkIO("write", out.s, out.s.WriteByte(byte(b)))
	return true
}

func charOrEnd(r rune) term.Atom {
	if r == endOfInput {
		return term.EndOfFile
	}
	return term.NewAtom(string(r))
}

func getChar(m *machine.Machine, args []term.Term) bool {
	in, args := inputOf(m, args, 1)
	return m.Unify(args[0], charOrEnd(in.next()))
}

func peekChar(m *machine.Machine, args []term.Term) bool {
	in, args := inputOf(m, args, 1)
	return m.Unify(args[0], charOrEnd(in.peek()))
}

func getCode(m *machine.Machine, args []term.Term) bool {
	in, args := inputOf(m, args, 1)
	return m.Unify(args[0], term.Int(in.next()))
}

func peekCode(m *machine.Machine, args []term.Term) bool {
	in, args := inputOf(m, args, 1)
	return m.Unify(args[0], term.Int(in.peek()))
}

func getVisible(m *machine.Machine, args []term.Term) bool {
	in, args := inputOf(m, args, 1)
	r := in.next()
	for r != endOfInput && r <= ' ' {
		r = in.next()
	}
	return m.Unify(args[0], term.Int(r))
}

func getByte(m *machine.Machine, args []term.Term) bool {
	return unifyByte(m, args, (*stream.Stream).ReadByte)
}

func peekByte(m *machine.Machine, args []term.Term) bool {
	return unifyByte(m, args, (*stream.Stream).PeekByte)
}

func unifyByte(m *machine.Machine, args []term.Term, fetch func(*stream.Stream) (byte, error)) bool {
	in, args := inputOf(m, args, 1)
	checkBinary("input", in.Stream)
	in.checkNotPast()
	b, err := fetch(in.Stream)
	return m.Unify(args[0], term.Int(in.codeOf(rune(b), err)))
}

func peekString(m *machine.Machine, args []term.Term) bool {
	in, args := inputOf(m, args, 2)
	length := term.MustNatural(args[0])
	m.Reserve(4 * length)
	runes, err := in.PeekRunes(length)
	checkIO("read", in.Stream, err)
	for _, r := range runes {
		in.checkCharacter(r, 0)
	}
	return m.Unify(args[1], term.String(runes))
}

func skipLine(m *machine.Machine, args []term.Term) bool {
	return skipPast(m, append(slices.Clip(args), term.Int('\n')))
}

func skipPast(m *machine.Machine, args []term.Term) bool {
	in, args := inputOf(m, args, 1)
	for wanted := mustCharacter(args[0]); ; {
		if r := in.next(); r == wanted || r == endOfInput {
			return true
		}
	}
}

// getSingleChar takes, when there is no terminal, the first visible character of a line, as SWI-Prolog does.
func getSingleChar(m *machine.Machine, args []term.Term) bool {
	in := inputPort{m, m.Streams.UserIn}
	if in.IsTerminal() {
		return m.Unify(args[0], term.Int(in.codeOf(m.Streams.ReadKey())))
	}
	key := in.next()
	for key == ' ' || key == '\t' {
		key = in.next()
	}
	for r := key; r != '\n' && r != endOfInput; {
		r = in.next()
	}
	return m.Unify(args[0], term.Int(key))
}
