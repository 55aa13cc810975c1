package oracle

import (
	"slices"
	"strings"

	"chessprolog/internal/engine/machine"
	"chessprolog/internal/engine/term"
	"chessprolog/internal/message"
)

// editor makes the small changes to a clause that undo a beginner's usual slips.
// None adds a cut, since a cut in one clause can hide the fault of the next.
type editor struct {
	clause    *machine.Clause
	procs     []*machine.Proc // of the program
	variables []term.Term
	terms     []term.Term // what may stand in the place of an argument
}

// editsOf returns templates of rules. They may have one more variable than the clause.
func editsOf(clause *machine.Clause, procs []*machine.Proc) (rules []term.Term) {
	e := newEditor(clause, procs)
	for _, head := range e.inArguments(clause.Head, e.ofTerm) {
		rules = append(rules, term.Pair(term.Neck, head, clause.Body))
	}
	for _, body := range e.ofBody(message.Conjuncts(clause.Body)) {
		rules = append(rules, withBody(clause, body))
	}
	return slices.Concat(rules, evaluations(clause), separations(clause))
}

// evaluations has is/2 work out an expression that stands as an argument, as in fact(N-1, F).
func evaluations(clause *machine.Clause) (rules []term.Term) {
	goals, value := message.Conjuncts(clause.Body), term.Slot(clause.Vars)
	for _, arg := range clause.Args() {
		if isSumOrProduct(arg) {
			body := append(slices.Clone(goals), term.Make("is", value, arg))
			rules = append(rules, term.Pair(term.Neck, replaced(clause.Head, arg, value), conjunction(body)))
		}
	}
	for i, g := range goals {
		_, args, _ := term.Callable(g)
		for _, arg := range args {
			if isSumOrProduct(arg) {
				both := []term.Term{term.Make("is", value, arg), replaced(g, arg, value)}
				rules = append(rules, withBody(clause, slices.Concat(goals[:i], both, goals[i+1:])))
			}
		}
	}
	return rules
}

func isSumOrProduct(t term.Term) bool {
	name, args, _ := term.Callable(t)
	return len(args) == 2 && slices.Contains([]string{"+", "-", "*"}, name.String())
}

// separations gives one side of N is N+1 a new variable, which the goals on that side share.
func separations(clause *machine.Clause) (rules []term.Term) {
	goals, other := message.Conjuncts(clause.Body), term.Slot(clause.Vars)
	for i, g := range goals {
		sides, ok := term.Match(g, term.NewAtom("is"), 2)
		if !ok {
			continue
		}
		n, expression := sides[0], sides[1]
		before, after := conjunction(goals[:i]), conjunction(goals[i+1:])
		newOnRight := []term.Term{replaced(before, n, other), term.Make("is", n, replaced(expression, n, other)), after}
		newOnLeft := []term.Term{before, term.Make("is", other, expression), replaced(after, n, other)}
		rules = append(rules, withBody(clause, newOnRight), withBody(clause, newOnLeft))
	}
	return rules
}

// replaced returns a template with other wherever t has old, which is a variable or one particular compound.
func replaced(t, old, other term.Term) term.Term {
	if t == old {
		return other
	}
	compound, ok := t.(*term.Struct)
	if !ok {
		return t
	}
	args := make([]term.Term, len(compound.Args))
	for i, arg := range compound.Args {
		args[i] = replaced(arg, old, other)
	}
	return term.New(compound.Functor(), args...)
}

// widenings lets a strict comparison hold for equals too.
func widenings(clause *machine.Clause) (rules []term.Term) {
	wider := map[string]string{"<": "=<", ">": ">=", "@<": "@=<", "@>": "@>="}
	goals := message.Conjuncts(clause.Body)
	for i, g := range goals {
		if name, args, _ := term.Callable(g); wider[name.String()] != "" {
			edited := slices.Clone(goals)
			edited[i] = term.Make(wider[name.String()], args...)
			rules = append(rules, withBody(clause, edited))
		}
	}
	return rules
}

// withCuts puts a cut before each goal.
func withCuts(clause *machine.Clause) (rules []term.Term) {
	goals := message.Conjuncts(clause.Body)
	for i := range goals {
		rules = append(rules, withBody(clause, slices.Insert(slices.Clone(goals), i, term.Term(term.Cut))))
	}
	return rules
}

func withBody(clause *machine.Clause, goals []term.Term) term.Term {
	return term.Pair(term.Neck, clause.Head, conjunction(goals))
}

