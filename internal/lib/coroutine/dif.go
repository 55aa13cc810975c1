package coroutine

import (
	"chessprolog/internal/engine/machine"
	"chessprolog/internal/engine/term"
)

// dif(A, B) holds while some binding of their unifier is still to be made. Each of those is a record,
//
//	pair(Done, X, Y, Left, Right, dif(Entailed, A, B))
//
// that waits on X, and on Y if that is a variable. Left and Right string the records into a chain from true to false.
// A pair that has become identical unifies its two, so the last one to do so fails. Nothing has to be counted.

const (
	pairDone = iota
	pairX
	pairY
	pairLeft
	pairRight
	pairOwner
)

var (
	atomDif   = term.NewAtom("dif")
	atomPair  = term.NewAtom("pair")
	difSolver = machine.Solver{Unify: recheckPairs, Goals: difGoals}
)

func dif(m *machine.Machine, args []term.Term) bool {
	m.DefineSolver(atomDif, &difSolver)
	return keepApart(m, args[0], args[1], term.True, term.False, term.New(atomDif, m.NewVar(), args[0], args[1]))
}

// keepApart makes the part of owner's chain that is between left and right.
func keepApart(m *machine.Machine, x, y, left, right term.Term, owner *term.Struct) bool {
	bindings, unifiable := m.Unifier(x, y)
	if !unifiable {
		finish(m, owner.Args[0])
		forget(m, owner, atomDif, func(pair term.Term) bool { return !isWaiting(pairOf(pair)) })
		return true
	}
	for i, binding := range bindings {
		next := right
		if i < len(bindings)-1 {
			next = m.NewVar()
		}
		pair := term.New(atomPair, m.NewVar(), binding[0], binding[1], left, next, owner)
		for _, side := range binding {
			if v, ok := side.(*term.Var); ok {
				wait(m, v, atomDif, pair)
			}
		}
		left = next
	}
	return len(bindings) > 0 || m.Unify(left, right)
}

func pairOf(record term.Term) []term.Term {
	parts, ok := term.Match(record, atomPair, pairOwner+1)
	if ok {
		_, ok = term.Match(parts[pairOwner], atomDif, 3)
	}
	if !ok {
		panic(term.TypeError("dif_attribute", record))
	}
	return parts
}

func ownerOf(pair []term.Term) *term.Struct { return term.MustStruct(pair[pairOwner]) }

func isWaiting(pair []term.Term) bool {
	return term.IsVar(pair[pairDone]) && term.IsVar(ownerOf(pair).Args[0])
}

func recheckPairs(m *machine.Machine, records, _ term.Term) bool {
	for _, record := range oldestFirst(records) {
		if pair := pairOf(record); isWaiting(pair) {
			finish(m, pair[pairDone])
			if !keepApart(m, pair[pairX], pair[pairY], pair[pairLeft], pair[pairRight], ownerOf(pair)) {
				return false
			}
		}
	}
	return true
}

// difGoals writes what is left of each constraint: dif(X, a), or dif(f(X,Y), f(a,b)) if either binding would do.
func difGoals(m *machine.Machine, v *term.Var) (goals []term.Term) {
	for _, record := range oldestFirst(v.Attr(atomDif)) {
		owner := ownerOf(pairOf(record))
		if !finish(m, owner.Args[0]) {
			continue
		}
		a, b := owner.Arg(1), owner.Arg(2)
		bindings, unifiable := m.Unifier(a, b)
		var xs, ys []term.Term
		for _, binding := range bindings {
			xs, ys = append(xs, binding[0]), append(ys, binding[1])
		}
		switch {
		case !unifiable:
		case term.IsVar(a):
			goals = append(goals, term.Pair(atomDif, a, b))
		case len(bindings) == 1:
			goals = append(goals, term.Pair(atomDif, xs[0], ys[0]))
		default:
			goals = append(goals, term.Pair(atomDif, term.Apply('f', xs), term.Apply('f', ys)))
		}
	}
	return goals
}
