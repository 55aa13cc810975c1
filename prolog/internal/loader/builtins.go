package loader

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"chessprolog/prolog/internal/diagnose"
	"chessprolog/prolog/internal/machine"
	"chessprolog/prolog/internal/syntax"
	"chessprolog/prolog/internal/term"
)

// Library returns the predicates that load files, and the directives.
func Library() machine.Library {
	return machine.Library{Title: "Loading and grammars", Builtins: builtins}
}

const sample = "'examples/course/family.pl'"

var builtins = []machine.Builtin{
	{
		Modes:   "consult(+Files) is det",
		Doc:     "Loads a file or a list of files, in place of any earlier load. The file `user` is standard input.",
		Example: "consult(" + sample + "), parent(tom, X)",
		Output:  "X = bob",
		Func:    consult,
	},
	{
		Modes:   "reconsult(+Files) is det",
		Doc:     "The same as consult/1.",
		Example: "reconsult(" + sample + "), parent(tom, X)",
		Output:  "X = bob",
		Func:    consult,
	},
	{
		Modes:   "'[|]'(+File, +Files) is det",
		Doc:     "A list as a goal consults its files.",
		Example: "[" + sample + "], parent(tom, X)",
		Output:  "X = bob",
		Func:    consultList,
	},
	{
		Modes:   "load_files(+Files, +Options) is det",
		Doc:     "As consult/1. The options have no effect.",
		Example: "load_files(" + sample + ", []), parent(tom, X)",
		Output:  "X = bob",
		Func:    consult,
	},
	{
		Modes:   "ensure_loaded(+Files) is det",
		Doc:     "Loads the files that are not loaded yet.",
		Example: "ensure_loaded(" + sample + "), parent(tom, X)",
		Output:  "X = bob",
		Func:    ensureLoaded,
	},
	{
		Modes:   "use_module(+Files) is det",
		Doc:     "As ensure_loaded/1. The libraries that chessprolog has are always there.",
		Example: "use_module(library(lists)), last([a,b], X)",
		Output:  "X = b",
		Func:    ensureLoaded,
	},
	{
		Modes:   "use_module(+File, +Imports) is det",
		Doc:     "As use_module/1: all modules share one namespace.",
		Example: "use_module(library(lists), [last/2]), last([a,b], X)",
		Output:  "X = b",
		Func:    ensureLoaded,
	},
	{
		Modes:   "include(+File) is det",
		Doc:     "Reads File as if its text stood in place of this directive.",
		Example: "include(" + sample + "), parent(tom, X)",
		Output:  "X = bob",
		Func:    include,
	},
	{
		Modes:   "make is det",
		Doc:     "Reloads the files that have changed.",
		Example: "make, X = done",
		Output:  "X = done",
		Func:    reloadChanged,
	},
	{
		Modes:   "module(+Name, +Exports) is det",
		Doc:     "Names the file's module, and defines the operators that it exports.",
		Example: "module(game, [op(700, xfx, takes)]), X =.. [takes,rook,pawn]",
		Output:  "X = (rook takes pawn)",
		Func:    module,
	},
	{
		Modes:   "initialization(:Goal) is det",
		Doc:     "Runs Goal once the file is loaded.",
		Example: "initialization(writeln(ready))",
		Output:  "ready",
		Func:    initialization,
	},
	{
		Modes:   "initialization(:Goal, +When) is det",
		Doc:     "When is now, after_load, or main to run Goal as the program and then leave.",
		Example: "initialization(writeln(ready), now)",
		Output:  "ready",
		Func:    initialization,
	},
	{
		Modes:   "style_check(+Change) is det",
		Doc:     "-singleton and -discontiguous silence those warnings for the rest of the file; + restores them.",
		Example: "style_check(-singleton), X = ok",
		Output:  "X = ok",
		Func:    styleCheck,
	},
	{
		Modes:   "meta_predicate(+Heads) is det",
		Doc:     "Accepted, and needless in one namespace.",
		Example: "meta_predicate(twice(0)), X = ok",
		Output:  "X = ok",
		Func:    accepted,
	},
	{
		Modes:   "encoding(+Name) is det",
		Doc:     "Accepted: the encoding of a source file is detected.",
		Example: "encoding(utf8), X = ok",
		Output:  "X = ok",
		Func:    accepted,
	},
	{
		Modes:   "source_file(?File) is nondet",
		Doc:     "File is loaded.",
		Example: "findall(_F, source_file(_F), L)",
		Output:  "L = []",
		Func:    sourceFile,
	},
	{
		Modes:   "prolog_load_context(?Key, ?Value) is nondet",
		Doc:     "While a file loads, gives its source, file, directory and module.",
		Example: "findall(_F, prolog_load_context(file, _F), L)",
		Output:  "L = []",
		Func:    loadContext,
	},
	{
		Modes:   "expand_term(+Term, -Expanded) is det",
		Doc:     "Applies term_expansion/2, and translates a grammar rule.",
		Example: "expand_term((side --> [white]), (_H :- _)), functor(_H, N, A)",
		Output:  "N = side, A = 2",
		Func:    expandTerm,
	},
	{
		Modes:   "dcg_translate_rule(+Rule, -Clause) is det",
		Doc:     "Clause is what the grammar rule stands for.",
		Example: "dcg_translate_rule((side --> [white]), (_H :- _)), functor(_H, N, A)",
		Output:  "N = side, A = 2",
		Func:    translateRule,
	},
	{
		Modes:   "phrase(:Body, ?List) is nondet",
		Doc:     "The grammar Body describes all of List.",
		Example: "phrase(([e], [X]), [e,4])",
		Output:  "X = 4",
		Control: phrase,
	},
	{
		Modes:   "phrase(:Body, ?List, ?Rest) is nondet",
		Doc:     "The grammar Body describes List up to Rest.",
		Example: "phrase([e], [e,4], Rest)",
		Output:  "Rest = [4]",
		Control: phrase,
	},
	{
		Modes:   "begin_tests(+Unit) is det",
		Doc:     "Starts a group of tests in a file. Its other clauses are helpers that only it sees.",
		Example: "catch(begin_tests(moves), error(E, _), true)",
		Output:  "E = context_error(directive)",
		Func:    beginTests,
	},
	{
		Modes:   "begin_tests(+Unit, +Options) is det",
		Doc:     "The same, with setup(Goal), cleanup(Goal), condition(Goal) or blocked(Reason) for the whole group.",
		Example: "catch(begin_tests(moves, []), error(E, _), true)",
		Output:  "E = context_error(directive)",
		Func:    beginTests,
	},
	{
		Modes:   "end_tests(+Unit) is det",
		Doc:     "Ends a group of tests.",
		Example: "catch(end_tests(moves), error(E, _), true)",
		Output:  "E = context_error(directive)",
		Func:    endTests,
	},
	{
		Modes:   "print_message(+Kind, +Message) is det",
		Doc:     "Prints an error term, or format(Format, Arguments), as an error or a warning. Other kinds are silent.",
		Example: "print_message(silent, hello), X = ok",
		Output:  "X = ok",
		Func:    printMessage,
	},
}

