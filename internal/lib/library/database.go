package library

import (
	"cmp"

	"chessprolog/internal/engine/machine"
	"chessprolog/internal/engine/term"
	"chessprolog/internal/lib/loader"
)

var databaseBuiltins = []machine.Builtin{
	{
		Modes:   "assertz(:Clause) is det",
		Traits:  machine.ISO | machine.NoGoals,
		Doc:     "Adds Clause at the end of its predicate.",
		Example: "assertz(seen(a)), assertz(seen(b)), seen(X)",
		Output:  "X = a",
		Func:    assertLast,
	},
	{
		Modes:   "assert(:Clause) is det",
		Traits:  machine.NoGoals,
		Doc:     "The old name of assertz/1.",
		Example: "assert(seen(a)), seen(X)",
		Output:  "X = a",
		Func:    assertLast,
	},
	{
		Modes:   "asserta(:Clause) is det",
		Traits:  machine.ISO | machine.NoGoals,
		Doc:     "Adds Clause at the start of its predicate.",
		Example: "asserta(seen(a)), asserta(seen(b)), seen(X)",
		Output:  "X = b",
		Func:    assertFirst,
	},
	{
		Modes:   "retract(:Clause) is nondet",
		Traits:  machine.ISO | machine.NoGoals,
		Doc:     "Removes a clause that unifies with Clause, and on backtracking the next.",
		Example: "assertz(seen(a)), retract(seen(X))",
		Output:  "X = a",
		Func:    retract,
	},
	{
		Modes:   "retractall(:Head) is det",
		Traits:  machine.ISO | machine.NoGoals,
		Doc:     "Removes every clause whose head unifies with Head. An unknown predicate becomes dynamic.",
		Example: "assertz(seen(a)), retractall(seen(_)), findall(_X, seen(_X), L)",
		Output:  "L = []",
		Func:    retractall,
	},
	{
		Modes:   "abolish(:Indicator) is det",
		Traits:  machine.ISO | machine.NoGoals,
		Doc:     "Removes the predicate Name/Arity.",
		Example: "assertz(seen(a)), abolish(seen/1), findall(_N, current_predicate(seen/_N), L)",
		Output:  "L = []",
		Func:    abolish,
	},
	{
		Modes:   "abolish(:Name, +Arity) is det",
		Traits:  machine.NoGoals,
		Doc:     "The same as abolish(Name/Arity).",
		Example: "assertz(seen(a)), abolish(seen, 1), findall(_N, current_predicate(seen/_N), L)",
		Output:  "L = []",
		Func:    abolish,
	},
	{
		Modes:   "clause(:Head, ?Body) is nondet",
		Traits:  machine.ISO | machine.NoEffects | machine.NoGoals,
		Doc:     "Head :- Body is a clause of the program. A fact has the body true.",
		Example: "assertz((big(_X) :- _X > 9)), clause(big(10), B)",
		Output:  "B = (10>9)",
		Func:    clause,
	},
	{
		Modes:   "dynamic(:Indicators) is det",
		Traits:  machine.ISO | machine.NoGoals | machine.Declares,
		Doc:     "Lets the predicates be changed while the program runs, and have no clauses.",
		Example: "dynamic(seen/1), findall(_X, seen(_X), L)",
		Output:  "L = []",
		Func:    declareDynamic,
	},
	{
		Modes:   "dynamic(:Indicators, +Options) is det",
		Traits:  machine.NoGoals | machine.Declares,
		Doc:     "As dynamic/1. The options have no effect: an incremental table follows any dynamic predicate.",
		Example: "dynamic([seen/1], [incremental(true)]), findall(_X, seen(_X), L)",
		Output:  "L = []",
		Func:    declareDynamic,
	},
	{
		Modes:   "thread_local(:Indicators) is det",
		Traits:  machine.NoGoals | machine.Declares,
		Doc:     "The same as dynamic/1, since there is one thread.",
		Example: "thread_local(seen/1), findall(_X, seen(_X), L)",
		Output:  "L = []",
		Func:    declareDynamic,
	},
	{
		Modes:   "discontiguous(:Indicators) is det",
		Traits:  machine.ISO | machine.NoGoals | machine.Declares,
		Doc:     "Lets the clauses of the predicates be apart in their file.",
		Example: "discontiguous(rated/2), findall(_X, rated(_X, _), L)",
		Output:  "L = []",
		Func:    declare(func(p *machine.Proc) { p.Discontiguous = true }),
	},
	{
		Modes:   "multifile(:Indicators) is det",
		Traits:  machine.ISO | machine.NoGoals | machine.Declares,
		Doc:     "Lets several files add clauses to the predicates.",
		Example: "multifile(rated/2), findall(_X, rated(_X, _), L)",
		Output:  "L = []",
		Func:    declare(func(p *machine.Proc) { p.Multifile = true }),
	},
}

// changeable returns the predicate of head that assert/1 changes in scope. It becomes dynamic if it is new.
func changeable(scope *machine.Scope, head term.Term) *machine.Proc {
	name, args := term.MustCallable(head)
	known := cmp.Or(scope.Shared(name, len(args)), scope.Lookup(name, len(args)))
	switch {
	case known.Dynamic:
		return known
	case known.Target() == known && known.Defined():
		if known.Scope.Origin != machine.UserCode || !known.OnlyDeclared() {
			panic(term.PermissionError("modify", "static_procedure", known.Indicator()))
		}
	}
	p := known.Scope.Own(name, len(args))
	p.Dynamic = true
	return p
}

func assertLast(m *machine.Machine, args []term.Term) bool  { return addClause(m, args, false) }
func assertFirst(m *machine.Machine, args []term.Term) bool { return addClause(m, args, true) }

