package library

import (
	"fmt"

	"chessprolog/internal/engine/machine"
	"chessprolog/internal/engine/term"
)

var referenceBuiltins = []machine.Builtin{
	{
		Modes:   "assertz(:Clause, -Reference) is det",
		Traits:  machine.NoGoals,
		Doc:     "As assertz/1, with a Reference for erase/1 and clause/3.",
		Example: "assertz(seen(a), _R), assertz(seen(b)), erase(_R), seen(X)",
		Output:  "X = b",
		Func:    assertLast,
	},
	{
		Modes:   "assert(:Clause, -Reference) is det",
		Traits:  machine.NoGoals,
		Doc:     "The old name of assertz/2.",
		Example: "assert(seen(a), _R), clause(H, true, _R)",
		Output:  "H = seen(a)",
		Func:    assertLast,
	},
	{
		Modes:   "asserta(:Clause, -Reference) is det",
		Traits:  machine.NoGoals,
		Doc:     "As asserta/1, with a Reference for erase/1 and clause/3.",
		Example: "assertz(seen(a)), asserta(seen(b), _R), erase(_R), seen(X)",
		Output:  "X = a",
		Func:    assertFirst,
	},
	{
		Modes:   "clause(:Head, ?Body, ?Reference) is nondet",
		Traits:  machine.NoEffects | machine.NoGoals,
		Doc:     "As clause/2 for the program's own predicates. Head may be unbound if Reference is given.",
		Example: "assertz(seen(a)), assertz(seen(b)), clause(seen(a), true, _R), erase(_R), seen(X)",
		Output:  "X = b",
		Func:    clauseWithReference,
	},
	{
		Modes:   "nth_clause(:Head, ?Index, ?Reference) is nondet",
		Traits:  machine.NoEffects | machine.NoGoals,
		Doc:     "Reference is for that clause of the predicate of Head, counted from 1.",
		Example: "assertz(seen(a)), assertz(seen(b), _R), nth_clause(seen(_), I, _R)",
		Output:  "I = 2",
		Func:    nthClause,
	},
}

// clauseReference is a value, so that two references to one clause are the same term.
type clauseReference struct {
	term.Opaque
	*machine.Clause
}

func (r clauseReference) String() string { return fmt.Sprintf("<clause>(%p)", r.Clause) }

func referenceTo(c *machine.Clause) term.Term { return clauseReference{Clause: c} }

func mustClause(t term.Term) *machine.Clause {
	r, ok := t.(clauseReference)
	if !ok {
		panic(term.TypeError("db_reference", t))
	}
	return r.Clause
}

// ownPredicate is that of head, unless it is the library's, whose clauses a program may not erase.
func ownPredicate(m *machine.Machine, head term.Term) (*machine.Proc, []term.Term) {
	p, args := m.Resolve(head)
	p = p.Target()
	if p.Defined() && !p.IsUsers() {
		panic(term.PermissionError("access", "private_procedure", p.Indicator()))
	}
	return p, args
}

// unifyHead gives head a general call of p, with the prefix that it needs where head is written, and
// returns its arguments.
func unifyHead(m *machine.Machine, head term.Term, p *machine.Proc) (args []term.Term, ok bool) {
	scopes, module, plain := scopesOf(m, head)
	general := generalHead(m, p)
	_, args, _ = term.Callable(general)
	switch {
	case term.IsVar(module):
		return args, m.Unify(module, p.Scope.Prefix()) && m.Unify(plain, general)
	case scopes[0].Lookup(p.Name, p.Arity).Target() != p:
		general = p.Scope.WithModule(general)
	}
	return args, m.Unify(plain, general)
}

func clauseWithReference(m *machine.Machine, args []term.Term) bool {
	if term.IsVar(args[2]) {
		p, headArgs := ownPredicate(m, args[0])
		m.NoteRead(p, headArgs)
		unifyReference := func(c *machine.Clause) bool { return m.Unify(args[2], referenceTo(c)) }
		return eachClause(m, p, headArgs, args[1], unifyReference)
	}
	c := mustClause(args[2])
	headArgs, ok := unifyHead(m, args[0], c.Proc)
	return ok && !c.Erased() && unifyClause(m, c, headArgs, args[1])
}

func nthClause(m *machine.Machine, args []term.Term) bool {
	var p *machine.Proc
	if term.IsVar(args[2]) {
		p, _ = ownPredicate(m, args[0])
	} else {
		p = mustClause(args[2]).Proc
		if _, ok := unifyHead(m, args[0], p); !ok {
			return false
		}
	}
	var index term.Int
	return machine.OneOf(m, p.Clauses(), func(c *machine.Clause) bool {
		index++
		return m.Unify(args[1], index) && m.Unify(args[2], referenceTo(c))
	})
}

func eraseClause(m *machine.Machine, r clauseReference) bool {
	switch {
	case r.Erased():
		return false
	case !r.Proc.Dynamic:
		panic(term.PermissionError("clause", "erase", r).Because("its predicate is not dynamic"))
	}
	m.Retract(r.Clause)
	return true
}
