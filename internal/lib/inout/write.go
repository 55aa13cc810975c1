package inout

import (
	"unicode/utf8"

	"chessprolog/internal/engine/machine"
	"chessprolog/internal/engine/syntax"
	"chessprolog/internal/engine/term"
)

var termWritingBuiltins = []machine.Builtin{
	{
		Modes:   "write(+Term) is det",
		Traits:  machine.ISO | machine.Prints,
		Doc:     "Writes Term for people, without quotes.",
		Example: "write('White wins'), nl",
		Output:  "White wins",
		Func:    writePlain,
	},
	{
		Modes:   "write(+Stream, +Term) is det",
		Traits:  machine.ISO | machine.Prints,
		Doc:     "As write/1, to Stream.",
		Example: "write(user_output, e2-e4), nl",
		Output:  "e2-e4",
		Func:    writePlain,
	},
	{
		Modes:   "writeln(+Term) is det",
		Traits:  machine.Prints,
		Doc:     "Writes Term and a newline.",
		Example: `writeln("Board Position:")`,
		Output:  "Board Position:",
		Func:    writeLine,
	},
	{
		Modes:   "writeln(+Stream, +Term) is det",
		Traits:  machine.Prints,
		Doc:     "As writeln/1, to Stream.",
		Example: "writeln(user_output, [wk,1,5])",
		Output:  "[wk,1,5]",
		Func:    writeLine,
	},
	{
		Modes:   "writeq(+Term) is det",
		Traits:  machine.ISO | machine.Prints,
		Doc:     "Writes Term with the quotes that read/1 needs.",
		Example: "writeq(['Nf3',e5]), nl",
		Output:  "['Nf3',e5]",
		Func:    writeQuoted,
	},
	{
		Modes:   "writeq(+Stream, +Term) is det",
		Traits:  machine.ISO | machine.Prints,
		Doc:     "As writeq/1, to Stream.",
		Example: "writeq(user_output, 'O-O'), nl",
		Output:  "'O-O'",
		Func:    writeQuoted,
	},
	{
		Modes:   "print(+Term) is det",
		Traits:  machine.Prints,
		Doc:     "As writeq/1, but the program's portray/1 may write any part.",
		Example: "assertz((portray(wk) :- write(♔))), print([wk,'?!']), nl",
		Output:  "[♔,'?!']",
		Func:    writePortrayed,
	},
	{
		Modes:   "print(+Stream, +Term) is det",
		Traits:  machine.Prints,
		Doc:     "As print/1, to Stream.",
		Example: "print(user_output, 'Nf3'), nl",
		Output:  "'Nf3'",
		Func:    writePortrayed,
	},
	{
		Modes:   "write_canonical(+Term) is det",
		Traits:  machine.ISO | machine.Prints,
		Doc:     "Writes Term with quotes and without operators, which shows its structure.",
		Example: "write_canonical(1+2*3), nl",
		Output:  "+(1,*(2,3))",
		Func:    writeCanonical,
	},
	{
		Modes:   "write_canonical(+Stream, +Term) is det",
		Traits:  machine.ISO | machine.Prints,
		Doc:     "As write_canonical/1, to Stream.",
		Example: "write_canonical(user_output, _X-_X), nl",
		Output:  "-(A,A)",
		Func:    writeCanonical,
	},
	{
		Modes:   "display(+Term) is det",
		Traits:  machine.Prints,
		Doc:     "Writes Term without operators, and shows the cells of its lists.",
		Example: "display([1+2]), nl",
		Output:  "'[|]'(+(1,2),[])",
		Func:    displayTerm,
	},
	{
		Modes:   "display(+Stream, +Term) is det",
		Traits:  machine.Prints,
		Doc:     "As display/1, to Stream.",
		Example: "display(user_output, a-b), nl",
		Output:  "-(a,b)",
		Func:    displayTerm,
	},
	{
		Modes:  "write_term(+Term, +Options) is det",
		Traits: machine.ISO | machine.Prints,
		Doc: "Writes Term with the options quoted, ignore_ops, numbervars, max_depth, priority, spacing, portray, " +
			"variable_names, no_lists, dotlists, fullstop and nl.",
		Example: "write_term([1,2,3,4,5], [max_depth(3), nl(true)])",
		Output:  "[1,2|...]",
		Func:    writeWithOptions,
	},
	{
		Modes:   "write_term(+Stream, +Term, +Options) is det",
		Traits:  machine.ISO | machine.Prints,
		Doc:     "As write_term/2, to Stream.",
		Example: "write_term(user_output, f(a,b), [spacing(next_argument), nl(true)])",
		Output:  "f(a, b)",
		Func:    writeWithOptions,
	},
	{
		Modes:   "write_length(+Term, -Length, +Options) is semidet",
		Traits:  machine.NoEffects,
		Doc:     "write_term/2 would write Length characters. Fails above max_length(N).",
		Example: "write_length('Nf3', N, [quoted(true)])",
		Output:  "N = 5",
		Func:    writeLength,
	},
	{
		Modes:   "portray_clause(+Clause) is det",
		Traits:  machine.Prints,
		Doc:     "Writes Clause as listing/1 does, with its full stop.",
		Example: "portray_clause((safe(_X) :- king(_X), \\+ check))",
		Output:  "safe(A) :-\n    king(A),\n    \\+ check.",
		Func:    portrayClause,
	},
	{
		Modes:   "portray_clause(+Stream, +Clause) is det",
		Traits:  machine.Prints,
		Doc:     "As portray_clause/1, to Stream.",
		Example: "portray_clause(user_output, at(wk, _))",
		Output:  "at(wk, _).",
		Func:    portrayClause,
	},
	{
		Modes:   "portray_clause(+Stream, +Clause, +Options) is det",
		Traits:  machine.Prints,
		Doc:     "As portray_clause/2, with the option variable_names.",
		Example: "portray_clause(user_output, at(wk, _S), [variable_names(['Square'=_S])])",
		Output:  "at(wk, Square).",
		Func:    portrayClauseWithOptions,
	},
	{
		Modes:   "with_output_to(+Sink, :Goal) is semidet",
		Doc:     "Runs Goal once, and gives its output as atom(A), string(S), codes(Cs) or chars(Cs).",
		Example: "with_output_to(string(S), write(e2-e4))",
		Output:  `S = "e2-e4"`,
		Func:    withOutputTo,
	},
}

