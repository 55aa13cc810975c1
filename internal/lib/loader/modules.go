package loader

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"chessprolog/internal/engine/machine"
	"chessprolog/internal/engine/syntax"
	"chessprolog/internal/engine/term"
	"chessprolog/internal/message"
)

const sampleModule = "'examples/modules/white.pl'"

var moduleBuiltins = []machine.Builtin{
	{
		Modes:   "module(+Name, +Exports) is det",
		Traits:  machine.Declares,
		Doc:     "Makes the file a module. Other files see only the predicates and the op/3 terms in Exports.",
		Example: "module(game, [op(700, xfx, takes)]), X =.. [takes,rook,pawn]",
		Output:  "X = (rook takes pawn)",
		Func:    module,
	},
	{
		Modes:   "use_module(:Files) is det",
		Traits:  machine.NoGoals | machine.Declares,
		Doc:     "Loads the files that are not loaded yet, and imports all that they export.",
		Example: "use_module(" + sampleModule + "), home_rank(R)",
		Output:  "R = 1",
		Func:    useModule,
	},
	{
		Modes:   "use_module(:File, +Imports) is det",
		Traits:  machine.NoGoals | machine.Declares,
		Doc:     "Imports only a list of Name/Arity, `Name/Arity as Other` and op/3 terms, or all except(List).",
		Example: "use_module(library(lists), [last/2 as final]), final([a,b], X)",
		Output:  "X = b",
		Func:    useModule,
	},
	{
		Modes:   "autoload(:Files) is det",
		Traits:  machine.NoGoals | machine.Declares,
		Doc:     "The same as use_module/1.",
		Example: "autoload(library(lists)), last([a,b], X)",
		Output:  "X = b",
		Func:    useModule,
	},
	{
		Modes:   "autoload(:File, +Imports) is det",
		Traits:  machine.NoGoals | machine.Declares,
		Doc:     "The same as use_module/2.",
		Example: "autoload(library(lists), [last/2]), last([a,b], X)",
		Output:  "X = b",
		Func:    useModule,
	},
	{
		Modes:   "reexport(:Files) is det",
		Traits:  machine.NoGoals | machine.Declares,
		Doc:     "As use_module/1, and exports what it imports.",
		Example: "game:reexport(" + sampleModule + "), module_property(game, exports(L))",
		Output:  "L = [home_rank/1]",
		Func:    reexport,
	},
	{
		Modes:   "reexport(:File, +Imports) is det",
		Traits:  machine.NoGoals | machine.Declares,
		Doc:     "As use_module/2, and exports what it imports.",
		Example: "game:reexport(" + sampleModule + ", [home_rank/1 as rank]), game:rank(R)",
		Output:  "R = 1",
		Func:    reexport,
	},
	{
		Modes:   "export(:Indicator) is det",
		Traits:  machine.NoGoals | machine.Declares,
		Doc:     "Adds a predicate to what the module exports.",
		Example: "game:export(side/1), module_property(game, exports(L))",
		Output:  "L = [side/1]",
		Func:    export,
	},
	{
		Modes:   "import(:Indicator) is det",
		Traits:  machine.NoGoals | machine.Declares,
		Doc:     "Imports Module:Name/Arity into the module that is loading, or else into user.",
		Example: "assertz(game:side(white)), import(game:side/1), side(S)",
		Output:  "S = white",
		Func:    importOne,
	},
	{
		Modes:   "meta_predicate(:Heads) is det",
		Traits:  machine.NoGoals | machine.Declares,
		Doc:     "Has the arguments marked 0 to 9, :, ^ or // arrive as Module:Argument, with the caller's module.",
		Example: "assertz((say(_G) :- print(_G), nl)), meta_predicate(say(0)), say(move)",
		Output:  "user:move",
		Func:    metaPredicate,
	},
	{
		Modes:   "current_module(?Name) is nondet",
		Doc:     "There is a module of that name.",
		Example: "current_module(M)",
		Output:  "M = user",
		Func:    currentModule,
	},
	{
		Modes:   "module_property(?Name, ?Property) is nondet",
		Doc:     "The module has the class(C), file(F), exports(List) or exported_operators(List).",
		Example: "use_module(" + sampleModule + "), module_property(white, exports(L))",
		Output:  "L = [home_rank/1]",
		Func:    moduleProperty,
	},
	{
		Modes:   "strip_module(:Term, -Module, -Plain) is det",
		Traits:  machine.NoEffects | machine.NoGoals,
		Doc:     "Plain is Term without its Module: prefixes. With none, Module is the caller's.",
		Example: "strip_module(game:move, M, G)",
		Output:  "M = game, G = move",
		Func:    stripModule,
	},
	{
		Modes:   "context_module(:Module) is det",
		Traits:  machine.NoEffects | machine.NoGoals,
		Doc:     "Module is the caller's.",
		Example: "game:context_module(M)",
		Output:  "M = game",
		Func:    contextModule,
	},
	{
		Modes:   "module_transparent(:Indicators) is det",
		Traits:  machine.NoGoals | machine.Declares,
		Doc:     "The predicates give their caller's module to the goals that they pass on. Prefer meta_predicate/1.",
		Example: "assertz((caller(_M) :- context_module(_M))), module_transparent(caller/1), game:caller(M)",
		Output:  "M = game",
		Func:    moduleTransparent,
	},
	{
		Modes:   "@(:Goal, +Module) is nondet",
		Traits:  machine.NoEffects,
		Doc:     "Calls Goal as if Module were its caller.",
		Example: "@(context_module(M), game)",
		Output:  "M = game",
		Control: callInContext,
	},
	{
		Modes:  "main is nondet",
		Traits: machine.Transparent,
		Doc: "Calls the caller's main/1 with the arguments after `--`. " +
			"Use it with `:- initialization(main, main).`",
		Example: "assertz((main(_Arguments) :- writeln(_Arguments))), main",
		Output:  "[]",
		Control: callMain,
	},
}

