package coroutine

import (
	"chessprolog/internal/engine/machine"
	"chessprolog/internal/engine/term"
)

// when(?=(A, B), Goal) must notice that A and B have become identical, or can no longer unify. Comparing them after
// each binding would take quadratic time. So a copy of A is unified with a copy of B, and each variable keeps its image
// in that copy, as the record
//
//	image(Image, question(Decided, Pairs, Terms))
//
// A binding of the variable is repeated on its image, and fails there just if A and B can no longer unify. Pairs lists
// the X-Y that are to become identical, of which only the first needs a look. Binding Decided wakes the goal.

const (
	questionDecided = iota
	questionPairs
	questionTerms
)

var (
	atomImage    = term.NewAtom("image")
	atomQuestion = term.NewAtom("question")
	// The goal of when/2, which waits on Decided, shows the condition in an answer.
	decidedSolver = machine.Solver{
		Unify: recheckImages,
		Goals: func(*machine.Machine, *term.Var) []term.Term { return nil },
	}
)

// watchDecision returns a variable that is bound once ?=(a, b) holds, which it does not yet.
func watchDecision(m *machine.Machine, a, b term.Term) *term.Var {
	m.DefineSolver(atomDecidable, &decidedSolver)
	bindings, _ := m.Unifier(a, b)
	decided, pairs := m.NewVar(), withPairs(bindings, term.Nil)
	question := term.New(atomQuestion, decided, pairs, pairs)
	for _, pair := range term.MustList(imageOf(m, pairs, question)) {
		sides := term.MustStruct(pair).Args
		m.Unify(sides[0], sides[1])
	}
	return decided
}

func withPairs(bindings [][2]term.Term, pairs term.Term) term.Term {
	for _, binding := range bindings {
		pairs = term.Cons(term.Pair(term.Minus, binding[0], binding[1]), pairs)
	}
	return pairs
}

// imageOf returns t with each variable replaced by its image, and gives one to those that have none.
func imageOf(m *machine.Machine, t term.Term, question *term.Struct) term.Term {
	if term.IsAtomic(t) {
		return t
	}
	vars := term.Variables(t)
	copies := term.MustList(m.CopyPlain(term.Cons(t, variableList(vars))))
	for i, v := range vars {
		if image := findImage(v, question); image != nil {
			m.Unify(copies[i+1], image)
		} else {
			wait(m, v, atomDecidable, term.Pair(atomImage, copies[i+1], question))
		}
	}
	return copies[0]
}

func findImage(v *term.Var, question *term.Struct) term.Term {
	for records := v.Attr(atomDecidable); records != nil; {
		cell, ok := term.Match(records, term.ListCell, 2)
		if !ok {
			break
		}
		if image, its := splitImage(cell[0]); its.Arg(questionDecided) == question.Arg(questionDecided) {
			return image
		}
		records = cell[1]
	}
	return nil
}

func splitImage(record term.Term) (image term.Term, question *term.Struct) {
	parts, ok := term.Match(record, atomImage, 2)
	if ok {
		_, ok = term.Match(parts[1], atomQuestion, questionTerms+1)
	}
	if !ok {
		panic(term.TypeError("when_attribute", record))
	}
	return parts[0], term.MustStruct(parts[1])
}

func isDecided(record term.Term) bool {
	_, question := splitImage(record)
	return !term.IsVar(question.Args[questionDecided])
}

func recheckImages(m *machine.Machine, records, other term.Term) bool {
	for _, record := range oldestFirst(records) {
		if isDecided(record) {
			continue
		}
		image, question := splitImage(record)
		value := imageOf(m, other, question)
		unifiable := m.Store.CanUnify(image, value) && m.Unify(image, value)
		if !unifiable || allIdentical(m, question) {
			finish(m, question.Args[questionDecided])
			forget(m, question.Args[questionTerms], atomDecidable, isDecided)
		}
	}
	return true
}

// allIdentical drops the first pairs of a question that have become identical, and reports whether none is left.
func allIdentical(m *machine.Machine, question *term.Struct) bool {
	before := question.Args[questionPairs]
	pairs := before
	for {
		cell, ok := term.Match(pairs, term.ListCell, 2)
		if !ok {
			return true
		}
		sides := term.MustStruct(cell[0]).Args
		bindings, unifiable := m.Unifier(sides[0], sides[1])
		if !unifiable { // through a binding whose own wakeup is still to come
			return false
		}
		pairs = withPairs(bindings, cell[1])
		if len(bindings) > 0 {
			question.Args[questionPairs] = pairs
			m.OnUndo(func() { question.Args[questionPairs] = before })
			return false
		}
	}
}
