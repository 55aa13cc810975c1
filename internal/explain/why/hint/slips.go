package hint

import (
	"slices"
	"strings"
	"unicode"

	"chessprolog/internal/engine/machine"
	"chessprolog/internal/engine/syntax"
	"chessprolog/internal/engine/term"
	"chessprolog/internal/explain/ports"
	"chessprolog/internal/explain/why/run"
	"chessprolog/internal/message"
)

// This file finds slips of the pen: a wrong constant, and arguments in the wrong order.

// constants counts the atoms, strings and integers of a program.
type constants struct {
	order []term.Term
	uses  map[term.Term]int
}

// constantsOf reads the predicates that the run has called, and then as many others as there is room for.
func constantsOf(s *study) constants {
	const mostClauses = 5000
	var procs []*machine.Proc
	for _, call := range s.FirstCalls {
		procs = append(procs, call.Proc)
	}
	called := procs
	for _, p := range s.M.User.Procs() {
		if !slices.Contains(called, p) {
			procs = append(procs, p)
		}
	}
	known, room := constants{uses: map[term.Term]int{}}, mostClauses
	for _, p := range procs {
		clauses := p.Clauses()
		for _, c := range clauses[:min(len(clauses), room)] {
			known.add(term.PartialList(c.Args(), c.Body))
			room--
		}
	}
	return known
}

func (cs *constants) add(t term.Term) {
	const most = 2000
	term.Walk(t, func(part term.Term) bool {
		if !ports.IsSlot(part) && message.TextOf(part) != "" {
			if cs.uses[part] == 0 {
				cs.order = append(cs.order, part)
			}
			cs.uses[part]++
		}
		return len(cs.order) < most
	})
}

// constantsIn lists those that a clause or the query has as data, once each.
func constantsIn(in *run.Source) (found []term.Term) {
	goals := append(slices.Collect(in.Goals()), in.Head)
	for part := range in.Parts() {
		if message.TextOf(part) != "" && !slices.Contains(goals, part) && !slices.Contains(found, part) {
			found = append(found, part)
		}
	}
	return found
}

// queryAndSuspects starts with the query, where a slip is most likely.
func queryAndSuspects(s *study) []*run.Source { return append([]*run.Source{s.Query}, s.suspects()...) }

// misspelling finds a constant that is nearly one which the program has elsewhere.
func misspelling(s *study) *Hint {
	known := constantsOf(s)
	for _, in := range queryAndSuspects(s) {
		for _, written := range constantsIn(in) {
			isNew := known.uses[written] == 0 || (in.Clause != nil && known.uses[written] == 1)
			for _, meant := range known.order {
				if !message.Resembles(written, meant) {
					continue
				}
				onlyRetyped := message.TextOf(written) == message.TextOf(meant)
				isLikely := onlyRetyped || (isNew && isSlip(written, meant, in.Clause == nil))
				if isLikely && s.cures(unchanged(in).throughout(written, meant)) {
					return constantHint(in, written, meant)
				}
			}
		}
	}
	return nil
}

// isSlip reports whether two names that are one letter apart are more likely one name than two, as tim and tom are.
func isSlip(a, b term.Term, inQuery bool) bool {
	const short = 4
	x, y := []rune(strings.ToLower(message.TextOf(a))), []rune(strings.ToLower(message.TextOf(b)))
	isLong := len(x) > short || (inQuery && len(x) == short)
	if len(x) != len(y) || isLong {
		return true
	}
	slices.Sort(x)
	slices.Sort(y)
	return slices.Equal(x, y)
}

func constantHint(in *run.Source, written, meant term.Term) *Hint {
	if typeOf(written) != typeOf(meant) {
		return newHint("text_type", in.Clause, "%s is %s, and %s is %s; they never unify, so write both the same way",
			in.Cite(written), typeOf(written), in.Show(meant), typeOf(meant))
	}
	return newHint("misspelling", in.Clause,
		"%s appears nowhere else in the program: is it a misspelling of %s? With that, the goal succeeds.",
		in.Cite(written), in.Show(meant))
}

func typeOf(constant term.Term) string {
	switch constant.(type) {
	case term.Atom:
		return "an atom"
	case term.String:
		return "a string"
	}
	return "a number"
}

// lowerCase finds the names in a clause, or in the query, that were meant as variables.
func lowerCase(s *study) *Hint {
	known := constantsOf(s)
	for _, in := range queryAndSuspects(s) {
		cure := unchanged(in)
		var names, capitals []string
		for _, constant := range constantsIn(in) {
			if meansVariable(in, constant, known) {
				cure = cure.throughout(constant, s.M.NewVar())
				letters := []rune(message.TextOf(constant))
				names = append(names, string(letters))
				letters[0] = unicode.ToUpper(letters[0])
				capitals = append(capitals, string(letters))
			}
		}
		if names == nil || !s.cures(cure) {
			continue
		}
		verb := "is"
		if len(names) > 1 {
			verb = "are"
		}
		return newHint("lower_case", in.Clause,
			"a name in lower case is a constant, as %s %s %s; for a variable, write %s",
			message.Enumerate(names, "and"), verb, in.Where(), message.Enumerate(capitals, "and"))
	}
	return nil
}

