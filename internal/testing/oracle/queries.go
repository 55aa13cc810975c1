package oracle

import (
	"cmp"
	"math/rand/v2"
	"slices"

	"chessprolog/internal/engine/machine"
	"chessprolog/internal/engine/term"
	"chessprolog/internal/explain/ports"
	"chessprolog/internal/testing/shield"
)

// topic is a predicate that the tests ask about.
type topic struct {
	predicate shield.Predicate
	seeds     []seed
	// isCovered is true if a clause of valid_query/1 is about it.
	isCovered bool
	// queries has those for the student first, and each kind by size.
	queries []*query
	seen    map[string]bool
	spent   int // calls of the solution, in the present mode
	// overruns counts how often the solution did not end when it was to choose an argument.
	overruns int
}

// query is a goal to which the solution has a definite set of answers.
type query struct {
	goal
	names    []string
	expected outcome
	// isSettled is true if it is the body of a test that the student has lost.
	isSettled bool
	// isPassed is true if a test asks it that the student has passed, perhaps after a long search.
	isPassed   bool
	forStudent bool
	// Its size is the number of its nodes, and then the magnitude of its integers.
	nodes, magnitude int
}

func compareSizes(a, b *query) int {
	return cmp.Or(cmp.Compare(a.nodes, b.nodes), cmp.Compare(a.magnitude, b.magnitude))
}

func (q *query) isSmall() bool { return q.nodes <= 40 && q.magnitude <= 100 }

func (q *query) measure() {
	const huge = 1_000_000
	term.Walk(q.template, func(part term.Term) bool {
		q.nodes++
		switch n := part.(type) {
		case term.Int: // in the order 0, 1, -1, 2, -2
			value := int(min(max(n, -huge), huge))
			q.magnitude += max(2*value-1, -2*value)
		case *term.BigInt:
			q.magnitude += huge
		}
		return true
	})
}

// solutionCalls bounds the solution on one query, and modeCalls on all the made-up queries of one mode.
const solutionCalls, modeCalls = 5000, 150_000

// chooseQueries fills in the topics.
func (c *comparison) chooseQueries() {
	for _, test := range c.solution.Tests {
		seeds := c.solution.seedsOf(test)
		if test.Hidden {
			c.secrets = append(c.secrets, c.solution.writtenIn(test)...)
		}
		for _, s := range seeds {
			if s.hidden {
				c.secrets = append(c.secrets, s.goal)
			}
			if !test.Prepared { // its queries mean something else without its setup
				c.addSeed(s)
			}
		}
	}
	for _, t := range c.topics {
		c.fill(t)
	}
}

func (c *comparison) addSeed(s seed) {
	t := c.topicOf(s.predicate)
	if t == nil {
		t = &topic{predicate: s.predicate, isCovered: c.covers(s.goal), seen: map[string]bool{}}
		c.topics = append(c.topics, t)
	}
	const most = 200
	if len(t.seeds) < most || s.isBody {
		t.seeds = append(t.seeds, s)
	}
}

func (c *comparison) topicOf(p shield.Predicate) *topic {
	i := slices.IndexFunc(c.topics, func(t *topic) bool { return t.predicate == p })
	if i < 0 {
		return nil
	}
	return c.topics[i]
}

func (c *comparison) fill(t *topic) {
	isSettled := func(s seed) bool { return s.isBody && slices.Contains(c.Lost, s.test) }
	slices.SortStableFunc(t.seeds, func(a, b seed) int { return trueFirst(!a.hidden, !b.hidden) })
	for _, s := range t.seeds {
		if isSettled(s) {
			c.add(t, &query{goal: s.goal, names: s.names, isSettled: true, forStudent: !s.hidden})
		}
	}
	if t.isCovered || c.ForTeacher {
		c.makeUp(t)
	}
	if slices.ContainsFunc(t.queries, c.hasOtherRightAnswer) {
		for _, q := range t.queries {
			q.forStudent = q.forStudent && q.isSettled
		}
		t.queries = slices.DeleteFunc(t.queries, func(q *query) bool { return !q.forStudent && !c.ForTeacher })
	}
	slices.SortStableFunc(t.queries, func(a, b *query) int {
		return cmp.Or(trueFirst(a.forStudent, b.forStudent), compareSizes(a, b))
	})
}

// hasOtherRightAnswer reports whether the student passes a test with none of the solution's answers, as with a set
// in another order. Then the solution's are not the only right ones, whatever valid_query/1 says.
func (c *comparison) hasOtherRightAnswer(q *query) bool {
	if !q.isPassed || !q.forStudent || q.expected.answers == nil {
		return false
	}
	got := c.student.ask(q.goal, usualCalls(q.expected))
	return got.answers != nil && !slices.ContainsFunc(got.answers, q.expected.has)
}

