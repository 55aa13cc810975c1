// Package tabling remembers the answers of the predicates that a program declares with table/1.
//
// The first call of each variant runs the clauses, and stores their answers in a table. A call that meets a table
// which is still being filled is suspended, and resumed with each answer as it arrives. When a set of calls that depend
// on each other has no work left, their tables are complete, and only then does the caller get answers.
//
// Start with evaluate.go and consumer.go. pack.go and chunk.go store the terms, and incremental.go follows changes.
package tabling

import (
	"chessprolog/internal/engine/machine"
	"chessprolog/internal/engine/term"
	"chessprolog/internal/lib/loader"
)

// Library returns the predicates.
func Library() machine.Library { return machine.Library{Title: "Tabling", Builtins: builtins} }

const loop = "table(reach/1), assertz((reach(_X) :- reach(_X))), assertz(reach(a1))"

var builtins = []machine.Builtin{
	{
		Modes:  "table(:Predicates) is det",
		Traits: machine.NoGoals | machine.Declares,
		Doc: "Remembers the answers of Name/Arity, so that left recursion and cycles end. In a head " +
			"such as path(_,_,min), min, max, first, last, sum, lattice(Join/3) and po(Keep/2) keep " +
			"one answer for the other arguments.",
		Example: loop + ", findall(_X, reach(_X), L)",
		Output:  "L = [a1]",
		Func:    declare,
	},
	{
		Modes:   "tnot(:Goal) is semidet",
		Traits:  machine.NoEffects,
		Doc:     "The tabled Goal has no answer. It is an error if Goal depends on this call.",
		Example: loop + ", X = h8, tnot(reach(X))",
		Output:  "X = h8",
		Control: tabledNot,
	},
	{
		Modes:   "abolish_all_tables is det",
		Doc:     "Forgets all the answers, which is needed after a change to the facts that they depend on.",
		Example: loop + ", reach(_), assertz(reach(b2)), abolish_all_tables, findall(_X, reach(_X), L)",
		Output:  "L = [a1,b2]",
		Func:    abolishAll,
	},
	{
		Modes:   "abolish_table_subgoals(:Goal) is det",
		Traits:  machine.NoGoals,
		Doc:     "Forgets the answers of the predicate of Goal.",
		Example: loop + ", reach(_), assertz(reach(b2)), abolish_table_subgoals(reach(_)), findall(_X, reach(_X), L)",
		Output:  "L = [a1,b2]",
		Func:    abolishSubgoals,
	},
	{
		Modes:   "abolish_private_tables is det",
		Doc:     "The same as abolish_all_tables/0, since there is one thread.",
		Example: loop + ", reach(_), assertz(reach(b2)), abolish_private_tables, findall(_X, reach(_X), L)",
		Output:  "L = [a1,b2]",
		Func:    abolishAll,
	},
	{
		Modes:   "abolish_module_tables(+Module) is det",
		Doc:     "Forgets the answers of the predicates of Module.",
		Example: loop + ", reach(_), assertz(reach(b2)), abolish_module_tables(user), findall(_X, reach(_X), L)",
		Output:  "L = [a1,b2]",
		Func:    abolishModule,
	},
	{
		Modes:   "untable(:Indicators) is det",
		Traits:  machine.NoGoals,
		Doc:     "Undoes table/1.",
		Example: "table(side/1), assertz(side(w)), assertz(side(w)), untable(side/1), findall(_X, side(_X), L)",
		Output:  "L = [w,w]",
		Func:    untable,
	},
	{
		Modes:   "current_table(:Goal, -Table) is semidet",
		Traits:  machine.NoGoals,
		Doc:     "There is a table for Goal, or for one that differs only in the names of its variables.",
		Example: loop + ", reach(X), current_table(reach(_), _)",
		Output:  "X = a1",
		Func:    currentTable,
	},
}

// predicate is one that is tabled.
type predicate struct {
	state  *state
	proc   *machine.Proc
	modes  []mode // of each argument; nil if all answers are kept
	moded  int    // how many arguments have a mode
	tables map[string]*table
	undone bool // by untable/1
	// incremental says that a table is forgotten when a clause that it depends on changes.
	incremental bool
}

var atomAs = term.NewAtom("as")

func declare(m *machine.Machine, args []term.Term) bool {
	stateOf(m).declare(m.User, args[0], options{})
	return true
}

