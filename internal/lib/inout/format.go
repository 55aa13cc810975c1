package inout

import (
	"fmt"
	"math"
	"strings"
	"unicode/utf8"

	"chessprolog/internal/engine/machine"
	"chessprolog/internal/engine/syntax"
	"chessprolog/internal/engine/term"
	"chessprolog/internal/lib/textual"
)

var formatBuiltins = []machine.Builtin{
	{
		Modes:   "format(+Format) is det",
		Traits:  machine.Prints,
		Doc:     "As format/2, with no arguments.",
		Example: `format("Checkmate!~n")`,
		Output:  "Checkmate!",
		Func:    formatToCurrent,
	},
	{
		Modes:  "format(+Format, +Arguments) is semidet",
		Traits: machine.Prints,
		Doc: "Writes Format, with ~w for a term, ~q quoted, ~a an atom, ~d an integer, ~2f a float, " +
			"~s a string, ~c a code, ~n a newline, and ~t with ~20| or ~20+ for columns.",
		Example: "format(\"~w~`.t~10|~2f~n\", [rook, 5])",
		Output:  "rook......5.00",
		Func:    formatToCurrent,
	},
	{
		Modes:   "format(+Output, +Format, +Arguments) is semidet",
		Traits:  machine.Prints,
		Doc:     "As format/2, to a stream, or to atom(A), string(S), codes(Cs) or chars(Cs).",
		Example: `format(atom(Square), "~a~d", [e, 4])`,
		Output:  "Square = e4",
		Func:    formatToSink,

		TraitsOfCall: traitsOfSink,
	},
	{
		Modes:   "ansi_format(+Attributes, +Format, +Arguments) is semidet",
		Traits:  machine.Prints,
		Doc:     "As format/2; on a terminal, in a style such as [bold, fg(red), bg(white)].",
		Example: `ansi_format([bold, fg(red)], "~w~n", [check])`,
		Output:  "check",
		Func:    formatInColour,
	},
	{
		Modes:   "writef(+Format) is det",
		Traits:  machine.Prints,
		Doc:     "As writef/2, with no arguments.",
		Example: `writef('Checkmate!\n')`,
		Output:  "Checkmate!",
		Func:    writeFormatted,
	},
	{
		Modes:  "writef(+Format, +Arguments) is det",
		Traits: machine.Prints,
		Doc: "Writes Format, with %w for a term, %d or %p printed, %s a list of codes, and %8L, " +
			"%8R or %8C for a column.",
		Example: `writef('%w takes %w\n', [rook, pawn])`,
		Output:  "rook takes pawn",
		Func:    writeFormatted,
	},
}

func formatToCurrent(m *machine.Machine, args []term.Term) bool {
	var arguments term.Term = term.Nil
	if len(args) == 2 {
		arguments = args[1]
	}
	return outputPort{m, m.Streams.Out}.format(args[0], arguments)
}

// traitsOfSink says that to write to atom(A) and the like only binds.
func traitsOfSink(args []term.Term) machine.Traits {
	if term.IsAtomic(args[0]) {
		return machine.Prints
	}
	return machine.NoEffects
}

func formatToSink(m *machine.Machine, args []term.Term) bool {
	return sendOutput(m, args[0], func(out outputPort) bool { return out.format(args[1], args[2]) })
}

// formatter is one call of format/2.
type formatter struct {
	columns
	rest string      // of the format
	args []term.Term // still to be used
}

// noCount is the count of a directive that has none.
const noCount = -1

func (out outputPort) format(format, arguments term.Term) bool {
	f := formatter{columns: columns{out: out, column: out.s.LinePosition()}, rest: textual.MustStrict(format)}
	var tail term.Term
	f.args, tail = term.Prefix(arguments)
	if !term.Is(tail, term.Nil) {
		f.args = []term.Term{term.Deref(arguments)}
	}
	for {
		text, rest, found := strings.Cut(f.rest, "~")
		f.emit(text)
		f.rest = rest
		if !found {
			break
		}
		if !f.directive() {
			return false
		}
	}
	f.release(0)
	if len(f.args) > 0 {
		panic(formatError("too many arguments").
			Because("the format has fewer directives, such as ~w, than there are arguments"))
	}
	return true
}

func formatError(message string) *term.Exception {
	return &term.Exception{Formal: term.Make("format", term.NewAtom(message))}
}

func wrongFormatArgument(letter rune, culprit term.Term, wanted string) *term.Exception {
	return &term.Exception{
		Formal:  term.Make("format_argument_type", term.Atom(letter), culprit),
		Message: fmt.Sprintf("~%c takes %s; ~w takes any term", letter, wanted),
	}
}

// nextRune returns 0 at the end of the format.
func (f *formatter) nextRune() rune {
	if f.rest == "" {
		return 0
	}
	r, size := utf8.DecodeRuneInString(f.rest)
	f.rest = f.rest[size:]
	return r
}

