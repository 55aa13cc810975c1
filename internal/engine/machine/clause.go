package machine

import (
	"math"
	"slices"

	"chessprolog/internal/engine/syntax"
	"chessprolog/internal/engine/term"
)

// Clause is a stored clause. Its terms are templates, so it shares no variable with any goal.
type Clause struct {
	code  *Code
	born  int64      // the generation that added it, negated by asserta/1, so that it gives the order of clauses
	died  int64      // the generation from which calls do not see it
	alone [1]*Clause // itself, as a list

	Proc       *Proc
	Head, Body Term
	Vars       int     // the number of variables
	Slots      int     // Vars, and one more for each condition
	Goals      []*Goal // the conjuncts of the body; none for a fact
	Matching   bool    // it was written with =>, and Body has its guard and a cut in front
	Source     *Source // nil if it was asserted
	start      *Step
	onVM       *vmClause
}

// Source is where a clause was read.
type Source struct {
	File  string
	Pos   syntax.Pos
	Names []string // of each variable; empty for _
}

// Args returns the templates of the head's arguments.
func (c *Clause) Args() []Term {
	if head, ok := c.Head.(*term.Struct); ok {
		return head.Args
	}
	return nil
}

// Name returns the name of a variable in the source, or "".
func (c *Clause) Name(v term.Slot) string {
	if c.Source == nil || int(v) >= len(c.Source.Names) {
		return ""
	}
	return c.Source.Names[v]
}

// NamesOf gives the source's names to those of the clause's variables that are still unbound in slots.
func (c *Clause) NamesOf(slots []Term) map[*term.Var]string {
	names := map[*term.Var]string{}
	for i := c.Vars - 1; i >= 0; i-- { // of two names for one variable, the first wins
		if v, ok := term.Deref(slots[i]).(*term.Var); ok && c.Name(term.Slot(i)) != "" {
			names[v] = c.Name(term.Slot(i))
		}
	}
	return names
}

// Erased reports whether c has been retracted.
func (c *Clause) Erased() bool { return c.died != math.MaxInt64 }

// Split returns the head and the body of a clause, without Module: prefixes on the head.
func (m *Machine) Split(clause Term) (head, body Term) {
	_, head, body = m.User.Split(clause)
	return head, body
}

// Split takes apart a clause that is written in s. owner is the scope of its predicate,
// and the one that body is read in.
func (s *Scope) Split(clause Term) (owner *Scope, head, body Term) {
	s, head = s.Strip(clause)
	body = term.True
	if rule, ok := term.Match(head, term.Neck, 2); ok {
		head, body = rule[0], term.Deref(rule[1])
	} else if rule, ok := term.Match(head, MatchNeck, 2); ok {
		head, body = matchingRule(rule[0], rule[1])
	}
	owner, head = s.Strip(head)
	if owner != s && !term.Is(body, term.True) {
		body = s.WithModule(body)
	}
	return owner, head, body
}

// NewClause checks a clause that is written in s, and prepares it for Add.
// If it was read from a file, from is the sentence that it came of.
func (s *Scope) NewClause(clause Term, file string, from *syntax.Sentence) (c *Clause) {
	if rule, ok := term.Match(s.m.Unqualified(clause), MatchNeck, 2); ok {
		s.m.Try(func() bool {
			c = s.newClause(s.m.foldGuard(clause, rule), file, from)
			c.Matching = true
			return true
		})
		return c
	}
	return s.newClause(clause, file, from)
}

func (s *Scope) newClause(clause Term, file string, from *syntax.Sentence) *Clause {
	owner, head, body := s.Split(clause)
	term.MustCallable(head)
	c := &Clause{Body: term.True, died: math.MaxInt64}
	var vars []*term.Var
	if term.Is(body, term.True) {
		c.Head, vars = term.Template(head)
	} else {
		var rule Term
		rule, vars = term.Template(term.Pair(term.Neck, head, body))
		c.Head, c.Body = rule.(*term.Struct).Args[0], rule.(*term.Struct).Args[1]
	}
	c.Vars, c.Slots = len(vars), len(vars)

	var layout *syntax.Layout
	if from != nil {
		c.Source = &Source{File: file, Pos: from.Layout.Pos, Names: namesOf(vars, from.Names)}
		if _, plain := term.Match(clause, term.Neck, 2); plain && clause == from.Term {
			layout = Child(from.Layout, 1)
		}
	}
	if !term.Is(body, term.True) {
		home, _ := s.Strip(clause)
		c.buildBody(home, owner, body, layout)
	}
	return c
}

func namesOf(vars []*term.Var, known []syntax.Name) []string {
	if len(vars) == 0 {
		return nil
	}
	byVar := make(map[*term.Var]string, len(known))
	for _, name := range known {
		byVar[name.Var] = name.Text
	}
	names := make([]string, len(vars))
	for i, v := range vars {
		names[i] = byVar[v]
	}
	return names
}

// Add puts c at the end of p, or at the start.
func (m *Machine) Add(p *Proc, c *Clause, first bool) {
	if p.all.size == 0 {
		p.matching = c.Matching
	} else if p.matching != c.Matching {
		panic(term.PermissionError("assert", "procedure", p.Indicator()).
			Because("one predicate cannot have both => rules and :- clauses"))
	}
	m.generation++
	c.Proc, c.born = p, m.generation
	if first {
		c.born = -c.born
	}
	for _, g := range c.Goals {
		g.markTraced(p)
	}
	p.insert(c, first)
	m.noteChange(c)
}

// Erase removes a clause. Calls that have already begun still see it.
func (m *Machine) Erase(c *Clause) {
	if c.Erased() {
		return
	}
	m.generation++
	c.died = m.generation
	c.Proc.remove(c)
	m.vm.release(c)
	m.noteChange(c)
}

// Match unifies the head of c with args, and returns the values of its variables.
// Those that only the body has are nil.
func (m *Machine) Match(c *Clause, args []Term) (slots []Term, ok bool) {
	slots = make([]Term, c.Slots)
	if !m.unifyHead(c, slots, args) {
		return nil, false
	}
	return slots, true
}

// UnifyClause unifies the head of c with args, and then bodyTemplate, which has the slots of c, with body.
func (m *Machine) UnifyClause(c *Clause, args []Term, bodyTemplate, body Term) bool {
	m.spareSlots = slices.Grow(m.spareSlots[:0], c.Vars)[:c.Vars]
	clear(m.spareSlots)
	return m.unifyHead(c, m.spareSlots, args) && m.UnifyTemplate(bodyTemplate, m.spareSlots, body)
}

func (m *Machine) unifyHead(c *Clause, slots, args []Term) bool {
	for i, pattern := range c.Args() {
		if !m.UnifyTemplate(pattern, slots, args[i]) {
			return false
		}
	}
	return true
}