func module(m *machine.Machine, args []term.Term) bool {
	l, name := Of(m), args[0]
	exports := term.MustList(args[1])
	u := &unit{into: m.User}
	if l.reading != nil {
		u = l.reading.unit
		if term.IsVar(name) {
			name = term.NewAtom(strings.TrimSuffix(filepath.Base(u.name), filepath.Ext(u.name)))
		}
	}
	scope := l.declare(u, term.MustAtom(name))
	for _, item := range exports {
		if parts, ok := term.Match(item, atomOp, 3); ok {
			scope.Operators = append(scope.Operators, defineOperator(m, scope, parts)...)
		} else {
			owner, indicator := scope.Strip(item)
			owner.Export(machine.SplitIndicator(indicator))
		}
	}
	if l.reading == nil {
		l.importFrom(scope, request{into: m.User})
	}
	return true
}

func (l *Loader) declare(u *unit, name term.Atom) *machine.Scope {
	if old := l.m.FindModule(name); old != nil && old.File != "" && old.File != u.path {
		l.report.Warn(l.place(), fmt.Sprintf("the module %s is also declared in %s, so the two files share their names",
			name, l.find(old.File).name), "give each module a name of its own")
	}
	u.module = l.m.DeclareModule(name, u.path)
	u.scope = u.module
	if l.reading != nil {
		l.m.Syntax, u.declaredAt = u.module.Syntax(), l.place()
	}
	return u.module
}

// place is where the directive that is running stands, if there is one.
func (l *Loader) place() message.Place {
	if l.reading == nil || l.reading.sentence == nil {
		return message.Place{}
	}
	return l.reading.origin().Place()
}

var atomOp = term.NewAtom("op")

// defineOperator runs op/3 for scope, and returns what that has defined.
func defineOperator(m *machine.Machine, scope *machine.Scope, args []term.Term) (defined []syntax.Operator) {
	defer func(outer *syntax.Dialect) { m.Syntax = outer }(m.Syntax)
	m.Syntax = scope.Syntax()
	m.Once(term.Apply(atomOp, args))
	names := []term.Term{args[2]}
	if term.IsList(args[2]) {
		names = term.MustList(args[2])
	}
	specifier, _ := syntax.ParseSpecifier(term.MustAtom(args[1]).String())
	for _, name := range names {
		op := syntax.Operator{
			Name:      term.MustAtom(m.Unqualified(name)),
			Priority:  term.MustInt(args[0]),
			Specifier: specifier,
		}
		defined = append(defined, op)
	}
	return defined
}

