package library

import (
	"fmt"
	"slices"
	"strings"

	"chessprolog/prolog/internal/machine"
	"chessprolog/prolog/internal/syntax"
	"chessprolog/prolog/internal/term"
)

var reflectionBuiltins = []machine.Builtin{
	{
		Modes:   "listing is det",
		Doc:     "Prints the whole program.",
		Example: "assertz(seen(a)), listing",
		Output:  ":- dynamic seen/1.\n\nseen(a).\n",
		Func:    listAll,
	},
	{
		Modes:   "listing(+What) is det",
		Doc:     "Prints the clauses of Name, Name/Arity or a list of those, with the variable names of the source.",
		Example: "assertz(seen(a)), listing(seen/1)",
		Output:  ":- dynamic seen/1.\n\nseen(a).\n",
		Func:    listing,
	},
	{
		Modes:   "current_predicate(?Indicator) is nondet",
		Doc:     "The program defines the predicate Name/Arity.",
		Example: "assertz(seen(a)), current_predicate(seen/N)",
		Output:  "N = 1",
		Func:    currentPredicate,
	},
	{
		Modes:   "current_predicate(?Name, ?Head) is nondet",
		Doc:     "The program defines the predicate of Head, whose name is Name.",
		Example: "assertz(seen(a)), current_predicate(N, seen(_))",
		Output:  "N = seen",
		Func:    currentPredicateHead,
	},
	{
		Modes:   "predicate_property(?Head, ?Property) is nondet",
		Doc:     "The predicate of Head is defined, visible, built_in, system, iso, foreign, static, dynamic, discontiguous or multifile, or has number_of_clauses(N), number_of_rules(N), file(F), line_count(L) or runs_on(ichiban or closures).",
		Example: "assertz(seen(a)), predicate_property(seen(_), number_of_clauses(N))",
		Output:  "N = 1",
		Func:    predicateProperty,
	},
}

func listAll(m *machine.Machine, _ []term.Term) bool {
	for _, p := range m.User.Procs() {
		listProc(m, p)
	}
	return true
}

func listing(m *machine.Machine, args []term.Term) bool {
	eachItem(m, args[0], func(what term.Term) {
		name, arity := term.Atom(0), -1
		if parts, ok := term.Match(m.Unqualified(what), term.Slash, 2); ok && term.IsVar(parts[1]) {
			name = term.MustAtom(parts[0])
		} else if only, ok := m.Unqualified(what).(term.Atom); ok {
			name = only
		} else {
			name, arity = splitIndicator(m, what)
		}
		procs := m.Named(name)
		if arity >= 0 {
			procs = []*machine.Proc{m.User.Lookup(name, arity).Target()}
		}
		procs = slices.DeleteFunc(procs, func(p *machine.Proc) bool { return !p.Defined() })
		if len(procs) == 0 {
			fmt.Fprintf(m.Streams.UserErr, "warning: listing/1: there is no predicate %s\n", m.Syntax.Format(what, syntax.Style{Quoted: true}))
		}
		for _, p := range procs {
			listProc(m, p)
		}
	})
	return true
}

func listProc(m *machine.Machine, p *machine.Proc) {
	out := m.Streams.Out
	indicator := m.Syntax.Format(p.Indicator(), syntax.Style{Quoted: true})
	if p.Builtin != nil {
		fmt.Fprintf(out, "%% %s is written in Go.\n\n", indicator)
		return
	}
	if p.Dynamic {
		fmt.Fprintf(out, ":- dynamic %s.\n", indicator)
	}
	if p.Multifile {
		fmt.Fprintf(out, ":- multifile %s.\n", indicator)
	}
	if p.Dynamic || p.Multifile {
		fmt.Fprintln(out)
	}
	for _, c := range p.Clauses() {
		m.Poll()
		slots := make([]term.Term, c.Vars)
		whole := m.Instantiate(c.Head, slots)
		if c.Goals != nil {
			whole = term.Pair(term.Neck, whole, m.Instantiate(c.Body, slots))
		}
		fmt.Fprint(out, m.Syntax.FormatClause(whole, c.NamesOf(slots)))
	}
	fmt.Fprintln(out)
}

