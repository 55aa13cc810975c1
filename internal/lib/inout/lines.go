package inout

import (
	"strings"

	"chessprolog/internal/engine/machine"
	"chessprolog/internal/engine/stream"
	"chessprolog/internal/engine/syntax"
	"chessprolog/internal/engine/term"
	"chessprolog/internal/lib/textual"
)

var lineBuiltins = []machine.Builtin{
	{
		Modes:   "read_line_to_string(+Stream, -String) is det",
		Doc:     "Reads a line without its ending, or end_of_file.",
		Example: `open_string("e4 e5\nNf3", _S), read_line_to_string(_S, L)`,
		Output:  `L = "e4 e5"`,
		Func:    readLineToString,
	},
	{
		Modes:   "read_line_to_codes(+Stream, -Codes) is det",
		Doc:     "Reads the codes of a line without its ending, or end_of_file.",
		Example: `open_string("e4\ne5", _S), read_line_to_codes(_S, L)`,
		Output:  "L = [101,52]",
		Func:    readLineToCodes,
	},
	{
		Modes:   "read_line_to_codes(+Stream, -Codes, ?Tail) is det",
		Doc:     "Reads the codes of a line with its newline, followed by Tail, which is [] at the end.",
		Example: `open_string("e4\ne5", _S), read_line_to_codes(_S, L, [])`,
		Output:  "L = [101,52,10]",
		Func:    readLineWithTail,
	},
	{
		Modes:   "read_string(+Stream, ?Length, -String) is det",
		Doc:     "Reads Length characters, or all that are left.",
		Example: `open_string("e2e4", _S), read_string(_S, 2, From)`,
		Output:  `From = "e2"`,
		Func:    readStringOfLength,
	},
	{
		Modes:   "read_string(+Stream, +Separators, +Padding, -End, -String) is det",
		Doc:     "Reads up to one of Separators, whose code is End, and strips Padding.",
		Example: `open_string(" e4 , e5", _S), read_string(_S, ",", " ", End, Move)`,
		Output:  `End = 44, Move = "e4"`,
		Func:    readField,
	},
	{
		Modes:   "read_stream_to_codes(+Stream, -Codes) is det",
		Doc:     "Reads all that is left.",
		Example: `open_string("e4", _S), read_stream_to_codes(_S, L)`,
		Output:  "L = [101,52]",
		Func:    readStreamToCodes,
	},
	{
		Modes:   "read_stream_to_codes(+Stream, -Codes, ?Tail) is det",
		Doc:     "As read_stream_to_codes/2, with Tail as the end of the list.",
		Example: `open_string("e", _S), read_stream_to_codes(_S, L, [52])`,
		Output:  "L = [101,52]",
		Func:    readStreamToCodes,
	},
	{
		Modes:   "read_file_to_string(+File, -String, +Options) is det",
		Doc:     "Reads a whole file. The options are those of open/4.",
		Example: "tmp_file(game, _F), tell(_F), write(e4), told, read_file_to_string(_F, S, [])",
		Output:  `S = "e4"`,
		Func:    readFileToString,
	},
	{
		Modes:   "read_file_to_codes(+File, -Codes, +Options) is det",
		Doc:     "As read_file_to_string/3, giving codes.",
		Example: "tmp_file(game, _F), tell(_F), write(e4), told, read_file_to_codes(_F, L, [])",
		Output:  "L = [101,52]",
		Func:    readFileToCodes,
	},
	{
		Modes:   "read_file_to_terms(+File, -Terms, +Options) is det",
		Doc:     "Reads every term of a file.",
		Example: "tmp_file(game, _F), tell(_F), write('e4. e5.'), told, read_file_to_terms(_F, L, [])",
		Output:  "L = [e4,e5]",
		Func:    readFileToTerms,
	},
	{
		Modes:   "readln(-Words) is det",
		Doc:     "Reads a line as a list of words, numbers and punctuation.",
		Example: `open_string("Rook to 4!", _S), see(_S), readln(L), seen`,
		Output:  "L = ['Rook',to,4,!]",
		Func:    readWords,
	},
}

func readLineAs(m *machine.Machine, args []term.Term, kind syntax.Quotes) bool {
	in, args := inputOf(m, args, 1)
	line, end := in.until("\n")
	if line == "" && end == endOfInput {
		return m.Unify(args[0], term.EndOfFile)
	}
	return m.Unify(args[0], spellAs(m, kind, strings.Trim(line, "\r"), term.Nil))
}

func readLineToString(m *machine.Machine, args []term.Term) bool {
	return readLineAs(m, args, syntax.AsString)
}

