package similar

import (
	"cmp"
	"slices"
	"strconv"

	"chessprolog/internal/engine/syntax"
	"chessprolog/internal/engine/term"
)

// feature is a piece of structure: a goal under its head, or a whole clause. The goals let a clause
// that was changed a little still match, and the whole tells apart clauses that are made of everyday goals.
type feature struct {
	hash
	weight float64 // half its subterms, so that the features of a rule weigh as much as the rule
}

// hash stands for a sequence of words. It is FNV-1a, which needs no memory.
type hash uint64

const emptyHash hash = 14695981039346656037

func (h hash) withNumber(n uint64) hash {
	const prime = 1099511628211
	for range 8 {
		h, n = (h^hash(n&0xff))*prime, n>>8
	}
	return h
}

func (h hash) with(word string) hash {
	for _, r := range word {
		h = h.withNumber(uint64(r))
	}
	return h.withNumber(0)
}

// rule is a clause in its parts.
type rule struct {
	head  term.Term
	goals []term.Term // without the control constructs around them
}

func ruleOf(clause term.Term) rule {
	for _, neck := range []string{":-", "-->", "=>"} {
		if parts, ok := term.Match(clause, term.NewAtom(neck), 2); ok {
			head := appendGoals(nil, parts[0]) // a guard or a pushback follows it
			if head == nil {
				break
			}
			return rule{head[0], appendGoals(head[1:], parts[1])}
		}
	}
	return rule{head: clause}
}

func appendGoals(goals []term.Term, body term.Term) []term.Term {
	name, args, _ := term.Callable(body)
	switch name.String() + "/" + strconv.Itoa(len(args)) {
	case "true/0":
		return goals
	case ",/2", ";/2", "|/2", "->/2", "*->/2", `\+/1`, "{}/1":
		for _, arg := range args {
			goals = appendGoals(goals, arg)
		}
		return goals
	}
	return append(goals, body)
}

// hasher hashes the parts of one clause.
type hasher struct {
	keeps     func(name term.Atom, isGoal bool) bool // whether a name matters
	self      term.Atom                              // the name of the clause's predicate
	variables map[*term.Var]hash
}

// features returns those of a rule, each once. A name that does not matter is known only by its arity.
func (r rule) features(keeps func(name term.Atom, isGoal bool) bool) []feature {
	h := hasher{keeps: keeps, variables: map[*term.Var]hash{}}
	h.self, _, _ = term.Callable(r.head)
	head, size := h.add(emptyHash, r.head, true)
	whole, headSize := head, size
	var all []feature
	for _, goal := range r.goals {
		sum, goalSize := h.add(emptyHash, goal, true)
		all = append(all, feature{head.withNumber(uint64(sum)), float64(goalSize) / 2})
		whole += sum // a sum, so that the order of the goals matters only through their variables
		size += goalSize
	}
	all = append(all, feature{whole.with("clause"), float64(size+headSize) / 2})
	slices.SortFunc(all, func(a, b feature) int { return cmp.Compare(a.hash, b.hash) })
	return slices.Compact(all)
}

// add hashes a term after sum, and counts its subterms.
func (h hasher) add(sum hash, t term.Term, isGoal bool) (hash, int) {
	size := 0
	term.Walk(t, func(part term.Term) bool {
		sum = h.addOne(sum, part, isGoal && size == 0)
		size++
		return true
	})
	return sum, size
}

func (h hasher) addOne(sum hash, t term.Term, isGoal bool) hash {
	if v, ok := t.(*term.Var); ok {
		// A variable is known by the place where it first stands.
		if _, seen := h.variables[v]; !seen {
			h.variables[v] = sum
		}
		return sum.with("variable").withNumber(uint64(h.variables[v]))
	}
	name, args, isCallable := term.Callable(t)
	switch {
	case term.IsNumber(t):
		return sum.with(syntax.NewDialect().Format(t, syntax.Quoted))
	case !isCallable:
		return sum.with("name").withNumber(0) // a string, which is as easily reworded as an atom
	case h.keeps(name, isGoal):
		sum = sum.with("kept").with(name.String())
	case name == h.self && isGoal:
		sum = sum.with("self")
	default:
		sum = sum.with("name")
	}
	return sum.withNumber(uint64(len(args)))
}
