package clpfd

import (
	"slices"

	"chessprolog/internal/engine/machine"
	"chessprolog/internal/engine/term"
	"chessprolog/internal/lib/fd"
)

// part is a set of variables that constraints connect. The oldest speaks for them all, so each goal is given once.
type part struct {
	speaker *variable
	goals   []term.Term
}

// Portable implements term.Portable. A copy of the speaker gets the list of goals, and one of any other
// variable gets the speaker. The goals are posted when a constraint or a binding first touches the copy.
func (v *variable) Portable(*term.Var) term.Term {
	p := v.store.partOf(v)
	if p.speaker != v {
		return p.speaker.prolog
	}
	return term.List(p.goals...)
}

func (s *store) residualGoals(_ *machine.Machine, v *term.Var) []term.Term {
	value := v.Attr(s.module)
	if live, ok := value.(*variable); ok {
		value = live.Portable(v)
	}
	goals, _ := term.Prefix(value)
	for i, goal := range goals {
		if Monotonic(s.m) {
			goal = s.marked(goal)
		}
		goals[i] = term.Pair(term.Colon, s.module, goal)
	}
	return goals
}

// revive posts the goals that a copied attribute holds or leads to.
func (s *store) revive(value term.Term) {
	if term.IsVar(value) {
		s.variable(value)
		return
	}
	defer func(origin fd.Note) { s.Origin = origin }(s.Origin)
	goals, _ := term.Prefix(value)
	for _, domains := range [...]bool{true, false} { // with the domains first, the others have less to do
		for _, goal := range goals {
			name, args := term.MustCallable(goal)
			if isDomain := name == s.in; isDomain == domains && !s.Failed() {
				s.Origin = goal
				posterOf(name, len(args))(s, args)
			}
		}
	}
}

func posterOf(name term.Atom, arity int) func(*store, []term.Term) {
	switch key := name.String(); {
	case key == "all_different" && arity == 1:
		return (*store).postAllDifferent
	case key == "all_distinct" && arity == 1:
		return (*store).postAllDistinct
	case key == "circuit" && arity == 1:
		return (*store).postCircuit
	case key == "cumulative" && arity > 0:
		return (*store).postCumulative
	case key == "element" && arity == 3:
		return (*store).postElement
	case key == "global_cardinality" && arity == 2:
		return (*store).postCardinality
	case key == "lex_chain" && arity == 1:
		return (*store).postLexChain
	case key == "serialized" && arity == 2:
		return (*store).postSerialized
	case key == "zcompare" && arity == 3:
		return (*store).postOrder
	case key == "tuples_in" && arity == 2:
		return (*store).postTuplesIn
	}
	return (*store).postFormula
}

func (s *store) partOf(v *variable) *part {
	if p := s.parts[v.solver]; p != nil && p.speaker.unbound() {
		return p
	}
	if s.parts == nil {
		s.parts = map[*fd.Var]*part{}
	}
	p := &part{}
	s.parts[v.solver] = p
	members, goals := []*fd.Var{v.solver}, map[*fd.Constraint]term.Term{}
	for i := 0; i < len(members); i++ {
		s.m.Poll()
		for _, c := range members[i].Constraints() {
			if _, seen := goals[c]; seen {
				continue
			}
			goals[c] = describe(s, c)
			if goals[c] == nil {
				continue
			}
			for _, other := range c.Rule.Vars() {
				other = other.Root()
				if !other.Fixed() && s.parts[other] != p {
					s.parts[other], members = p, append(members, other)
				}
			}
		}
	}
	slices.SortFunc(members, func(a, b *fd.Var) int { return a.ID() - b.ID() })
	listed := map[term.Term]bool{nil: true}
	var last []term.Term // goals that are an error unless the domains come first
	for _, member := range members {
		if owner := member.Owner.(*variable); p.speaker == nil && owner.unbound() {
			p.speaker = owner
		}
		if !member.Equal(fd.All) {
			p.goals = append(p.goals, term.Pair(s.in, termOf(member), s.domainOf(member)))
		}
		for _, c := range member.Constraints() {
			goal := goals[c]
			_, needsDomains := c.Rule.(*fd.Cumulative)
			switch {
			case listed[goal]:
			case needsDomains:
				last = append(last, goal)
			default:
				p.goals = append(p.goals, goal)
			}
			listed[goal] = true
		}
	}
	p.goals = append(p.goals, last...)
	if p.speaker == nil { // the program has moved the attribute to another variable
		p.speaker = v
	}
	if p.goals == nil {
		p.goals = []term.Term{term.Pair(s.in, v.prolog, s.domainOf(v.solver))}
	}
	return p
}