func newEditor(clause *machine.Clause, procs []*machine.Proc) *editor {
	e := &editor{clause: clause, procs: procs}
	for i := range clause.Vars {
		e.variables = append(e.variables, term.Slot(i))
	}
	seen := map[string]bool{}
	offer := func(t term.Term) bool {
		const most = 30
		if key := keyOf(t); !seen[key] {
			seen[key], e.terms = true, append(e.terms, t)
		}
		return len(e.terms) < most
	}
	for _, t := range append(slices.Clone(e.variables), term.Slot(clause.Vars), term.Nil, term.Int(0), term.Int(1)) {
		offer(t)
	}
	for _, arg := range clause.Args() {
		term.Walk(arg, offer)
	}
	for _, sibling := range clause.Proc.Clauses() {
		for _, arg := range sibling.Args() {
			term.Walk(arg, func(part term.Term) bool { return !isName(part) || offer(part) })
		}
	}
	return e
}

func conjunction(goals []term.Term) term.Term {
	switch len(goals) {
	case 0:
		return term.True
	case 1:
		return goals[0]
	}
	return term.Pair(term.Comma, goals[0], conjunction(goals[1:]))
}

// ofBody changes, drops, moves or adds one goal.
func (e *editor) ofBody(goals []term.Term) (bodies [][]term.Term) {
	for i, g := range goals {
		others := slices.Delete(slices.Clone(goals), i, i+1)
		insert := func(at int, g term.Term) { bodies = append(bodies, slices.Insert(slices.Clone(others), at, g)) }
		bodies = append(bodies, others)
		for _, edited := range e.ofGoal(g) {
			insert(i, edited)
		}
		for at := range goals {
			if at != i {
				insert(at, g)
			}
		}
	}
	for _, guard := range e.guards() {
		bodies = append(bodies, slices.Concat([]term.Term{guard}, goals), slices.Concat(goals, []term.Term{guard}))
	}
	return bodies
}

// guards lists the tests that a clause may lack. The first of them drops the clause.
func (e *editor) guards() []term.Term {
	guards := []term.Term{term.False}
	for i, v := range e.variables {
		guards = append(guards, term.Make(">", v, term.Int(0)), term.Make(">", v, term.Int(1)))
		guards = append(guards, term.Make(`\==`, v, term.Nil))
		for _, other := range e.variables[:i] {
			for _, test := range []string{`\==`, "<", ">", "=<", ">="} {
				guards = append(guards, term.Make(test, v, other))
			}
		}
	}
	return guards
}

func (e *editor) ofGoal(g term.Term) (edits []term.Term) {
	name, args, _ := term.Callable(g)
	switch {
	case len(args) == 0:
		return nil
	case name == term.Not:
		return append(e.inArguments(g, e.ofGoal), args[0])
	case machine.IsControl(name, len(args)):
		return e.inArguments(g, e.ofGoal)
	}
	for _, proc := range e.procs {
		if proc.Arity == len(args) && proc.Name != name {
			edits = append(edits, term.Apply(proc.Name, args))
		}
	}
	return slices.Concat(edits, renamed(name, args), e.inArguments(g, e.ofTerm), []term.Term{term.New(term.Not, g)})
}

// ofTerm puts another term in the place of t, wraps it in a list, unwraps it, or changes a part of it.
func (e *editor) ofTerm(t term.Term) []term.Term {
	edits := append(slices.Clone(e.terms), term.List(t))
	switch t := t.(type) {
	case term.Int:
		edits = append(edits, t-1, t+1, -t)
	case term.Slot:
		for _, v := range e.variables {
			edits = append(edits, term.Cons(v, t))
		}
	case *term.Struct:
		edits = slices.Concat(edits, t.Args, renamed(t.Functor(), t.Args), e.inArguments(t, e.ofTerm))
	}
	return edits
}

// inArguments edits one argument of t, or swaps two.
func (e *editor) inArguments(t term.Term, edit func(term.Term) []term.Term) (edits []term.Term) {
	const most = 5000 // a clause with a long list in it has more than the search can try
	name, args, _ := term.Callable(t)
	for i, arg := range args {
		changes := edit(arg)
		for _, changed := range changes[:min(len(changes), most)] {
			edited := term.New(name, args...)
			edited.Args[i] = changed
			edits = append(edits, edited)
		}
		for j := range i {
			swapped := term.New(name, args...)
			swapped.Args[i], swapped.Args[j] = args[j], args[i]
			edits = append(edits, swapped)
		}
	}
	return edits
}

// confusable has a line for each group of names that are mistaken for each other.
const confusable = `< =< > >= =:= =\=
@< @=< @> @>=
= == is =:=
= == \= \==
+ - * / // mod
min max
sort msort
member memberchk`

func renamed(name term.Atom, args []term.Term) (edits []term.Term) {
	for line := range strings.Lines(confusable) {
		group := strings.Fields(line)
		if !slices.Contains(group, name.String()) {
			continue
		}
		for _, other := range group {
			edits = append(edits, term.Make(other, args...))
		}
	}
	return edits
}
