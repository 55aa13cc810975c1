package loader

import (
	"chessprolog/internal/engine/machine"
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
		Traits:  machine.NoGoals | machine.Declares,
		Doc:     "Loads a file or a list of files, in place of any earlier load. The file `user` is standard input.",
		Example: "consult(" + sample + "), parent(tom, X)",
		Output:  "X = bob",
		Func:    consult,
	},
	{
		Modes:   "reconsult(:Files) is det",
		Traits:  machine.NoGoals | machine.Declares,
		Doc:     "The same as consult/1.",
		Example: "reconsult(" + sample + "), parent(tom, X)",
		Output:  "X = bob",
		Func:    consult,
	},
	{
		Modes:   "'[|]'(:File, :Files) is det",
		Traits:  machine.ISO | machine.NoGoals | machine.Declares,
		Doc:     "A list as a goal consults its files.",
		Example: "[" + sample + "], parent(tom, X)",
		Output:  "X = bob",
		Func:    consultList,
	},
	{
		Modes:  "load_files(:Files, +Options) is det",
		Traits: machine.NoGoals | machine.Declares,
		Doc: "As consult/1, with the options if(not_loaded), if(exists), imports(List), reexport(true), " +
			"encoding(Name) and stream(Stream). Others have no effect.",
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
		Traits:  machine.NoGoals | machine.Declares,
		Doc:     "Loads the files that are not loaded yet.",
		Example: "ensure_loaded(" + sample + "), parent(tom, X)",
		Output:  "X = bob",
		Func:    useModule,
	},
	{
		Modes:   "include(+File) is det",
		Traits:  machine.Declares,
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
		Modes:   "at_halt(:Goal) is det",
		Doc:     "Runs Goal when the program halts or the command ends.",
		Example: "at_halt(writeln(bye)), writeln(hello), halt",
		Output:  "hello\nbye",
		Func:    atHalt,
	},
	{
		Modes:   "current_functor(?Name, ?Arity) is nondet",
		Traits:  machine.NoEffects,
		Doc:     "A predicate, or a compound in a clause or in the running query, has that name and arity.",
		Example: "assertz(at(square(e, 4))), current_functor(square, N)",
		Output:  "N = 2",
		Func:    currentFunctor,
	},
	{
		Modes:   "style_check(+Change) is det",
		Traits:  machine.Declares,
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
		Traits:  machine.Declares,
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
		Traits:  machine.Declares,
		Doc:     "Starts a group of tests in a file. Its other clauses are helpers that only it sees.",
		Example: "catch(begin_tests(moves), error(E, _), true)",
		Output:  "E = context_error(directive)",
		Func:    beginTests,
	},
	{
		Modes:   "begin_tests(+Unit, +Options) is det",
		Traits:  machine.Declares,
		Doc:     "The same, with setup(Goal), cleanup(Goal), condition(Goal) or blocked(Reason) for the whole group.",
		Example: "catch(begin_tests(moves, []), error(E, _), true)",
		Output:  "E = context_error(directive)",
		Func:    beginTests,
	},
	{
		Modes:   "end_tests(+Unit) is det",
		Traits:  machine.Declares,
		Doc:     "Ends a group of tests.",
		Example: "catch(end_tests(moves), error(E, _), true)",
		Output:  "E = context_error(directive)",
		Func:    endTests,
	},
	{
		Modes:  "print_message(+Kind, +Message) is det",
		Traits: machine.Prints,
		Doc: "Prints an error term, format(Format, Arguments) or what prolog:message//1 words, " +
			"as an error or a warning, unless message_hook/3 takes it. Other kinds are silent.",
		Example: "print_message(silent, hello), X = ok",
		Output:  "X = ok",
		Func:    printMessage,
	},
}