// makeUp keeps to the modes of the tests, since a right program need not work in any other.
func (c *comparison) makeUp(t *topic) {
	// A test of an error has an argument of the wrong shape.
	seeds := slices.DeleteFunc(slices.Clone(t.seeds), func(s seed) bool {
		return c.solution.ask(s.goal, solutionCalls).ending == thrown
	})
	shapes, modes := c.shapesOf(seeds), map[string]bool{}
	for _, s := range seeds {
		c.consider(t, s, s.goal)
	}
	for _, s := range seeds {
		keepsSecretPart := s.hidden && slices.ContainsFunc(s.args(), isPartial)
		if !modes[modeOf(s.goal)] && !keepsSecretPart {
			modes[modeOf(s.goal)] = true
			c.vary(t, s, shapes)
		}
	}
}

// vary gives a seed other inputs, of one size after another: all that there are, or else a sample.
func (c *comparison) vary(t *topic, s seed, shapes []*shape) {
	const sizes, largest, drawsOfSize, queriesOfSize = 15, 60, 150, 40
	inputs := &form{}
	for i, arg := range s.args() {
		if isInput(arg) {
			inputs.parts = append(inputs.parts, shapes[i])
		} else {
			inputs.parts = append(inputs.parts, &shape{constants: [][]term.Term{{arg}}})
		}
	}
	random := rand.New(rand.NewPCG(1, 1))
	t.spent = 0
	for size, done := 0, 0; size <= largest && done < sizes; size++ {
		count, before := inputs.count(0, size), len(t.queries)
		for _, index := range sample(random, count, drawsOfSize) {
			if len(t.queries)-before >= queriesOfSize || t.spent > modeCalls {
				break
			}
			g := s.withArgs(inputs.nth(0, size, index))
			if c.consider(t, s, g) && g.variables == 0 && len(shapes) > 1 {
				c.considerTrue(t, s, g)
			}
		}
		done += min(count, 1)
	}
}

// sample returns up to so many of the numbers below count, in a random order.
func sample(random *rand.Rand, count, most int) (numbers []int) {
	if count <= most {
		return random.Perm(count)
	}
	for range most {
		numbers = append(numbers, random.IntN(count))
	}
	return numbers
}

// considerTrue has the solution choose the last argument, since few made-up goals without a variable are true.
func (c *comparison) considerTrue(t *topic, s seed, g goal) {
	const calls, mostOverruns = 300, 10
	if t.overruns >= mostOverruns {
		return
	}
	args, last := slices.Clone(g.args()), g.predicate.Arity-1
	args[last] = term.Slot(0)
	open := g.withArgs(args)
	open.variables = 1
	o := c.solution.ask(open, calls)
	if o.ending == overLimit {
		t.overruns++
	} else if o.isDefinite() && len(o.answers) > 0 {
		args[last] = o.answers[len(o.answers)-1].values[0]
		c.consider(t, s, g.withArgs(args))
	}
}

// consider adds g, which has the mode of s, unless valid_query/1 rules it out. It reports whether it did.
func (c *comparison) consider(t *topic, s seed, g goal) bool {
	if t.seen[keyOf(g.template)] || t.isCovered && !c.isValid(g) {
		return false
	}
	q := &query{goal: g, names: s.names, forStudent: t.isCovered && !c.isSecret(g)}
	q.isPassed = keyOf(g.template) == keyOf(s.template) && !slices.Contains(c.Lost, s.test)
	return c.add(t, q)
}

func (c *comparison) add(t *topic, q *query) bool {
	key := keyOf(q.template)
	if t.seen[key] || !q.forStudent && !c.ForTeacher {
		return false
	}
	t.seen[key] = true
	q.expected = c.solution.ask(q.goal, solutionCalls)
	t.spent += q.expected.calls
	if !q.expected.isDefinite() {
		return false
	}
	q.measure()
	t.queries = append(t.queries, q)
	return true
}

// validQuery returns the teacher's valid_query/1 as the test of g sees it, or nil.
func (c *comparison) validQuery(g goal) *machine.Proc {
	valid := c.solution.units[g.test].Lookup(term.NewAtom(shield.ValidQuery), 1).Target()
	if !valid.IsUsers() || !valid.Scope.Private {
		return nil
	}
	return valid
}

// covers reports whether valid_query/1 has a clause for the predicate of g.
func (c *comparison) covers(g goal) bool {
	valid := c.validQuery(g)
	return valid != nil && slices.ContainsFunc(valid.Clauses(), func(clause *machine.Clause) bool {
		name, args, isCallable := term.Callable(clause.Args()[0])
		return !isCallable || name.String() == g.predicate.Name && len(args) == g.predicate.Arity
	})
}

// isValid asks valid_query/1, beside the solution. An error or a loop in it means no.
func (c *comparison) isValid(g goal) (isValid bool) {
	p := c.solution
	_ = p.try(func() error {
		call, _ := p.instance(g)
		trial := ports.Trial{M: p.Machine, Meter: &ports.Meter{Most: solutionCalls, Dry: true}}
		return trial.Solve(p.inTest(g.test, term.Make(shield.ValidQuery, call)), func() bool {
			isValid = true
			return false
		})
	})
	return isValid
}