func accepted(*machine.Machine, []term.Term) bool { return true }

// lacks is the error for a feature that is not here.
func lacks(kind string, culprit term.Term, feature string) *term.Exception {
	return term.ExistenceError(kind, culprit).Because(diagnose.Lacks(feature))
}

// eachFile visits the names of the files in spec. It checks libraries, which need no loading.
func eachFile(m *machine.Machine, spec term.Term, visit func(name string)) {
	specs := []term.Term{spec}
	if term.IsList(spec) {
		specs = term.MustList(spec)
	}
	for _, spec := range specs {
		spec = m.Unqualified(spec)
		if name, ok := term.Match(spec, term.NewAtom("library"), 1); ok {
			checkLibrary(m, spec, fileName(m, name[0]))
			continue
		}
		m.CheckAccess("open", "source_sink", spec)
		visit(fileName(m, spec))
	}
}

// fileName reads an atom, a string, or a path written as lib/util.
func fileName(m *machine.Machine, spec term.Term) string {
	if _, path := term.Match(spec, term.Slash, 2); !path && !term.IsAtomic(spec) {
		panic(term.TypeError("file_path", spec))
	}
	return m.Syntax.Format(spec, syntax.Plain)
}

const libraries = `aggregate ansi_term apply apply_macros assoc backcomp between ctypes dcg/basics dcg/high_order debug edinburgh error
gensym heaps lists listing main occurs option ordsets pairs plunit quintus random readln readutil
solution_sequences sort statistics strings system terms writef yall`

// constraintOperators let a program for a missing constraint library be read, so that it gets one message rather than one a clause.
const constraintOperators = `#= #\= #< #> #=< #>= in ins .. #<==> #==> #<== #\/ #/\ <=> ==> @ \ chr_constraint`

func checkLibrary(m *machine.Machine, spec term.Term, name string) {
	if slices.Contains(strings.Fields(libraries), name) {
		return
	}
	if strings.HasPrefix(name, "clp") || name == "chr" {
		for _, op := range strings.Fields(constraintOperators) {
			priority, specifier := 700, syntax.XFY
			switch {
			case op == "..":
				priority = 450
			case op == "chr_constraint":
				priority, specifier = 1150, syntax.FX
			case !strings.ContainsAny(op, "#n"):
				priority = 1180
			}
			m.Syntax.Define(syntax.Operator{Name: term.NewAtom(op), Priority: priority, Specifier: specifier})
		}
	}
	panic(lacks("source_sink", spec, "library("+name+")"))
}

