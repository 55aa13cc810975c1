package library

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"chessprolog/internal/engine/machine"
	"chessprolog/internal/engine/syntax"
	"chessprolog/internal/engine/term"
)

var reflectionBuiltins = []machine.Builtin{
	{
		Modes:   "listing is det",
		Traits:  machine.Prints,
		Doc:     "Prints the whole program.",
		Example: "assertz(seen(a)), listing",
		Output:  ":- dynamic seen/1.\n\nseen(a).\n",
		Func:    listAll,
	},
	{
		Modes:   "listing(:What) is det",
		Traits:  machine.Prints | machine.NoGoals,
		Doc:     "Prints the clauses of Name, Name/Arity or a list of those, with the variable names of the source.",
		Example: "assertz(seen(a)), listing(seen/1)",
		Output:  ":- dynamic seen/1.\n\nseen(a).\n",
		Func:    listing,
	},
	{
		Modes:   "listing(:What, +Options) is det",
		Traits:  machine.Prints | machine.NoGoals,
		Doc:     "As listing/1. The options have no effect.",
		Example: "assertz(seen(a)), listing(seen/1, [])",
		Output:  ":- dynamic seen/1.\n\nseen(a).\n",
		Func:    listing,
	},
	{
		Modes:   "current_predicate(:Indicator) is nondet",
		Traits:  machine.ISO | machine.NoEffects | machine.NoGoals,
		Doc:     "The program defines the predicate Name/Arity, or the grammar rule Name//Arity.",
		Example: "assertz(seen(a)), current_predicate(seen/N)",
		Output:  "N = 1",
		Func:    currentPredicate,
	},
	{
		Modes:   "current_predicate(?Name, :Head) is nondet",
		Traits:  machine.NoEffects | machine.NoGoals,
		Doc:     "The program defines the predicate of Head, whose name is Name.",
		Example: "assertz(seen(a)), current_predicate(N, seen(_))",
		Output:  "N = seen",
		Func:    currentPredicateHead,
	},
	{
		Modes:  "predicate_property(:Head, ?Property) is nondet",
		Traits: machine.ISO | machine.NoEffects | machine.NoGoals,
		Doc: "The predicate of Head is defined, visible, built_in, system, iso, foreign, static, dynamic, " +
			"discontiguous, multifile, exported, tabled, det or ssu, or has number_of_clauses(N), " +
			"number_of_rules(N), file(F), line_count(L), imported_from(Module), " +
			"meta_predicate(Head) or runs_on(ichiban or closures).",
		Example: "assertz(seen(a)), predicate_property(seen(_), number_of_clauses(N))",
		Output:  "N = 1",
		Func:    predicateProperty,
	},
}

func listAll(m *machine.Machine, _ []term.Term) bool {
	for _, p := range m.User.Procs() {
		listProc(m, m.User, p)
	}
	return true
}

func listing(m *machine.Machine, args []term.Term) bool {
	m.User.EachItem(args[0], func(scope *machine.Scope, what term.Term) {
		name, arity := term.Atom(0), -1
		if parts, ok := term.Match(what, term.Slash, 2); ok && term.IsVar(parts[1]) {
			name = term.MustAtom(parts[0])
		} else if only, ok := what.(term.Atom); ok {
			name = only
		} else {
			name, arity = machine.SplitIndicator(what)
		}
		other := func(p *machine.Proc) bool { return (arity >= 0 && p.Arity != arity) || !p.Defined() }
		procs := slices.DeleteFunc(scope.Names(name), other)
		if len(procs) == 0 {
			procs = slices.DeleteFunc(m.Named(name), other)
		}
		if len(procs) == 0 && arity >= 0 {
			procs = slices.DeleteFunc([]*machine.Proc{scope.Lookup(name, arity)}, other)
		}
		if len(procs) == 0 {
			shown := m.Syntax.Format(what, syntax.Style{Quoted: true, MaxDepth: 10})
			fmt.Fprintf(m.Streams.UserErr, "warning: listing/1: there is no predicate %s\n", shown)
		}
		for _, p := range procs {
			listProc(m, scope, p.Target())
		}
	})
	return true
}

// listProc prints p so that it would read back in scope.
func listProc(m *machine.Machine, scope *machine.Scope, p *machine.Proc) {
	out := m.Streams.Out
	inModule := p.InModule
	if p.Scope == scope {
		inModule = func(t term.Term) term.Term { return t }
	}
	indicator := m.Syntax.Format(inModule(term.Indicator(p.Name, p.Arity)), syntax.Style{Quoted: true})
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
	if p.Meta != nil {
		fmt.Fprintf(out, ":- meta_predicate %s.\n", m.Syntax.Format(inModule(p.Meta), syntax.Style{Quoted: true}))
	}
	if p.Tabled {
		fmt.Fprintf(out, ":- table %s as variant.\n", indicator)
	}
	hasDeclarations := p.Dynamic || p.Multifile || p.Meta != nil || p.Tabled
	if hasDeclarations {
		fmt.Fprintln(out)
	}
	for _, c := range p.Clauses() {
		m.Poll()
		slots := make([]term.Term, c.Vars)
		whole := m.Written(c, slots)
		if c.Goals == nil {
			whole = inModule(whole)
		} else if rule := whole.(*term.Struct); !c.Matching {
			rule.Args[0] = inModule(rule.Args[0])
		}
		// The writer raises its own errors.
		_ = m.Syntax.WriteClause(polled{m}, whole, c.NamesOf(slots), c.Proc.Scope.IsGoalArgument)
	}
	fmt.Fprintln(out)
}

// polled is the current output, with the limits checked at each write.
type polled struct{ m *machine.Machine }