func addClause(m *machine.Machine, args []term.Term, first bool) bool {
	if len(args) == 2 && !term.IsVar(args[1]) {
		panic(term.UninstantiationError(args[1]))
	}
	t := args[0]
	owner, _, _ := m.User.Split(t)
	c := m.User.NewClause(t, "", nil)
	p := changeable(owner, c.Head)
	if p.Scope != owner && c.Goals != nil { // the body still means what it does where it is written
		_, head, body := m.User.Split(t)
		c = p.Scope.NewClause(term.Pair(term.Neck, head, owner.WithModule(body)), "", nil)
	}
	m.Assert(p, c, first)
	return len(args) == 1 || m.Unify(args[1], referenceTo(c))
}

func unifyClause(m *machine.Machine, c *machine.Clause, args []term.Term, body term.Term) bool {
	stored := c.Body
	if scope := c.Proc.Scope; scope.Origin != machine.UserCode {
		stored = scope.Qualify(stored)
	} else if parts, ok := term.Match(stored, term.Comma, 2); ok && c.Matching && term.Is(parts[0], term.Cut) {
		stored = parts[1]
	}
	return m.UnifyClause(c, args, stored, body)
}

// eachClause offers each clause of p that unifies with args and body to accept, as an answer.
func eachClause(
	m *machine.Machine, p *machine.Proc, args []term.Term, body term.Term, accept func(*machine.Clause) bool,
) bool {
	var cursor machine.Cursor
	p.Load()
	m.Open(&cursor, p, args)
	first, second := cursor.NextFor(args), cursor.NextFor(args)
	if second == nil { // the usual case needs no choice point, and allocates nothing
		return first != nil && unifyClause(m, first, args, body) && accept(first)
	}
	ahead := struct {
		first, second *machine.Clause
		rest          machine.Cursor
	}{first, second, cursor}
	return m.Choose(func() (ok, more bool) {
		c := ahead.first
		ahead.first, ahead.second = ahead.second, ahead.rest.NextFor(args)
		return unifyClause(m, c, args, body) && accept(c), ahead.first != nil
	})
}

func retract(m *machine.Machine, args []term.Term) bool {
	scope, head := m.User.Strip(args[0])
	var body term.Term = term.True
	if rule, ok := term.Match(head, term.Neck, 2); ok {
		scope, head = scope.Strip(rule[0])
		body = rule[1]
	}
	name, headArgs := term.MustCallable(head)
	mentioned := scope.Mentions(name, len(headArgs))
	p := cmp.Or(scope.Shared(name, len(headArgs)), scope.Lookup(name, len(headArgs)))
	if mentioned && !p.Defined() { // as in SWI-Prolog, so that the goals which call it fail from now on
		p = changeable(scope, head)
	}
	if p.Target().Traits.Has(machine.ISO) || (p.IsUsers() && !p.Dynamic) {
		panic(term.PermissionError("modify", "static_procedure", p.Indicator()))
	}
	return p.Dynamic && !p.Matching() && eachClause(m, p, headArgs, body, func(c *machine.Clause) bool {
		m.Retract(c)
		return true
	})
}

func retractall(m *machine.Machine, args []term.Term) bool {
	head := m.Unqualified(args[0])
	p := changeable(m.ScopeOf(args[0]), head)
	_, headArgs, _ := term.Callable(head)
	var cursor machine.Cursor
	m.Open(&cursor, p, headArgs)
	for c := cursor.Next(); c != nil; c = cursor.Next() {
		matches := m.Try(func() bool {
			_, ok := m.Match(c, headArgs)
			return ok
		})
		if matches {
			m.Retract(c)
		}
	}
	return true
}

func abolish(m *machine.Machine, args []term.Term) bool {
	indicator := args[0]
	if len(args) == 2 {
		indicator = term.Pair(term.Slash, args[0], args[1])
	}
	scope, indicator := m.User.StripIndicator(indicator)
	p := scope.Lookup(machine.SplitIndicator(indicator))
	if scope.StandsForUser() && p.Target().IsUsers() {
		p = p.Target()
	}
	switch {
	case p.Target().Traits.Has(machine.ISO):
		panic(term.PermissionError("modify", "static_procedure", p.Indicator()))
	case p.IsUsers():
		m.Abolish(p)
	}
	return true
}

func clause(m *machine.Machine, args []term.Term) bool {
	p, headArgs := m.Resolve(args[0])
	p = p.Target()
	if p.Builtin != nil {
		panic(term.PermissionError("access", "private_procedure", p.Indicator()))
	}
	m.NoteRead(p, headArgs)
	return eachClause(m, p, headArgs, args[1], func(*machine.Clause) bool { return true })
}

var atomAs = term.NewAtom("as")

// declare makes a builtin that applies set to each predicate which its first argument names.
func declare(set func(*machine.Proc)) func(*machine.Machine, []term.Term) bool {
	return func(m *machine.Machine, args []term.Term) bool {
		eachDeclared(m, args[0], set)
		return true
	}
}

func declareDynamic(m *machine.Machine, args []term.Term) bool {
	eachDeclared(m, args[0], loader.Of(m).MakeDynamic)
	return true
}

func eachDeclared(m *machine.Machine, indicators term.Term, visit func(*machine.Proc)) {
	one := func(scope *machine.Scope, indicator term.Term) {
		name, arity := machine.SplitIndicator(indicator)
		visit(loader.Of(m).Declare(scope, name, arity))
	}
	m.User.EachItem(indicators, func(scope *machine.Scope, item term.Term) {
		if parts, ok := term.Match(item, atomAs, 2); ok {
			// `as incremental` and the like need nothing: tables follow any dynamic predicate.
			scope.EachItem(parts[0], one)
		} else {
			one(scope, item)
		}
	})
}
