package oracle

import (
	"math/bits"
	"slices"

	"chessprolog/internal/engine/machine"
	"chessprolog/internal/engine/term"
)

// vocabulary is where the constants of made-up queries come from.
type vocabulary struct {
	// public has the constants of the visible tests and of the solution. One that only a hidden test has is never used.
	public map[term.Term]bool
	// kinds has sets of names that stand in one place: a part of an argument, an answer, or a column of facts.
	kinds [][]term.Term
	// limits has the integers in the solution's rules and facts, where its behaviour may change.
	limits []term.Term
	// keywords has the strings in the solution, such as "scalene". They are names, and not text to work on.
	keywords map[term.Term]bool
}

func (c *comparison) vocabularyOf(seeds []seed, shapes []*shape) *vocabulary {
	v := &vocabulary{public: map[term.Term]bool{term.Nil: true}, keywords: map[term.Term]bool{}}
	for _, s := range shapes {
		if len(s.forms) == 0 {
			v.addKind(s.samples)
		}
	}
	places := make([][]term.Term, seeds[0].predicate.Arity)
	for _, s := range seeds {
		if s.hidden {
			continue
		}
		v.publish(s.template)
		answers := c.solution.ask(s.goal, solutionCalls).answers
		for i, arg := range s.args() {
			if slot, isOpen := arg.(term.Slot); isOpen {
				for _, a := range answers {
					places[i] = append(places[i], a.values[slot])
				}
			} else {
				places[i] = append(places[i], arg)
			}
		}
	}
	for _, place := range places {
		v.publish(term.List(v.addKind(place)...))
	}
	for _, proc := range c.solution.Machine.User.Known() {
		if proc.Target().IsUsers() {
			v.read(proc.Target())
		}
	}
	return v
}

func (v *vocabulary) publish(t term.Term) {
	term.Walk(t, func(part term.Term) bool {
		if term.IsAtomic(part) {
			v.public[part] = true
		}
		return true
	})
}

func (v *vocabulary) addKind(terms []term.Term) (names []term.Term) {
	names = slices.DeleteFunc(slices.Clone(terms), func(t term.Term) bool { return !isName(t) })
	v.kinds = append(v.kinds, names)
	return names
}

// read takes in the first clauses of a predicate of the solution or of a hand-out.
func (v *vocabulary) read(p *machine.Proc) {
	const mostClauses, mostLimits = 100, 20
	columns, clauses := make([][]term.Term, p.Arity), p.Clauses()
	for _, clause := range clauses[:min(len(clauses), mostClauses)] {
		whole := term.Pair(term.Neck, clause.Head, clause.Body)
		v.publish(whole)
		term.Walk(whole, func(part term.Term) bool {
			_, isInt := part.(term.Int)
			if isInt && len(v.limits) < mostLimits && !contains(v.limits, part) {
				v.limits = append(v.limits, part)
			}
			if quoted, isString := part.(term.String); isString && quoted != "" {
				v.keywords[part] = true
			}
			return true
		})
		for i, arg := range clause.Args() {
			if clause.Vars == 0 {
				columns[i] = append(columns[i], arg)
			}
		}
	}
	for _, column := range columns {
		v.addKind(column)
	}
}

// fill gives a shape its constants. Beside compounds they are only those of the samples, such as nil, or the 0 of s(0).
func (v *vocabulary) fill(s *shape) {
	var integers, others []term.Term
	for _, sample := range s.samples {
		if _, isInt := sample.(term.Int); isInt {
			integers = append(integers, sample)
		} else if term.IsAtomic(sample) && v.public[sample] {
			others = append(others, sample)
		}
	}
	isList := slices.ContainsFunc(s.forms, func(f *form) bool { return f.name == term.ListCell.String() })
	if isList && !contains(others, term.Nil) {
		others = append(others, term.Nil)
	}
	slices.SortFunc(others, term.Compare)
	if len(s.forms) == 0 && slices.ContainsFunc(s.samples, isName) {
		others = v.withKindred(others)
	}
	for rank, constant := range others {
		s.addConstant(constant, bits.Len(uint(rank)))
	}
	if !slices.ContainsFunc(others, func(t term.Term) bool { return v.keywords[t] }) {
		addPieces(s, others)
	}
	if len(integers) == 1 && len(recordsAmong(s.samples)) > 0 && v.public[integers[0]] {
		s.addConstant(integers[0], 0)
	} else if len(integers) > 0 {
		v.addIntegers(s, integers)
	}
}

// addPieces adds the short starts and ends of the strings among some constants.
func addPieces(s *shape, constants []term.Term) {
	const longest = 8
	for _, constant := range constants {
		quoted, isString := constant.(term.String)
		letters := []rune(string(quoted))
		for n := 0; isString && n < len(letters) && n <= longest; n++ {
			s.addConstant(term.String(letters[:n]), n)
			s.addConstant(term.String(letters[len(letters)-n:]), n)
		}
	}
}

// withKindred adds the names that stand in one place with some of these, such as the rest of a family.
func (v *vocabulary) withKindred(names []term.Term) []term.Term {
	const most = 32
	if len(names) == 0 {
		return []term.Term{term.NewAtom("a"), term.NewAtom("b"), term.NewAtom("c")}
	}
	for next := 0; next < len(names); next++ {
		for _, kind := range v.kinds {
			if !slices.Contains(kind, names[next]) {
				continue
			}
			for _, name := range kind {
				if len(names) < most && v.public[name] && !slices.Contains(names, name) {
					names = append(names, name)
				}
			}
		}
	}
	return names
}

// addIntegers adds the small integers, and those at and beside the samples and the solution's limits.
func (v *vocabulary) addIntegers(s *shape, samples []term.Term) {
	const lowest, highest, sizeOfNotable = -3, 50, 4
	for n := lowest; n <= highest; n++ {
		size := bits.Len(uint(max(n-1, 0)))
		if n < 0 {
			size = -n
		}
		s.addConstant(term.Int(n), size)
	}
	for _, notable := range slices.Concat(samples, v.limits) {
		n := notable.(term.Int)
		for _, near := range []term.Int{n, n - 1, n + 1} {
			if v.public[n] && (near < lowest || near > highest) {
				s.addConstant(near, sizeOfNotable)
			}
		}
	}
}

func (s *shape) addConstant(constant term.Term, size int) {
	for len(s.constants) <= size {
		s.constants = append(s.constants, nil)
	}
	if !contains(s.constants[size], constant) {
		s.constants[size] = append(s.constants[size], constant)
	}
}
