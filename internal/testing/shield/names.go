package shield

import (
	"chessprolog/internal/engine/machine"
	"chessprolog/internal/engine/term"
)

// mostAdded is how many arguments call/N can add to a goal.
const mostAdded = 7

// names is a set of atoms and compounds, by name and arity.
type names map[Predicate]bool

// add adds all the parts of t.
func (n names) add(t term.Term) {
	term.Walk(t, func(part term.Term) bool {
		if name, args, ok := term.Callable(part); ok {
			n[Predicate{name.String(), len(args)}] = true
		}
		return true
	})
}

// has reports whether one of them can become a goal of p.
func (n names) has(p Predicate) bool {
	for added := range min(p.Arity, mostAdded) + 1 {
		if n[Predicate{p.Name, p.Arity - added}] {
			return true
		}
	}
	return false
}

// reading is what the shield has seen in the files as they were loaded.
type reading struct {
	teachersFiles map[string]bool

	studentNames, studentHeads names
	studentUses                names // what the program's clauses mention, apart from their own predicate
	handOutNames, handOutData  names
	testNames                  names
	references                 []Reference
	testDirectives             []term.Term
}

func newReading() reading {
	return reading{
		teachersFiles: map[string]bool{},
		studentNames:  names{}, studentHeads: names{}, studentUses: names{},
		handOutNames: names{}, handOutData: names{},
		testNames: names{},
	}
}

// Trust says that a file is the teacher's.
func (s *Shield) Trust(file string) { s.teachersFiles[file] = true }

// Read hears of each clause and directive of the present Author's. It returns what to load in its place.
func (s *Shield) Read(clause term.Term) term.Term {
	head, body := s.m.Split(clause)
	directive, isDirective := term.Match(clause, term.Neck, 1)
	switch s.Author {
	case Student:
		s.studentNames.add(clause)
		if name, args, ok := term.Callable(head); ok && !isDirective {
			s.noteClause(Predicate{name.String(), len(args)}, body)
		}
		return clause
	case HandOut:
		s.handOutNames.add(clause)
		if !isDirective || !s.isDeclaration(directive[0]) {
			s.handOutData.addArguments(head)
			s.handOutData.addArguments(body)
		}
	case Tests:
		s.testNames.add(clause)
		s.noteReferences(clause)
		if isDirective && !s.isDeclaration(directive[0]) {
			s.testDirectives = append(s.testDirectives, s.m.Copy(directive[0]))
		}
		clause = s.inTestsModule(clause)
	}
	return s.withLibraryGoals(clause)
}

func (r *reading) noteClause(p Predicate, body term.Term) {
	r.studentHeads[p] = true
	wasUsed := r.studentUses[p]
	r.studentUses.add(body)
	r.studentUses[p] = wasUsed
}

// addArguments adds what the goals of a body are given, and not the goals themselves.
func (n names) addArguments(body term.Term) {
	name, args, _ := term.Callable(body)
	for _, arg := range args {
		if machine.IsControl(name, len(args)) {
			n.addArguments(arg)
		} else {
			n.add(arg)
		}
	}
}

// isDeclaration reports whether a goal, such as discontiguous(edge/2), names predicates and calls none.
func (s *Shield) isDeclaration(goal term.Term) bool {
	name, args, ok := term.Callable(goal)
	if !ok || len(args) > machine.MaxArity {
		return false
	}
	library := s.m.LibraryProc(name, len(args))
	return library != nil && library.Traits.Has(machine.NoGoals)
}

// reach returns the predicates of the scopes that some terms lead to, as goals or as data.
func reach(from []term.Term, scopes []*machine.Scope) map[*machine.Proc]bool {
	byName := map[term.Atom][]*machine.Proc{}
	for _, scope := range scopes {
		for _, p := range scope.Procs() {
			byName[p.Name] = append(byName[p.Name], p)
		}
	}
	reached := map[*machine.Proc]bool{}
	visit := func(part term.Term) bool {
		name, args, ok := term.Callable(part)
		if !ok {
			return true
		}
		for _, p := range byName[name] {
			if reached[p] || p.Arity < len(args) || p.Arity > len(args)+mostAdded {
				continue
			}
			reached[p] = true
			for _, c := range p.Clauses() {
				from = append(append(from, c.Args()...), c.Body)
			}
		}
		return true
	}
	for len(from) > 0 {
		next := from[len(from)-1]
		from = from[:len(from)-1]
		term.Walk(next, visit)
	}
	return reached
}
