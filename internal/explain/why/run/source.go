package run

import (
	"iter"
	"slices"

	"chessprolog/internal/engine/machine"
	"chessprolog/internal/engine/term"
	"chessprolog/internal/explain/ports"
	"chessprolog/internal/message"
)

// Source is a clause, or the query, as a term with variables of its own.
type Source struct {
	message.Rule
	Clause *machine.Clause // nil for the query, whose head is true
	Scope  *machine.Scope
	Names  ports.Names
	m      *machine.Machine
	slots  []term.Term
}

func querySource(m *machine.Machine, scope *machine.Scope, goal term.Term, names ports.Names) *Source {
	return &Source{Rule: message.Rule{Head: term.True, Body: goal}, Scope: scope, Names: names, m: m}
}

// SourceOf returns the same Source for a clause each time, and the query for nil.
func (r *Run) SourceOf(c *machine.Clause) *Source {
	if c == nil {
		return r.Query
	}
	if r.sources[c] == nil {
		s := &Source{Clause: c, Scope: c.Proc.Scope, m: r.M, slots: make([]term.Term, c.Vars)}
		s.Head = r.M.Instantiate(c.Head, s.slots)
		s.Body = r.M.Instantiate(c.Body, s.slots)
		s.Names = c.NamesOf(s.slots)
		r.sources[c] = s
	}
	return r.sources[c]
}

// SourcesOf returns the clauses of a predicate of the user's, if it is small enough to study.
func (r *Run) SourcesOf(p *machine.Proc) (sources []*Source) {
	const most = 50
	if clauses := p.Clauses(); len(clauses) <= most && p.IsUsers() {
		for _, c := range clauses {
			sources = append(sources, r.SourceOf(c))
		}
	}
	return sources
}

// Origin returns the clause that made a call, and the goal as it is written there. written is nil if that is unknown.
func (r *Run) Origin(c *Call) (s *Source, written term.Term) {
	name, args, _ := term.Callable(c.Goal)
	isCall := func(goal term.Term) bool {
		other, given, _ := term.Callable(goal)
		return other == name && len(given) == len(args)
	}
	if c.Site != nil && c.Site.Clause.Proc.Visible() {
		s = r.SourceOf(c.Site.Clause)
		written = r.M.Unqualified(r.M.Instantiate(c.Site.Term, s.slots))
		if !isCall(written) { // it is called through call/N
			return s, nil
		}
		return s, written
	}
	s = r.SourceOf(c.Via)
	for goal := range s.Goals() {
		if !isCall(goal) {
			continue
		}
		if written != nil { // it could be either
			return s, nil
		}
		written = goal
	}
	return s, written
}

// UnboundIn lists the variables of the goal, as it is written, that had no value when the call was made.
func (c *Call) UnboundIn(written term.Term) (vars []term.Term) {
	var align func(written, value term.Term)
	align = func(written, value term.Term) {
		switch w := term.Deref(written).(type) {
		case *term.Var:
			if ports.IsSlot(value) && !slices.Contains(vars, term.Term(w)) {
				vars = append(vars, w)
			}
		case *term.Struct:
			if v, ok := value.(*term.Struct); ok && v.Is(w.Functor(), len(w.Args)) {
				for i := range w.Args {
					align(w.Args[i], v.Args[i])
				}
			}
		}
	}
	align(written, c.Called.Goal)
	return vars
}

// Goals yields the goals of the body, and those inside them: in control constructs, and in each argument that a
// predicate declares to be a goal.
func (s *Source) Goals() iter.Seq[term.Term] {
	const most = 2000 // a query may be cyclic
	return func(yield func(term.Term) bool) {
		stack := []term.Term{s.Body}
		for n := 0; len(stack) > 0 && n < most; n++ {
			goal := term.Deref(stack[len(stack)-1])
			stack = stack[:len(stack)-1]
			_, args, callable := term.Callable(goal)
			if !callable {
				continue
			}
			if !yield(goal) {
				return
			}
			for i, arg := range slices.Backward(args) {
				if s.callsArgument(goal, i) {
					stack = append(stack, arg)
				}
			}
		}
	}
}