func (f *formatter) argument() term.Term {
	if len(f.args) == 0 {
		panic(formatError("not enough arguments").
			Because("the format has more directives than there are arguments, which go in a list"))
	}
	arg := term.Deref(f.args[0])
	f.args = f.args[1:]
	return arg
}

// parseDirective reads what follows a tilde.
func (f *formatter) parseDirective() (count int, letter rune) {
	count, letter = noCount, f.nextRune()
	switch letter {
	case '*':
		n, ok := f.argument().(term.Int)
		if !ok || n < 0 {
			panic(formatError("no or negative integer for `*' argument"))
		}
		count, letter = int(n), f.nextRune()
	case '`':
		count = int(f.nextRune())
		letter = f.nextRune()
	default:
		for ; '0' <= letter && letter <= '9'; letter = f.nextRune() {
			count = max(count, 0)*10 + int(letter-'0')
			if count > math.MaxInt32 {
				panic(formatError("argument overflow"))
			}
		}
	}
	if letter == ':' { // asks for the locale's digit groups, and there are none
		letter = f.nextRune()
	}
	return count, letter
}

func countOr(count, otherwise int) int {
	if count == noCount {
		return otherwise
	}
	return count
}

// directive carries out one directive. Only the goal of ~@ can fail.
func (f *formatter) directive() bool {
	m := f.out.m
	switch count, letter := f.parseDirective(); letter {
	case 'w':
		f.term(f.argument(), syntax.Plain)
	case 'q':
		f.term(f.argument(), syntax.Quoted)
	case 'p':
		f.term(f.argument(), printStyle(m))
	case 'k':
		t := f.argument()
		f.term(t, canonicalStyle(t))
	case 'W':
		t := f.argument()
		style, ending := styleFrom(m, syntax.Style{UnicodeEscapes: true}, ioOptions(f.argument()))
		f.term(t, style)
		f.emit(ending)
	case 'a', 's', 'c':
		f.text(letter, count)
	case 'd', 'D', 'I', 'r', 'R':
		f.integer(letter, count)
	case 'e', 'f', 'g':
		f.float(letter, countOr(count, 6))
	case 'i':
		f.argument()
	case '~':
		f.emit("~")
	case 'n':
		repeatRune(f.emit, '\n', countOr(count, 1))
	case 'N':
		if f.column > 0 {
			f.emit("\n")
		}
	case 't':
		f.addFill(rune(countOr(count, ' ')))
	case '|':
		f.stopAt(countOr(count, f.column))
	case '+':
		f.stopAt(f.stop + countOr(count, 8))
	case '@':
		return f.call(f.argument())
	default:
		panic(term.ExistenceError("format_character", term.NewAtom(string(letter))).Because("for a tilde, write ~~"))
	}
	return true
}

// term writes t. As in SWI-Prolog, a term that is held back moves the column by the width of its last line.
func (f *formatter) term(t term.Term, style syntax.Style) {
	var start int
	if len(f.fills) > 0 || f.column != f.out.s.LinePosition() {
		start, f.column = f.column, 0
	}
	style.Poll = f.out.m.Poll
	_ = f.out.m.Syntax.Write(&f.columns, t, style) // columns fail only by panicking
	f.column += start
}

func (f *formatter) text(letter rune, count int) {
	switch arg := f.argument(); letter {
	case 'a':
		if !term.IsAtomic(arg) {
			panic(wrongFormatArgument(letter, arg, "an atom"))
		}
		f.emit(f.out.m.Syntax.Format(arg, syntax.Plain))
	case 's':
		text, fault := textual.Spelled(arg)
		if name, ok := arg.(term.Atom); ok && fault != nil {
			text = name.String()
		} else if fault != nil {
			panic(wrongFormatArgument(letter, arg, "a string or a list of codes"))
		}
		f.emit(text)
	case 'c':
		code, ok := arg.(term.Int)
		if !ok || code < 0 || code > utf8.MaxRune {
			panic(wrongFormatArgument(letter, arg, "a character code"))
		}
		repeatRune(f.emit, rune(code), countOr(count, 1))
	}
}

// call runs the goal of ~@, and undoes its bindings.
func (f *formatter) call(goal term.Term) bool {
	m := f.out.m
	if m.Goal.IsUsers() { // the goal means what it does in the clause that calls format/2
		goal = m.Goal.Clause.Proc.Scope.WithModule(goal)
	}
	return m.Try(func() bool {
		if len(f.fills) == 0 && f.column == f.out.s.LinePosition() {
			ok := f.out.call(goal)
			f.column = f.out.s.LinePosition()
			return ok
		}
		text, ok := captureOutput(m, 0, func(out outputPort) bool { return out.call(goal) })
		f.emit(text)
		return ok
	})
}