func (s *state) declare(scope *machine.Scope, predicates term.Term, as options) {
	scope.EachItem(predicates, func(scope *machine.Scope, item term.Term) {
		if parts, ok := term.Match(item, atomAs, 2); ok && !as.given {
			s.declare(scope, parts[0], as.with(scope, parts[1]))
			return
		}
		name, args := term.MustCallable(item)
		declared := predicate{state: s, incremental: as.incremental}
		if len(args) == 2 && (name == term.Slash || name.String() == "//") {
			declared.proc = scope.Own(machine.SplitIndicator(item))
		} else {
			declared.modes, declared.moded = modesOf(scope, args)
			declared.proc = scope.Own(name, len(args))
		}
		declared.proc.Dynamic = declared.proc.Dynamic || as.dynamic
		s.add(declared)
	})
}

// options are those words after `as` that have an effect.
type options struct{ incremental, dynamic, given bool }

func (o options) with(scope *machine.Scope, words term.Term) options {
	o.given = true
	scope.EachItem(words, func(_ *machine.Scope, word term.Term) {
		name, _ := term.MustCallable(word)
		switch name.String() {
		case "incremental":
			o.incremental = true
		case "dynamic":
			o.dynamic = true
		case "variant", "subsumptive", "shared", "private", "opaque":
		case "monotonic", "lazy", "max_answers", "subgoal_abstract", "answer_abstract":
			panic(term.DomainError("table_option", word).
				Because("chessprolog does not have monotonic tables or restraints"))
		default:
			panic(term.DomainError("table_option", word))
		}
	})
	return o
}

func (s *state) add(declared predicate) {
	if s.predicates == nil {
		s.predicates = map[*machine.Proc]*predicate{}
		l := loader.Of(s.m)
		l.OnUnload = append(l.OnUnload, s.forgetAll)
	}
	if declared.incremental && s.calls == nil {
		s.calls = map[*machine.Proc]calls{}
		s.m.Watch(s)
	}
	proc := declared.proc
	if proc.Tabled {
		s.predicates[proc].forget()
		*s.predicates[proc] = declared
		return
	}
	proc.Tabled, s.predicates[proc] = true, &declared
	proc.Wrap(func(_ *machine.Machine, clauses func() *machine.Step) *machine.Step {
		if declared.undone {
			return clauses()
		}
		return s.call(&declared, clauses)
	})
}

// forget drops the complete tables. Those that are being filled are still needed.
func (p *predicate) forget() {
	tables := p.tables
	p.tables = map[string]*table{} // a map never shrinks
	for text, t := range tables {
		if t.complete {
			t.forget()
		} else {
			p.tables[text] = t
		}
	}
}

func (s *state) forgetAll() {
	for _, p := range s.predicates {
		p.forget()
	}
	if len(s.open) == 0 {
		clear(s.calls)
	}
}

func abolishAll(m *machine.Machine, _ []term.Term) bool {
	stateOf(m).forgetAll()
	return true
}

func abolishSubgoals(m *machine.Machine, args []term.Term) bool {
	proc, _ := m.Resolve(args[0])
	if p := stateOf(m).predicates[proc.Target()]; p != nil {
		p.forget()
	}
	return true
}

func abolishModule(m *machine.Machine, args []term.Term) bool {
	module := m.FindModule(term.MustAtom(args[0]))
	for proc, p := range stateOf(m).predicates {
		if proc.Scope == module {
			p.forget()
		}
	}
	return true
}

func untable(m *machine.Machine, args []term.Term) bool {
	m.User.EachItem(args[0], func(scope *machine.Scope, item term.Term) {
		if proc := scope.Lookup(machine.SplitIndicator(item)); proc.Tabled {
			proc.Tabled, stateOf(m).predicates[proc].undone = false, true
			delete(stateOf(m).predicates, proc)
		}
	})
	return true
}

func currentTable(m *machine.Machine, args []term.Term) bool {
	s := stateOf(m)
	proc, goalArgs := m.Resolve(args[0])
	if !proc.Target().Tabled {
		return false
	}
	p := s.predicates[proc.Target()]
	plain, _ := p.split(goalArgs)
	s.packer.packPlain(plain)
	t := p.tables[string(s.packer.text)]
	return t != nil && m.Unify(args[1], t)
}

func tabledNot(m *machine.Machine, args []term.Term) *machine.Step {
	if proc, _ := m.Resolve(args[0]); !proc.Target().Tabled {
		panic(term.PermissionError("tnot", "non_tabled_procedure", proc.Target().Indicator()).Because(`use \+ for it`))
	}
	m.Otherwise(m.Succeed)
	m.CommitOnExit(m.Height()-1, false)
	return m.CallTerm(args[0])
}
