package inout

import (
	"fmt"
	"io"

	"chessprolog/internal/engine/machine"
	"chessprolog/internal/engine/syntax"
	"chessprolog/internal/engine/term"
	"chessprolog/internal/lib/textual"
)

var termReadingBuiltins = []machine.Builtin{
	{
		Modes:   "read(-Term) is semidet",
		Traits:  machine.ISO,
		Doc:     "Reads a term that ends in a full stop, or end_of_file.",
		Example: `open_string("e2-e4.", _S), see(_S), read(Move), seen`,
		Output:  "Move = e2-e4",
		Func:    readPlainTerm,
	},
	{
		Modes:   "read(+Stream, -Term) is semidet",
		Traits:  machine.ISO,
		Doc:     "As read/1, from Stream.",
		Example: `open_string("e2-e4.", _S), read(_S, Move)`,
		Output:  "Move = e2-e4",
		Func:    readPlainTerm,
	},
	{
		Modes:  "read_term(-Term, +Options) is semidet",
		Traits: machine.ISO,
		Doc: "As read/1, with the options variable_names, variables, singletons, " +
			"term_position, double_quotes and syntax_errors.",
		Example: `open_string("\"ab\".", _S), see(_S), read_term(T, [double_quotes(chars)]), seen`,
		Output:  "T = [a,b]",
		Func:    readTermWithOptions,
	},
	{
		Modes:   "read_term(+Stream, -Term, +Options) is semidet",
		Traits:  machine.ISO,
		Doc:     "As read_term/2, from Stream.",
		Example: `open_string("at(Square).", _S), read_term(_S, at(e4), [variable_names(Names)])`,
		Output:  "Names = ['Square'=e4]",
		Func:    readTermWithOptions,
	},
	{
		Modes:   "term_to_atom(?Term, ?Atom) is semidet",
		Traits:  machine.NoEffects,
		Doc:     "Atom is Term as writeq/1 writes it. If Atom is given, it is read.",
		Example: "term_to_atom(T, 'at(wk, e1)')",
		Output:  "T = at(wk,e1)",
		Func:    termToAtom,
	},
	{
		Modes:   "term_string(?Term, ?String) is semidet",
		Traits:  machine.NoEffects,
		Doc:     "As term_to_atom/2, with a string.",
		Example: "term_string(at('K', e1), S)",
		Output:  `S = "at('K',e1)"`,
		Func:    termToString,
	},
	{
		Modes:   "term_string(?Term, ?String, +Options) is semidet",
		Traits:  machine.NoEffects,
		Doc:     "As term_string/2, with the options of read_term/2 or write_term/2.",
		Example: "term_string([a,b], S, [spacing(next_argument)])",
		Output:  `S = "[a, b]"`,
		Func:    termToString,
	},
	{
		Modes:   "atom_to_term(+Atom, -Term, -Names) is semidet",
		Traits:  machine.NoEffects,
		Doc:     "Reads Atom as a term, with Name=Variable for each of its variables.",
		Example: "atom_to_term('at(Square)', at(e4), Names)",
		Output:  "Names = ['Square'=e4]",
		Func:    atomToTerm,
	},
	{
		Modes:   "read_term_from_atom(+Atom, -Term, +Options) is semidet",
		Traits:  machine.NoEffects,
		Doc:     "Reads Atom as a term, with the options of read_term/2.",
		Example: "read_term_from_atom('1 + 2', T, [])",
		Output:  "T = 1+2",
		Func:    readTermFromAtom,
	},
}

func readPlainTerm(m *machine.Machine, args []term.Term) bool {
	in, args := inputOf(m, args, 1)
	return readFrom(in, args[0], nil)
}

func readTermWithOptions(m *machine.Machine, args []term.Term) bool {
	in, args := inputOf(m, args, 2)
	return readFrom(in, args[0], ioOptions(args[1]))
}

func readFrom(in inputPort, t term.Term, options []ioOption) bool {
	in.checkNotPast()
	return readSentence(in.m, t, options, func(dialect *syntax.Dialect) (*syntax.Sentence, error) {
		before := in.Place()
		sentence, err := dialect.Read(in, &in.m.Store)
		switch fault := err.(type) {
		case nil:
			sentence.Start.Chars += before.Chars
			sentence.Start.Bytes += before.Bytes
		case *syntax.Error:
			if in.FileName != "" {
				fault.Message = fmt.Sprintf("%s:%d:%d: %s",
					in.FileName, fault.Pos.Line, fault.Pos.Column, fault.Message)
			}
		default:
			in.codeOf(0, err) // raises any error but the end
			in.next()         // takes the end, at which the reader has only peeked
		}
		return sentence, err
	})
}