// usersProcs lists the user's predicates, narrowed by name and arity where those are bound.
func usersProcs(m *machine.Machine, name, arity term.Term) []*machine.Proc {
	atom, named := term.Deref(name).(term.Atom)
	if n, ok := term.Deref(arity).(term.Int); ok && named && n >= 0 && n <= machine.MaxArity {
		if p := m.User.Lookup(atom, int(n)); p.IsUsers() {
			return []*machine.Proc{p}
		}
		return nil
	}
	return slices.DeleteFunc(m.User.Procs(), func(p *machine.Proc) bool { return named && p.Name != atom })
}

func currentPredicate(m *machine.Machine, args []term.Term) bool {
	indicator := m.Unqualified(args[0])
	var name, arity term.Term = m.NewVar(), m.NewVar()
	if !m.Unify(indicator, term.Pair(term.Slash, name, arity)) {
		panic(term.TypeError("predicate_indicator", indicator))
	}
	name = m.Unqualified(name)
	return machine.OneOf(m, usersProcs(m, name, arity), func(p *machine.Proc) bool {
		return m.Unify(name, p.Name) && m.Unify(arity, term.Int(p.Arity))
	})
}

func generalHead(m *machine.Machine, p *machine.Proc) term.Term {
	args := make([]term.Term, p.Arity)
	for i := range args {
		args[i] = m.NewVar()
	}
	return term.Apply(p.Name, args)
}

func currentPredicateHead(m *machine.Machine, args []term.Term) bool {
	return machine.OneOf(m, usersProcs(m, args[0], m.NewVar()), func(p *machine.Proc) bool {
		return m.Unify(args[0], p.Name) && m.Unify(m.Unqualified(args[1]), generalHead(m, p))
	})
}

func predicateProperty(m *machine.Machine, args []term.Term) bool {
	head, wanted := m.Unqualified(args[0]), args[1]
	var procs []*machine.Proc
	if term.IsVar(head) {
		procs = m.User.Procs()
	} else if _, _, ok := term.Callable(head); ok {
		if p, _ := m.Resolve(args[0]); p.Defined() {
			procs = append(procs, p.Target())
		}
	}
	var answers []term.Term
	for _, p := range procs {
		for _, property := range propertiesOf(p, wanted) {
			if m.CanUnify(property, wanted) {
				answers = append(answers, term.Pair(term.Minus, generalHead(m, p), property))
			}
		}
	}
	return machine.OneOf(m, answers, func(answer term.Term) bool {
		return m.Unify(answer, term.Pair(term.Minus, head, wanted))
	})
}

// propertiesOf skips the properties that take a look at every clause when wanted is an atom.
func propertiesOf(p *machine.Proc, wanted term.Term) []term.Term {
	var found []term.Term
	add := func(holds bool, names string, args ...term.Term) {
		if holds {
			for name := range strings.FieldsSeq(names) {
				found = append(found, term.Make(name, args...))
			}
		}
	}
	add(true, "defined visible")
	add(!p.IsUsers(), "built_in system")
	add(p.Builtin != nil, "foreign")
	add(p.Protected, "iso")
	add(p.Dynamic, "dynamic")
	add(!p.Dynamic, "static")
	add(p.Discontiguous, "discontiguous")
	add(p.Multifile, "multifile")
	if p.Builtin != nil {
		return found
	}
	add(true, "interpreted")
	if term.IsAtomic(wanted) {
		return found
	}
	add(p.Compiled(), "runs_on", term.NewAtom("closures"))
	add(!p.Compiled(), "runs_on", term.NewAtom("ichiban"))
	clauses := p.Clauses()
	if len(clauses) > 0 && clauses[0].Source != nil {
		add(true, "file", term.NewAtom(clauses[0].Source.File))
		add(true, "line_count", term.Int(clauses[0].Source.Pos.Line))
	}
	add(true, "number_of_clauses", term.Int(len(clauses)))
	add(true, "number_of_rules", term.Int(len(slices.DeleteFunc(clauses, func(c *machine.Clause) bool { return c.Goals == nil }))))
	return found
}
