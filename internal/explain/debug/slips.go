package debug

import (
	"slices"
	"strings"

	"chessprolog/internal/engine/machine"
	"chessprolog/internal/engine/syntax"
	"chessprolog/internal/engine/term"
	"chessprolog/internal/message"
)

// This file finds slips of the pen, by trial as repairs.go does: a wrong constant, and arguments in the wrong order.

// constants counts the atoms, strings and integers in the arguments of some clauses.
type constants struct {
	order []term.Term
	uses  map[term.Term]int
}

func (cs *constants) add(t term.Term) {
	const most = 2000
	term.Walk(t, func(part term.Term) bool {
		if _, isSlot := part.(term.Slot); !isSlot && message.TextOf(part) != "" {
			if cs.uses[part]++; cs.uses[part] == 1 {
				cs.order = append(cs.order, part)
			}
		}
		return len(cs.order) < most
	})
}

// suspectConstant finds a constant that appears only once, and is nearly one that the program has elsewhere.
func (e *explainer) suspectConstant() (found bool) {
	const mostClauses = 5000
	known, seen := constants{uses: map[term.Term]int{}}, 0
	procs := slices.Clone(e.procs)
	for _, p := range e.m.User.Procs() {
		if !slices.Contains(procs, p) {
			procs = append(procs, p)
		}
	}
	for _, p := range procs {
		for _, c := range p.Clauses() {
			if seen++; seen < mostClauses {
				known.add(term.Cons(term.List(c.Args()...), c.Body))
			}
		}
	}
	inProgram := slices.Clone(known.order)
	known.add(e.goal)
	for _, s := range e.suspects() {
		found = found || e.hintLowerCase(s, &known) || e.hintStrings(s, &known)
		s.eachPart(func(part term.Term, replace func(term.Term) change) {
			if found || !term.IsAtomic(part) || s.isGoal(part) {
				return
			}
			for _, other := range known.order {
				if found || !message.Resembles(part, other) {
					continue
				}
				retyped := message.TextOf(part) == message.TextOf(other)
				lone := s.clause == nil && !slices.Contains(inProgram, part) || s.clause != nil && known.uses[part] == 1
				if (retyped || lone && isSlip(part, other, s.clause == nil)) && e.cures(replace(other)) {
					found = e.hintConstant(s, part, other)
				}
			}
		})
	}
	return found
}

// isSlip reports whether two names that are one letter apart are more likely one name than two, as tim and tom are.
func isSlip(a, b term.Term, inQuery bool) bool {
	x, y := []rune(message.TextOf(a)), []rune(message.TextOf(b))
	if len(x) != len(y) || len(x) > 4 || inQuery && len(x) == 4 {
		return true
	}
	x, y = []rune(strings.ToLower(string(x))), []rune(strings.ToLower(string(y)))
	slices.Sort(x)
	slices.Sort(y)
	return slices.Equal(x, y)
}

func (e *explainer) hintConstant(s *source, written, meant term.Term) bool {
	describe := func(t term.Term) string {
		switch t.(type) {
		case term.Atom:
			return "an atom"
		case term.String:
			return "a string"
		}
		return "a number"
	}
	a, b := e.show(s, written), e.show(s, meant)
	if describe(written) != describe(meant) {
		return e.hint("text_type", s.clause,
			"%s %s is %s, and %s is %s: they never unify, so write both the same way",
			a, s.where(), describe(written), b, describe(meant))
	}
	return e.hint("misspelling", s.clause,
		"%s %s appears nowhere else in the program: is it a misspelling of %s? With that, the goal succeeds.", a, s.where(), b)
}

// hintLowerCase finds a name in lower case that was meant as a variable: one that the rest of the program does not know,
// and that a rule has in both its head and its body, or that a rule or the query has for "who".
func (e *explainer) hintLowerCase(s *source, known *constants) bool {
	var atoms []term.Term
	mended := *s
	s.eachPart(func(part term.Term, _ func(term.Term) change) {
		name, isAtom := part.(term.Atom)
		if !isAtom || slices.Contains(atoms, part) || !syntax.StartsName([]rune(name.String() + " ")[0]) || s.isGoal(part) {
			return
		}
		placeholder := listed("|x|y|z|n|who|what|", name.String())
		inHead, isLocal := message.Occurrences(part, s.Head) > 0, known.uses[part] == s.Uses(part)
		if s.clause == nil && placeholder && known.uses[part] == 1 && isPlainArgument(part, e.m.Unqualified(s.Body)) ||
			s.clause != nil && s.Uses(part) > 1 && (inHead && (placeholder || isLocal) || placeholder && isLocal) {
			atoms = append(atoms, part)
		}
	})
	var words, capitals []string
	for _, atom := range atoms {
		v, name := e.m.NewVar(), []rune(message.TextOf(atom))
		mended.Head, mended.Body = substitute(mended.Head, atom, v), substitute(mended.Body, atom, v)
		words, capitals = append(words, string(name)), append(capitals, strings.ToUpper(string(name[:1]))+string(name[1:]))
	}
	return atoms != nil && e.cures(change{s, mended.Rule}) &&
		e.hint("lower_case", s.clause,
			"a name in lower case is a constant, as %s %s; for a variable, write %s",
			message.Enumerate(words, "and")+[]string{" is", " are"}[min(len(words), 2)-1], s.where(),
			message.Enumerate(capitals, "and"))
}