func readFromText(m *machine.Machine, source, t term.Term, options []ioOption) bool {
	src := syntax.LimitedText(textual.MustAny("text", source), m)
	return readSentence(m, t, options, func(dialect *syntax.Dialect) (*syntax.Sentence, error) {
		return dialect.ReadLast(src, &m.Store)
	})
}

// readSentence applies the options of read_term/2 around read, whose error is io.EOF or a *syntax.Error.
func readSentence(
	m *machine.Machine, t term.Term, options []ioOption, read func(*syntax.Dialect) (*syntax.Sentence, error),
) bool {
	dialect, onError := *m.Syntax, "error"
	for _, option := range options {
		switch option.name {
		case "double_quotes":
			dialect.DoubleQuotes = mustQuotes(option)
		case "back_quotes":
			dialect.BackQuotes = mustQuotes(option)
		case "syntax_errors":
			onError = mustBeOneOf(option.value, option.name, "error", "fail", "quiet", "dec10")
		}
	}
	for {
		sentence, err := read(&dialect)
		if err == io.EOF {
			sentence = &syntax.Sentence{Term: term.EndOfFile, Start: syntax.Offset{Pos: syntax.Pos{Line: 1, Column: 1}}}
		}
		fault, faulty := err.(*syntax.Error)
		switch {
		case !faulty:
			return unifyReadOptions(m, sentence, options) && m.Unify(t, sentence.Term)
		case onError == "error":
			panic(fault.Exception())
		case onError != "quiet":
			outputPort{m, m.Streams.UserErr}.text("syntax error: " + fault.Explanation() + "\n")
		}
		if onError != "dec10" {
			return false
		}
	}
}

func mustQuotes(option ioOption) syntax.Quotes {
	return mustBeOneOf(option.value, option.name, syntax.AsString, syntax.AsCodes, syntax.AsChars, syntax.AsAtom)
}

func unifyReadOptions(m *machine.Machine, sentence *syntax.Sentence, options []ioOption) bool {
	for _, option := range options {
		var items []term.Term
		switch option.name {
		case "variable_names", "singletons":
			for _, name := range sentence.Names {
				if option.name == "variable_names" || name.Count == 1 {
					items = append(items, term.Pair(term.Equals, term.NewAtom(name.Text), name.Var))
				}
			}
		case "variables":
			for _, v := range term.Variables(sentence.Term) {
				items = append(items, v)
			}
		case "term_position":
			start := sentence.Start
			position := term.Make("$stream_position",
				term.Int(start.Chars), term.Int(start.Line), term.Int(start.Column-1), term.Int(start.Bytes))
			if !m.Unify(option.value, position) {
				return false
			}
			continue
		case "subterm_positions", "comments":
			panic(term.DomainError("read_option", option.whole).Because("this option is not supported"))
		default:
			continue
		}
		if !m.Unify(option.value, term.List(items...)) {
			return false
		}
	}
	return true
}

func termToAtom(m *machine.Machine, args []term.Term) bool {
	return convertTerm(m, args, syntax.AsAtom)
}

func termToString(m *machine.Machine, args []term.Term) bool {
	return convertTerm(m, args, syntax.AsString)
}

func convertTerm(m *machine.Machine, args []term.Term, kind syntax.Quotes) bool {
	var options []ioOption
	if len(args) == 3 {
		options = ioOptions(args[2])
	}
	if !term.IsVar(args[1]) {
		return readFromText(m, args[1], args[0], options)
	}
	style, _ := styleFrom(m, syntax.Style{Quoted: true}, options)
	return m.Unify(args[1], kind.Term(writtenText(m, args[0], style)))
}

func atomToTerm(m *machine.Machine, args []term.Term) bool {
	return readFromText(m, args[0], args[1], []ioOption{{name: "variable_names", value: args[2]}})
}

func readTermFromAtom(m *machine.Machine, args []term.Term) bool {
	return readFromText(m, args[0], args[1], ioOptions(args[2]))
}