func (p polled) Write(data []byte) (int, error) {
	p.m.Poll()
	return p.m.Streams.Out.Write(data)
}

// scopesOf takes the prefix off Module:Term. If Module is unbound, it stands for every module.
func scopesOf(m *machine.Machine, t term.Term) (scopes []*machine.Scope, module, plain term.Term) {
	scope, plain := m.User.StripIndicator(t)
	if parts, ok := term.Match(plain, term.Colon, 2); ok && term.IsVar(parts[0]) {
		return m.Modules(), parts[0], term.Deref(parts[1])
	}
	return []*machine.Scope{scope}, scope.Prefix(), plain
}

// usersProcs lists the names that scopes have for the user's predicates,
// narrowed by name and arity where those are bound.
func usersProcs(scopes []*machine.Scope, name, arity term.Term) (procs []*machine.Proc) {
	atom, named := term.Deref(name).(term.Atom)
	n, counted := term.Deref(arity).(term.Int)
	for _, s := range scopes {
		if !named || !counted {
			procs = append(procs, s.Names(term.Deref(name))...)
		} else if n >= 0 && n <= machine.MaxArity && s.Lookup(atom, int(n)).Target().IsUsers() {
			procs = append(procs, s.Lookup(atom, int(n)))
		}
	}
	return procs
}

func currentPredicate(m *machine.Machine, args []term.Term) bool {
	scopes, module, indicator := scopesOf(m, args[0])
	var name, arity term.Term = m.NewVar(), m.NewVar()
	wanted, lists := arity, 0
	if parts, isGrammar := term.Match(indicator, machine.GrammarSlash, 2); isGrammar {
		name, arity, lists = parts[0], parts[1], 2
	} else if !m.Unify(indicator, term.Pair(term.Slash, name, arity)) {
		panic(term.TypeError("predicate_indicator", indicator))
	}
	return machine.OneOf(m, usersProcs(scopes, name, wanted), func(p *machine.Proc) bool {
		fits := p.Arity >= lists && m.Unify(arity, term.Int(p.Arity-lists))
		return fits && m.Unify(name, p.Name) && m.Unify(module, p.Scope.Prefix())
	})
}

func generalHead(m *machine.Machine, p *machine.Proc) term.Term {
	args := make([]term.Term, p.Arity)
	for i := range args {
		args[i] = m.NewVar()
	}
	return term.Apply(p.Name, args)
}

// procsOfHead is usersProcs for a head that may be unbound.
func procsOfHead(m *machine.Machine, scopes []*machine.Scope, name, head term.Term) []*machine.Proc {
	if atom, args, ok := term.Callable(head); ok {
		return usersProcs(scopes, atom, term.Int(len(args)))
	}
	return usersProcs(scopes, name, m.NewVar())
}

func currentPredicateHead(m *machine.Machine, args []term.Term) bool {
	scopes, module, head := scopesOf(m, args[1])
	return machine.OneOf(m, procsOfHead(m, scopes, args[0], head), func(p *machine.Proc) bool {
		return m.Unify(args[0], p.Name) && m.Unify(head, generalHead(m, p)) && m.Unify(module, p.Scope.Prefix())
	})
}

func predicateProperty(m *machine.Machine, args []term.Term) bool {
	scopes, module, head := scopesOf(m, args[0])
	procs, wanted := procsOfHead(m, scopes, head, head), args[1]
	if name, parts, ok := term.Callable(head); ok && len(procs) == 0 && scopes[0].Lookup(name, len(parts)).Defined() {
		procs = append(procs, scopes[0].Lookup(name, len(parts)))
	}
	var answers []term.Term
	for _, p := range procs {
		for _, property := range propertiesOf(p, wanted) {
			if m.Store.CanUnify(property, wanted) {
				answers = append(answers, term.List(p.Scope.Prefix(), generalHead(m, p), property))
			}
		}
	}
	return machine.OneOf(m, answers, func(answer term.Term) bool {
		return m.Unify(answer, term.List(module, head, wanted))
	})
}

// propertiesOf skips the properties that take a look at every clause when wanted is an atom.
func propertiesOf(name *machine.Proc, wanted term.Term) []term.Term {
	p := name.Target()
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
	add(p.Traits.Has(machine.ISO), "iso")
	add(p.Dynamic, "dynamic")
	add(!p.Dynamic, "static")
	add(p.Discontiguous, "discontiguous")
	add(p.Multifile, "multifile")
	add(p.Tabled, "tabled")
	add(p.Det, "det")
	add(name.Exported(), "exported")
	if head := metaHead(p); head != nil {
		add(true, "meta_predicate", head)
	}
	if p != name && p.Scope != nil && p.Scope.IsModule() {
		add(true, "imported_from", p.Scope.Name)
	}
	if p.Builtin != nil {
		return found
	}
	add(true, "interpreted")
	add(p.Matching(), "ssu")
	if term.IsAtomic(wanted) {
		return found
	}
	add(p.Compiled(), "runs_on", term.NewAtom("closures"))
	add(!p.Compiled(), "runs_on", term.NewAtom("ichiban"))
	clauses := p.Clauses()
	if len(clauses) > 0 && clauses[0].Source != nil {
		add(true, "file", term.NewAtom(cmp.Or(p.File, clauses[0].Source.File)))
		add(true, "line_count", term.Int(clauses[0].Source.Pos.Line))
	}
	add(true, "number_of_clauses", term.Int(len(clauses)))
	rules := slices.DeleteFunc(clauses, func(c *machine.Clause) bool { return c.Goals == nil })
	add(true, "number_of_rules", term.Int(len(rules)))
	return found
}