// meansVariable wants two of three signs in a rule that has the name twice: that it is one such as x or who, that the
// head has it, and that the rest of the program does not. In the query it wants the first and the last.
func meansVariable(in *run.Source, constant term.Term, known constants) bool {
	atom, isAtom := constant.(term.Atom)
	if !isAtom || !syntax.StartsName([]rune(atom.String())[0]) {
		return false
	}
	isPlaceholder := message.IsNamed(atom, "x", "y", "z", "n", "who", "what")
	if in.Clause == nil {
		return isPlaceholder && known.uses[atom] == 0 && isPlainArgument(atom, in.Body)
	}
	if in.Uses(atom) < 2 {
		return false
	}
	isLocal := known.uses[atom] == in.Uses(atom)
	if message.Occurrences(atom, in.Head) > 0 {
		return isPlaceholder || isLocal
	}
	return isPlaceholder && isLocal
}

// isPlainArgument reports whether goal has atom as an argument, and no list or other compound that it may be sought in.
func isPlainArgument(atom, goal term.Term) bool {
	_, args, _ := term.Callable(goal)
	isCompound := func(arg term.Term) bool { return !term.IsAtomic(arg) && !term.IsVar(arg) }
	return len(args) > 1 && slices.Contains(args, atom) && !slices.ContainsFunc(args, isCompound)
}

// codesForAtoms finds a grammar rule that wants character codes where the input has atoms, or the other way round.
func codesForAtoms(s *study) *Hint {
	if s.Parse == nil || s.Parse.Next() == nil {
		return nil
	}
	found := s.Parse.Next()
	for _, stop := range s.Parse.Stops {
		rule := stop.Site.Clause
		switch {
		case stop.Expected == nil:
		case startsWithCode(found, stop.Expected):
			return newHint("text_type", rule, "text in double quotes in the rule at %s stands for character codes, "+
				"but the input has %s; write [%[2]s] in the rule, or give it codes, made with "+
				"atom_codes/2 or `back quotes`",
				ports.PlaceOf(rule), ports.Write(s.M, found, nil))
		case startsWithCode(stop.Expected, found):
			return newHint("text_type", rule,
				`the input is character codes, but the rule at %s wants %s; write "%s" in the rule`,
				ports.PlaceOf(rule), s.Parse.Show(s.M, stop.Expected), message.TextOf(stop.Expected))
		}
	}
	return nil
}

func startsWithCode(text, code term.Term) bool {
	if !run.IsCode(code) || term.IsNumber(text) {
		return false
	}
	return strings.HasPrefix(message.TextOf(text), string(rune(code.(term.Int))))
}

// swappedArguments finds a failed call with a value as one argument that belongs to another.
func swappedArguments(s *study) *Hint {
	const mostArguments = 8
	for w := range s.failedTests() {
		arity := len(w.goal.Args)
		if w.Proc == nil || arity > mostArguments {
			continue
		}
		if w.in.IsNonterminal(w.goal) {
			arity -= 2
		}
		for home := range arity {
			for here := range arity {
				cure := swapped(w.goal, home, here)
				if !belongsIn(w.Call, here, home) || !s.cures(replacing(w.in, w.goal, cure)) {
					continue
				}
				return newHint("argument_order", w.in.Clause,
					"%s takes the likes of %s as argument %d, and %s has it as argument %d; write %s",
					s.indicator(w.Proc), w.Called.ArgText(s.M, here), home+1, w.cite(), here+1, w.in.Show(cure))
			}
		}
	}
	return nil
}

// belongsIn reports whether the value of argument here is of a kind that argument home takes, and lacks. The two
// must have no kind in common, and a name is no sign: where they do, as in parent/2, the call may simply be false.
func belongsIn(c *run.Call, here, home int) bool {
	homeKinds := kindsOf(c.Proc, home)
	fitsHome := func(k kind) bool { return k != anyKind && slices.Contains(homeKinds, k) }
	values := c.Called.Args()
	isName := kindOfTerm(values[here]).arity == 0
	if isName || !fitsHome(kindOfTerm(values[here])) || fitsHome(kindOfTerm(values[home])) {
		return false
	}
	return !slices.ContainsFunc(kindsOf(c.Proc, here), fitsHome)
}