// hintStrings finds several strings that stand for atoms of the program.
func (e *explainer) hintStrings(s *source, known *constants) bool {
	var texts []term.Term
	mended := s.Rule
	s.eachPart(func(part term.Term, _ func(term.Term) change) {
		if text, ok := part.(term.String); ok && known.uses[term.NewAtom(string(text))] > 0 {
			atom := term.NewAtom(string(text))
			texts, mended = append(texts, text),
				message.Rule{Head: substitute(mended.Head, text, atom), Body: substitute(mended.Body, text, atom)}
		}
	})
	return len(texts) > 1 && e.cures(change{s, mended}) && e.hintConstant(s, texts[0], term.NewAtom(message.TextOf(texts[0])))
}

// isPlainArgument reports whether goal has atom as an argument, and no list or other compound beside it that it may be sought in.
func isPlainArgument(atom, goal term.Term) bool {
	_, args, _ := term.Callable(goal)
	return len(args) > 1 && slices.Contains(args, atom) &&
		!slices.ContainsFunc(args, func(arg term.Term) bool { return !term.IsAtomic(arg) && !term.IsVar(arg) })
}

// isGoal reports whether an atom is the head or a goal of s, and so no constant.
func (s *source) isGoal(atom term.Term) (found bool) {
	s.eachGoal(func(goal term.Term, _ func(term.Term) change) { found = found || goal == atom })
	return found || atom == s.Head
}

func substitute(t, old, other term.Term) term.Term {
	if t = term.Deref(t); t == old {
		return other
	}
	name, args, _ := term.Callable(t)
	if len(args) == 0 {
		return t
	}
	twin := term.Blank(name, len(args))
	for i, arg := range args {
		twin.Args[i] = substitute(arg, old, other)
	}
	return twin
}

// sortOf is what tells the values of one argument from those of another: being a list, being a number, or a name and an arity.
func sortOf(t term.Term) term.Term {
	name, args, callable := term.Callable(t)
	switch {
	case kindOfTerm(t) != anyKind:
		return term.Int(kindOfTerm(t))
	case callable:
		return term.Indicator(name, len(args))
	}
	return nil
}

// column lists the sorts that p is known to take as argument i.
func column(p *machine.Proc, i int) (sorts []term.Term) {
	const mostClauses = 200
	if !p.Visible() && kindOf(p, i) != anyKind {
		return []term.Term{term.Int(kindOf(p, i))}
	}
	for n, c := range p.Clauses() {
		if sort := sortOf(c.Args()[i]); sort != nil && p.Visible() && n < mostClauses && indexOf(sorts, sort) < 0 {
			sorts = append(sorts, sort)
		}
	}
	return sorts
}

// suspectSwap finds a failed call with a value as one argument that belongs to another. The two must have no sort in common:
// where they do, as in parent/2, the call may simply be false.
func (e *explainer) suspectSwap() bool {
	const mostArguments = 8
	for _, t := range e.tests {
		s, goal := e.origin(t.box)
		written, _ := goal.(*term.Struct)
		if t.held || written == nil || t.proc == nil || len(written.Args) != t.proc.Arity || t.proc.Arity > mostArguments {
			continue
		}
		arity, values := t.proc.Arity, t.called.args()
		if s.isNonterminal(written) {
			arity -= 2
		}
		for n := range arity * arity {
			i, j := n/arity, n%arity
			home, here, sort := column(t.proc, i), column(t.proc, j), sortOf(values[j])
			if i == j || sort == nil || indexOf(home, sort) < 0 ||
				sortOf(values[i]) != nil && indexOf(home, sortOf(values[i])) >= 0 ||
				slices.ContainsFunc(here, func(other term.Term) bool { return indexOf(home, other) >= 0 }) {
				continue
			}
			if cure := withArg(withArg(written, i, written.Args[j]), j, written.Args[i]); e.cures(s.replacing(written, cure)) {
				return e.hint("argument_order", s.clause,
					"%s takes the likes of %s as argument %d, and %s %s has it as argument %d: write %s",
					indicator(e.m, t.proc), t.called.argText(e.m, j), i+1, e.show(s, written), s.where(), j+1, e.show(s, cure))
			}
		}
	}
	return false
}