func readLineToCodes(m *machine.Machine, args []term.Term) bool {
	return readLineAs(m, args, syntax.AsCodes)
}

func readLineWithTail(m *machine.Machine, args []term.Term) bool {
	in, args := inputOf(m, args, 2)
	line, end := in.until("\n")
	if end != endOfInput {
		line += "\n"
	} else if !m.Unify(args[1], term.Nil) {
		return false
	}
	return m.Unify(args[0], spellAs(m, syntax.AsCodes, line, args[1]))
}

func readStringOfLength(m *machine.Machine, args []term.Term) bool {
	in, args := inputOf(m, args, 2)
	limit := -1
	if !term.IsVar(args[0]) {
		limit = term.MustNatural(args[0])
	}
	sink, count := textSink{m: m}, 0
	for ; count != limit; count++ {
		r := in.next()
		if r == endOfInput {
			break
		}
		sink.add(r)
	}
	return (limit >= 0 || m.Unify(args[0], term.Int(count))) && m.Unify(args[1], term.String(sink.text.String()))
}

func readField(m *machine.Machine, args []term.Term) bool {
	in, args := inputOf(m, args, 4)
	separators, padding := textual.MustStrict(args[0]), textual.MustStrict(args[1])
	for r := in.peek(); r != endOfInput && strings.ContainsRune(padding, r); r = in.peek() {
		in.next()
	}
	text, end := in.until(separators)
	return m.Unify(args[2], term.Int(end)) && m.Unify(args[3], term.String(strings.TrimRight(text, padding)))
}

func readStreamToCodes(m *machine.Machine, args []term.Term) bool {
	in, args := inputOf(m, args, len(args)-1)
	var tail term.Term = term.Nil
	if len(args) == 2 {
		tail = args[1]
	}
	text, _ := in.until("")
	return m.Unify(args[0], spellAs(m, syntax.AsCodes, text, tail))
}

// readWholeFile unifies args[1] with what read makes of the file args[0], given the options args[2].
func readWholeFile(m *machine.Machine, args []term.Term, read func(in inputPort, tail term.Term) term.Term) bool {
	options := ioOptions(args[2])
	s := openFile(m, args[0], stream.Read, options)
	defer m.Streams.Discard(s)
	var tail term.Term = term.Nil
	for _, option := range options {
		if option.name == "tail" {
			tail = option.value
		}
	}
	return m.Unify(args[1], read(inputPort{m, s}, tail))
}

func readFileToString(m *machine.Machine, args []term.Term) bool {
	return readWholeFile(m, args, func(in inputPort, _ term.Term) term.Term {
		text, _ := in.until("")
		return term.String(text)
	})
}

func readFileToCodes(m *machine.Machine, args []term.Term) bool {
	return readWholeFile(m, args, func(in inputPort, tail term.Term) term.Term {
		text, _ := in.until("")
		return spellAs(m, syntax.AsCodes, text, tail)
	})
}

func readFileToTerms(m *machine.Machine, args []term.Term) bool {
	return readWholeFile(m, args, func(in inputPort, tail term.Term) term.Term {
		var terms []term.Term
		for {
			t := m.NewVar()
			readFrom(in, t, nil)
			if term.Is(t, term.EndOfFile) {
				return term.PartialList(terms, tail)
			}
			terms = append(terms, t)
		}
	})
}

func readWords(m *machine.Machine, args []term.Term) bool {
	line, _ := inputPort{m, m.Streams.In}.until("\n")
	m.Reserve(machine.CellBytes * len(line))
	var words []term.Term
	for rest := []rune(line); len(rest) > 0; {
		size := wordLength(rest)
		switch word := string(rest[:size]); {
		case rest[0] <= ' ':
		case '0' <= rest[0] && rest[0] <= '9', rest[0] == '.' && size > 1:
			number, ok := syntax.ParseNumber("0" + word)
			if !ok {
				panic(term.SyntaxError("illegal_number"))
			}
			words = append(words, number)
		default:
			words = append(words, term.NewAtom(word))
		}
		rest = rest[size:]
	}
	return m.Unify(args[0], term.List(words...))
}

// wordLength measures the number, the word or the lone character that text starts with.
func wordLength(text []rune) int {
	digitAt := func(i int) bool { return i < len(text) && '0' <= text[i] && text[i] <= '9' }
	n := 0
	for digitAt(n) {
		n++
	}
	if digitAt(n+1) && text[n] == '.' {
		for n++; digitAt(n); n++ {
		}
	}
	if n > 0 {
		return n
	}
	for n < len(text) && syntax.IsAlphanumeric(text[n]) {
		n++
	}
	return max(n, 1)
}