var portrayHook = term.NewAtom("portray")

func writeInStyle(m *machine.Machine, args []term.Term, style syntax.Style) bool {
	out, args := outputOf(m, args, 1)
	out.term(args[0], style)
	return true
}

func writePlain(m *machine.Machine, args []term.Term) bool {
	return writeInStyle(m, args, syntax.Plain)
}

func writeQuoted(m *machine.Machine, args []term.Term) bool {
	return writeInStyle(m, args, syntax.Quoted)
}

func writePortrayed(m *machine.Machine, args []term.Term) bool {
	return writeInStyle(m, args, printStyle(m))
}

func writeCanonical(m *machine.Machine, args []term.Term) bool {
	return writeInStyle(m, args, canonicalStyle(args[len(args)-1]))
}

func displayTerm(m *machine.Machine, args []term.Term) bool {
	return writeInStyle(m, args, syntax.Style{Quoted: true, IgnoreOps: true, NoLists: true, Portable: true})
}

func writeLine(m *machine.Machine, args []term.Term) bool {
	out, args := outputOf(m, args, 1)
	out.term(args[0], syntax.Plain)
	out.text("\n")
	return true
}

func canonicalStyle(t term.Term) syntax.Style {
	return syntax.Style{Quoted: true, IgnoreOps: true, Portable: true, Names: syntax.NameVariables(t, nil)}
}

// portrayed adds to style what print/1 does: its escapes, and the program's portray/1 if it has one.
func portrayed(m *machine.Machine, style syntax.Style) syntax.Style {
	style.UnicodeEscapes = true
	if m.User.Lookup(portrayHook, 1).IsUsers() {
		style.Portray = func(t term.Term) (text string, ok bool) {
			m.Try(func() bool {
				text, ok = captureOutput(m, 0, func(out outputPort) bool { return out.call(term.New(portrayHook, t)) })
				return ok
			})
			return text, ok
		}
	}
	return style
}

