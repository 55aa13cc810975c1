package loader

import (
	"fmt"
	"path/filepath"

	"chessprolog/internal/engine/machine"
	"chessprolog/internal/engine/syntax"
	"chessprolog/internal/engine/term"
)

// Library returns the predicates that load files, and the directives.
func Library() machine.Library {
	return machine.Library{Title: "Loading and grammars", Builtins: builtins}
}

// Modules returns the predicates that make and use modules.
func Modules() machine.Library { return machine.Library{Title: "Modules", Builtins: moduleBuiltins} }

const sample = "'examples/course/family.pl'"

var builtins = []machine.Builtin{
	{
		Modes:   "consult(:Files) is det",
		Traits:  machine.NoGoals,
		Doc:     "Loads a file or a list of files, in place of any earlier load. The file `user` is standard input.",
		Example: "consult(" + sample + "), parent(tom, X)",
		Output:  "X = bob",
		Func:    consult,
	},
	{
		Modes:   "reconsult(:Files) is det",
		Traits:  machine.NoGoals,
		Doc:     "The same as consult/1.",
		Example: "reconsult(" + sample + "), parent(tom, X)",
		Output:  "X = bob",
		Func:    consult,
	},
	{
		Modes:   "'[|]'(:File, :Files) is det",
		Traits:  machine.ISO | machine.NoGoals,
		Doc:     "A list as a goal consults its files.",
		Example: "[" + sample + "], parent(tom, X)",
		Output:  "X = bob",
		Func:    consultList,
	},
	{
		Modes:   "load_files(:Files, +Options) is det",
		Traits:  machine.NoGoals,
		Doc:     "As consult/1, with the options if(not_loaded), imports(List) and reexport(true). Others have no effect.",
		Example: "load_files(" + sample + ", []), parent(tom, X)",
		Output:  "X = bob",
		Func:    loadFiles,
	},
	{
		Modes:   "exists_source(+File) is semidet",
		Doc:     "There is such a source file or library.",
		Example: "(exists_source(library(lists)) -> X = yes ; X = no)",
		Output:  "X = yes",
		Func:    existsSource,
	},
	{
		Modes:   "ensure_loaded(:Files) is det",
		Traits:  machine.NoGoals,
		Doc:     "Loads the files that are not loaded yet.",
		Example: "ensure_loaded(" + sample + "), parent(tom, X)",
		Output:  "X = bob",
		Func:    useModule,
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
		Modes:   "initialization(:Goal) is det",
		Traits:  machine.ISO,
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
		Modes:   "public(+Indicators) is det",
		Doc:     "Accepted: any predicate can be called and listed.",
		Example: "public(side/1), X = ok",
		Output:  "X = ok",
		Func:    accepted,
	},
	{
		Modes:   "use_rendering(+Renderer) is det",
		Doc:     "Accepted, for programs that are written for SWISH.",
		Example: "use_rendering(chess), X = ok",
		Output:  "X = ok",
		Func:    accepted,
	},
	{
		Modes:   "use_rendering(+Renderer, +Options) is det",
		Doc:     "Likewise.",
		Example: "use_rendering(table, []), X = ok",
		Output:  "X = ok",
		Func:    accepted,
	},
	{
		Modes:   "encoding(+Name) is det",
		Doc:     "As a directive, says that the rest of the file is in utf8 or iso_latin_1.",
		Example: "encoding(utf8), X = ok",
		Output:  "X = ok",
		Func:    checkEncoding,
	},
	{
		Modes:   "source_file(?File) is nondet",
		Doc:     "File is loaded.",
		Example: "findall(_F, source_file(_F), L)",
		Output:  "L = []",
		Func:    sourceFile,
	},
	{
		Modes:   "source_file(:Head, ?File) is nondet",
		Traits:  machine.NoGoals,
		Doc:     "File defines the predicate of Head.",
		Example: "consult(" + sample + "), source_file(parent(_,_), _F), file_base_name(_F, B)",
		Output:  "B = 'family.pl'",
		Func:    sourceOfPredicate,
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
		Doc:     "Applies term_expansion/2, translates a grammar rule, and applies goal_expansion/2.",
		Example: "expand_term((side --> [white]), (_H :- _)), functor(_H, N, A)",
		Output:  "N = side, A = 2",
		Func:    expandTerm,
	},
	{
		Modes:   "expand_goal(+Goal, -Expanded) is det",
		Doc:     "Applies goal_expansion/2 to Goal and the goals inside it.",
		Example: "assertz(goal_expansion(log(_), true)), expand_goal((log(a), nl), G)",
		Output:  "G = (true,nl)",
		Func:    expandGoal,
	},
	{
		Modes:   "dcg_translate_rule(+Rule, -Clause) is det",
		Traits:  machine.NoEffects,
		Doc:     "Clause is what the grammar rule stands for.",
		Example: "dcg_translate_rule((side --> [white]), (_H :- _)), functor(_H, N, A)",
		Output:  "N = side, A = 2",
		Func:    translateRule,
	},
	{
		Modes:   "phrase(:Body//, ?List) is nondet",
		Traits:  machine.ISO | machine.NoEffects,
		Doc:     "The grammar Body describes all of List.",
		Example: "phrase(([e], [X]), [e,4])",
		Output:  "X = 4",
		Control: phrase,
	},
	{
		Modes:   "phrase(:Body//, ?List, ?Rest) is nondet",
		Traits:  machine.ISO | machine.NoEffects,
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
		Modes:  "print_message(+Kind, +Message) is det",
		Traits: machine.Prints,
		Doc: "Prints an error term, format(Format, Arguments) or what prolog:message//1 words, as an error or a warning, " +
			"unless message_hook/3 takes it. Other kinds are silent.",
		Example: "print_message(silent, hello), X = ok",
		Output:  "X = ok",
		Func:    printMessage,
	},
}