func consult(m *machine.Machine, args []term.Term) bool {
	l := Of(m)
	eachFile(m, args[0], func(name string) {
		if name == "user" {
			l.load(l.unitFor(name, fmt.Sprint(name, len(l.units))), m.Streams.UserIn)
		} else {
			l.Consult(name)
		}
	})
	return true
}

func consultList(m *machine.Machine, args []term.Term) bool {
	return consult(m, []term.Term{term.List(term.MustList(term.Cons(args[0], args[1]))...)})
}

func ensureLoaded(m *machine.Machine, args []term.Term) bool {
	l := Of(m)
	eachFile(m, args[0], func(name string) {
		if l.find(absolute(l.locate(name))) == nil {
			l.Consult(name)
		}
	})
	return true
}

func include(m *machine.Machine, args []term.Term) bool {
	l := Of(m)
	if l.reading == nil {
		return consult(m, args)
	}
	eachFile(m, args[0], func(name string) {
		name = l.locate(name)
		for r := l.reading; r != nil; r = r.outer {
			if absolute(r.file) == absolute(name) {
				panic(term.PermissionError("include", "source_sink", args[0]).Because(name + " includes itself"))
			}
		}
		text := l.reading.read(name)
		l.report.Remember(name, text)
		l.readAll(&reading{unit: l.reading.unit, file: name}, syntax.TextSource(text))
	})
	return true
}

func reloadChanged(m *machine.Machine, _ []term.Term) bool {
	for _, name := range Of(m).Make() {
		fmt.Fprintf(m.Streams.UserErr, "%% reloaded %s\n", name)
	}
	return true
}

func module(m *machine.Machine, args []term.Term) bool {
	m.DeclareModule(term.MustAtom(args[0]))
	for _, export := range term.MustList(args[1]) {
		if _, ok := term.Match(export, term.NewAtom("op"), 3); ok {
			m.Once(export)
		}
	}
	return true
}

func initialization(m *machine.Machine, args []term.Term) bool {
	l, when := Of(m), "after_load"
	if len(args) == 2 {
		when = term.MustAtom(args[1]).String()
	}
	switch {
	case when == "main":
		l.Main = m.Copy(args[0])
	case when != "now" && when != "after_load" && when != "program":
		panic(term.DomainError("initialization_type", args[1]))
	case when == "now" || l.reading == nil:
		return m.Once(args[0])
	default:
		l.reading.after = append(l.reading.after, postponed{m.Copy(args[0]), l.reading.origin()})
	}
	return true
}

func styleCheck(m *machine.Machine, args []term.Term) bool {
	sign, style := term.MustCallable(args[0])
	if len(style) != 1 {
		panic(term.DomainError("style_name", args[0]))
	}
	if r := Of(m).reading; r != nil {
		r.unchecked[term.MustAtom(style[0]).String()] = sign == term.Minus
	}
	return true
}

func sourceFile(m *machine.Machine, args []term.Term) bool {
	return machine.OneOf(m, Of(m).units, func(u *unit) bool { return m.Unify(args[0], term.NewAtom(u.path)) })
}

func loadContext(m *machine.Machine, args []term.Term) bool {
	r := Of(m).reading
	if r == nil {
		return false
	}
	facts := [][2]string{{"source", r.path}, {"file", absolute(r.file)}, {"directory", filepath.Dir(absolute(r.file))}, {"module", "user"}}
	return machine.OneOf(m, facts, func(fact [2]string) bool {
		return m.Unify(args[0], term.NewAtom(fact[0])) && m.Unify(args[1], term.NewAtom(fact[1]))
	})
}

func expandTerm(m *machine.Machine, args []term.Term) bool {
	terms := Of(m).expand(args[0])
	if len(terms) == 1 {
		return m.Unify(args[1], terms[0])
	}
	return m.Unify(args[1], term.List(terms...))
}

func translateRule(m *machine.Machine, args []term.Term) bool {
	_, isRule := term.Match(args[0], atomGrammarRule, 2)
	return isRule && m.Unify(args[1], translateIfRule(m, args[0]))
}

func printMessage(m *machine.Machine, args []term.Term) bool {
	kind := term.MustAtom(args[0]).String()
	if kind != "error" && kind != "warning" {
		return true
	}
	report := diagnose.Of(m)
	msg := diagnose.Message{Warning: kind == "warning", Text: m.Syntax.Format(args[1], syntax.Quoted)}
	format := term.NewAtom("format")
	if parts, ok := term.Match(args[1], format, 2); ok {
		text := m.NewVar()
		m.Once(term.New(format, term.Make("string", text), parts[0], parts[1]))
		msg.Text = m.Syntax.Format(text, syntax.Plain)
	} else if _, ok := term.Match(args[1], term.NewAtom("error"), 2); ok {
		msg.Culprit, msg.Text, msg.Hint = report.Words(args[1])
	}
	fmt.Fprintln(m.Streams.UserErr, report.Render(msg, report.Colour))
	return true
}