// styleFrom applies the options of write_term/2 to style. It also returns what is to follow the term.
func styleFrom(m *machine.Machine, style syntax.Style, options []ioOption) (_ syntax.Style, ending string) {
	for _, option := range options {
		switch option.name {
		case "quoted":
			style.Quoted = option.isOn()
		case "ignore_ops":
			style.IgnoreOps = option.isOn()
		case "numbervars":
			style.NumberVars = option.isOn()
		case "no_lists":
			style.NoLists = option.isOn()
		case "dotlists":
			style.DotLists = option.isOn()
		case "fullstop":
			style.FullStop = option.isOn()
		case "max_depth":
			style.MaxDepth = max(term.MustInt(option.value), 0)
		case "priority":
			style.Priority = max(mustPriority(option.value), 1)
		case "spacing":
			style.Spacing = mustBeOneOf(option.value, "spacing", "standard", "next_argument") == "next_argument"
		case "variable_names":
			style.Names = givenNames(option.value)
		case "portray", "portrayed":
			if option.isOn() {
				style = portrayed(m, style)
				style.NumberVars = style.NumberVars || !hasIOOption(options, "numbervars")
			}
		case "nl":
			if option.isOn() {
				ending = "\n"
			}
		}
	}
	if style.FullStop && ending == "" {
		ending = " "
	}
	return style, ending
}

func hasIOOption(options []ioOption, name string) bool {
	for _, option := range options {
		if option.name == name {
			return true
		}
	}
	return false
}

func givenNames(list term.Term) map[*term.Var]string {
	names := map[*term.Var]string{}
	for _, item := range term.MustList(list) {
		pair, ok := term.Match(item, term.Equals, 2)
		if !ok {
			panic(term.TypeError("variable_assignment", item))
		}
		name := term.MustAtom(pair[0])
		if !syntax.IsVariableName(name.String()) {
			panic(term.DomainError("variable_name", name))
		}
		if v, ok := term.Deref(pair[1]).(*term.Var); ok && names[v] == "" {
			names[v] = name.String()
		}
	}
	return names
}

func writeWithOptions(m *machine.Machine, args []term.Term) bool {
	out, args := outputOf(m, args, 2)
	style, ending := styleFrom(m, syntax.Style{UnicodeEscapes: true}, ioOptions(args[1]))
	out.term(args[0], style)
	out.text(ending)
	return true
}

func writeLength(m *machine.Machine, args []term.Term) bool {
	options := ioOptions(args[2])
	style, ending := styleFrom(m, syntax.Style{UnicodeEscapes: true}, options)
	length := utf8.RuneCountInString(writtenText(m, args[0], style)) + len(ending)
	for _, option := range options {
		if option.name == "max_length" && length > term.MustInt(option.value) {
			return false
		}
	}
	return m.Unify(args[1], term.Int(length))
}

func portrayClause(m *machine.Machine, args []term.Term) bool {
	out, args := outputOf(m, args, 1)
	checkIO("write", out.s, m.Syntax.WriteClause(out, args[0], nil, m.User.IsGoalArgument))
	return true
}

func portrayClauseWithOptions(m *machine.Machine, args []term.Term) bool {
	out, args := outputOf(m, args, 2)
	style, _ := styleFrom(m, syntax.Style{}, ioOptions(args[1]))
	checkIO("write", out.s, m.Syntax.WriteClause(out, args[0], style.Names, m.User.IsGoalArgument))
	return true
}

func withOutputTo(m *machine.Machine, args []term.Term) bool {
	return sendOutput(m, args[0], func(out outputPort) bool { return out.call(args[1]) })
}

// sendOutput runs write on a stream, or on a sink such as atom(A), which it then binds.
func sendOutput(m *machine.Machine, sink term.Term, write func(outputPort) bool) bool {
	name, parts, _ := term.Callable(sink)
	if _, isString := sink.(term.String); len(parts) == 0 && !isString {
		out, _ := outputOf(m, []term.Term{sink}, 0)
		return write(out)
	}
	kind, tail := syntax.Quotes(name.String()), term.Term(term.Nil)
	switch isList := kind == syntax.AsCodes || kind == syntax.AsChars; {
	case len(parts) == 2 && isList:
		tail = parts[1]
	case len(parts) != 1, !isList && kind != syntax.AsAtom && kind != syntax.AsString:
		panic(term.TypeError("output", sink))
	}
	text, ok := captureOutput(m, 0, write)
	return ok && m.Unify(parts[0], spellAs(m, kind, text, tail))
}