func accepted(*machine.Machine, []term.Term) bool { return true }

func consult(m *machine.Machine, args []term.Term) bool { return Of(m).consultEach(args[0], request{}) }

func (l *Loader) consultEach(files term.Term, r request) bool {
	l.eachFile(files, r, func(name string, r request) {
		if name == "user" {
			l.load(l.unitFor(name, fmt.Sprint(name, len(l.units))), l.m.Streams.UserIn, r)
		} else {
			l.consult(l.locate(name), r)
		}
	})
	return true
}

func consultList(m *machine.Machine, args []term.Term) bool {
	term.MustList(m.Unqualified(args[1]))
	return consult(m, []term.Term{term.Cons(args[0], args[1])})
}

func include(m *machine.Machine, args []term.Term) bool {
	l := Of(m)
	if l.reading == nil {
		return consult(m, args)
	}
	l.eachFile(args[0], request{}, func(name string, _ request) {
		name = l.locate(name)
		for r := l.reading; r != nil; r = r.outer {
			if l.pathOf(r.file) == l.pathOf(name) {
				panic(term.PermissionError("include", "source_sink", args[0]).Because(name + " includes itself"))
			}
		}
		text := l.read(l.reading.unit, name)
		l.report.Remember(name, text)
		l.readAll(&reading{unit: l.reading.unit, file: name}, syntax.LimitedText(text, m))
	})
	return true
}

func reloadChanged(m *machine.Machine, _ []term.Term) bool {
	for _, name := range Of(m).Make() {
		fmt.Fprintf(m.Streams.UserErr, "%% reloaded %s\n", name)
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

func sourceOfPredicate(m *machine.Machine, args []term.Term) bool {
	scope, head := m.User.Strip(args[0])
	procs := scope.Names(nil)
	if name, parts, ok := term.Callable(head); ok {
		procs = []*machine.Proc{scope.Lookup(name, len(parts))}
	}
	return machine.OneOf(m, procs, func(p *machine.Proc) bool {
		general := make([]term.Term, p.Arity)
		for i := range general {
			general[i] = m.NewVar()
		}
		file := p.Target().File
		return file != "" && m.Unify(head, term.Apply(p.Name, general)) && m.Unify(args[1], term.NewAtom(file))
	})
}

func loadContext(m *machine.Machine, args []term.Term) bool {
	r := Of(m).reading
	if r == nil {
		return false
	}
	file := absolute(r.file)
	directory := filepath.ToSlash(filepath.Dir(file))
	facts := [][2]string{{"source", r.path}, {"file", file}, {"directory", directory}, {"module", r.scope.String()}}
	return machine.OneOf(m, facts, func(fact [2]string) bool {
		return m.Unify(args[0], term.NewAtom(fact[0])) && m.Unify(args[1], term.NewAtom(fact[1]))
	})
}

func expandTerm(m *machine.Machine, args []term.Term) bool {
	terms := Of(m).expand(Of(m).Scope(), args[0])
	if len(terms) == 1 {
		return m.Unify(args[1], terms[0])
	}
	return m.Unify(args[1], term.List(terms...))
}

func translateRule(m *machine.Machine, args []term.Term) bool {
	_, isRule := term.Match(args[0], atomGrammarRule, 2)
	return isRule && m.Unify(args[1], translateIfRule(m, args[0]))
}