func (s *Source) callsArgument(goal term.Term, i int) bool {
	name, args, _ := term.Callable(goal)
	switch {
	case machine.IsControl(name, len(args)):
		return true
	case len(args) == 2 && (name == term.Colon || name == term.Caret):
		return i == 1
	}
	p := s.Callee(goal)
	return p != nil && p.Calls(i).IsGoal()
}

// Callee returns the predicate that a goal or the head names, or nil if no predicate can have so many arguments.
func (s *Source) Callee(goal term.Term) *machine.Proc {
	name, args, _ := term.Callable(goal)
	if len(args) > machine.MaxArity {
		return nil
	}
	return s.Scope.Lookup(name, len(args)).Target()
}

// Parts yields the first parts of the head and the body, outermost first.
func (s *Source) Parts() iter.Seq[term.Term] {
	const most = 500
	return func(yield func(term.Term) bool) {
		n := 0
		visit := func(part term.Term) bool {
			n++
			return n <= most && yield(part)
		}
		if term.Walk(s.Head, visit) {
			term.Walk(s.Body, visit)
		}
	}
}

// IsNonterminal reports whether t, the head or a goal, has got its last two arguments from the translation of -->.
func (s *Source) IsNonterminal(t term.Term) bool {
	name, args, _ := term.Callable(t)
	if s.Clause == nil || !message.IsGrammarRule(s.Clause) {
		return false
	}
	if len(args) < 2 || name == term.Equals || name == term.ListCell {
		return false
	}
	rest, ok := term.Deref(args[len(args)-1]).(*term.Var)
	return ok && s.Names[rest] == "" && s.Uses(rest) > 1
}

// Show writes a part of the clause, with the source's names.
func (s *Source) Show(t term.Term) string {
	if name, args, _ := term.Callable(t); s.IsNonterminal(t) {
		t = term.Apply(name, args[:len(args)-2])
	}
	style := ports.Style(message.WithBlanks(t, s.Names))
	if s.Clause == nil {
		return s.m.Syntax.Format(t, style)
	}
	return s.Scope.Syntax().Format(t, style)
}

// Where says where the clause is, to follow the mention of a part of it.
func (s *Source) Where() string {
	switch {
	case s.Clause == nil:
		return "in the query"
	case s.Clause.Source == nil:
		return "in an asserted clause"
	}
	return "at " + ports.PlaceOf(s.Clause)
}

// Cite shows a part of the clause, and says where it is.
func (s *Source) Cite(t term.Term) string { return s.Show(t) + " " + s.Where() }

// IsBaseCase reports whether c may succeed without a call of any of procs.
func IsBaseCase(c *machine.Clause, procs ...*machine.Proc) bool {
	for _, g := range c.Goals {
		if !mayAvoid(g, procs) {
			return false
		}
	}
	return true
}

func mayAvoid(g *machine.Goal, procs []*machine.Proc) bool {
	switch g.Kind {
	case machine.CallGoal:
		return !slices.Contains(procs, g.Proc.Target())
	case machine.AndGoal:
		return mayAvoid(g.A, procs) && mayAvoid(g.B, procs)
	case machine.OrGoal:
		return mayAvoid(g.A, procs) || mayAvoid(g.B, procs)
	case machine.IfGoal, machine.SoftIfGoal:
		elseAvoids := g.C != nil && mayAvoid(g.C, procs)
		return elseAvoids || (mayAvoid(g.A, procs) && mayAvoid(g.B, procs))
	}
	return true
}

// HasBaseCase reports whether one of procs has a clause that may succeed without a call of any of them.
func HasBaseCase(procs ...*machine.Proc) bool {
	for _, p := range procs {
		for _, c := range p.Clauses() {
			if IsBaseCase(c, procs...) {
				return true
			}
		}
	}
	return false
}