func operatorTerm(op syntax.Operator) term.Term {
	return term.New(atomOp, term.Int(op.Priority), term.NewAtom(op.Specifier.String()), op.Name)
}

// checkExports warns of what a module that has just been read promises and does not have.
func (l *Loader) checkExports(u *unit) {
	for _, p := range u.module.Exports {
		if !p.Defined() && !p.Imported() {
			indicator := l.show(term.Indicator(p.Name, p.Arity))
			l.report.Warn(u.declaredAt, "the module exports "+indicator+", but does not define it", "")
		}
	}
}

func (l *Loader) show(t term.Term) string { return l.m.Syntax.Format(t, syntax.Quoted) }

func export(m *machine.Machine, args []term.Term) bool {
	m.User.EachItem(args[0], func(scope *machine.Scope, item term.Term) { scope.Export(machine.SplitIndicator(item)) })
	return true
}

func metaPredicate(m *machine.Machine, args []term.Term) bool {
	m.User.EachItem(args[0], func(scope *machine.Scope, head term.Term) {
		name, modes := term.MustCallable(head)
		var goals uint64
		for i, mode := range modes {
			switch text := m.Syntax.Format(mode, syntax.Style{MaxDepth: 2}); {
			case len(text) == 1 && strings.Contains("0123456789:^", text), text == "//":
				goals |= 1 << i
			case !slices.Contains([]string{"?", "+", "-", "*", "++", "--", "@"}, text) && !term.IsVar(mode):
				panic(term.DomainError("meta_argument_specifier", term.Deref(mode)))
			}
		}
		Of(m).Declare(scope, name, len(modes)).SetMeta(m.Copy(head), goals)
	})
	return true
}

func modulesNamed(m *machine.Machine, name term.Term) []*machine.Scope {
	if term.IsVar(name) {
		return m.Modules()
	}
	if atom, ok := name.(term.Atom); ok && (m.FindModule(atom) != nil || machine.IsStandardLibrary(atom.String())) {
		return []*machine.Scope{m.Module(atom)}
	}
	return nil
}

func currentModule(m *machine.Machine, args []term.Term) bool {
	return machine.OneOf(m, modulesNamed(m, args[0]), func(s *machine.Scope) bool { return m.Unify(args[0], s.Name) })
}

func moduleProperty(m *machine.Machine, args []term.Term) bool {
	var answers []term.Term
	for _, s := range modulesNamed(m, args[0]) {
		add := func(name string, value term.Term) {
			if property := term.Make(name, value); m.Store.CanUnify(property, args[1]) {
				answers = append(answers, term.Cons(s.Name, property))
			}
		}
		var exports, operators []term.Term
		for _, p := range s.Exports {
			exports = append(exports, term.Indicator(p.Name, p.Arity))
		}
		for _, op := range s.Operators {
			operators = append(operators, operatorTerm(op))
		}
		if s.Origin == machine.UserCode {
			add("class", m.User.Name)
		} else {
			add("class", atomLibrary)
		}
		if s.File != "" {
			add("file", term.NewAtom(s.File))
		}
		add("exports", term.List(exports...))
		if operators != nil {
			add("exported_operators", term.List(operators...))
		}
	}
	return machine.OneOf(m, answers, func(answer term.Term) bool {
		return m.Unify(answer, term.Cons(args[0], args[1]))
	})
}

// warnOfUnknown hears of a call of an unknown procedure, and warns of it if the flag unknown says so.
func (l *Loader) warnOfUnknown(p *machine.Proc) {
	if p.Scope.Unknown != machine.UnknownWarns {
		return
	}
	at := l.place()
	if g := l.m.Goal; g.IsUsers() && g.Clause.Source != nil {
		at = message.Place{File: g.Clause.Source.File, Pos: g.Pos}
	}
	l.report.Warn(at, "unknown procedure "+l.show(p.Indicator()), "")
}
