package oracle

import (
	"slices"

	"chessprolog/internal/engine/machine"
	"chessprolog/internal/engine/term"
	"chessprolog/internal/explain/ports"
	"chessprolog/internal/testing/runner"
)

// seed is a call that a test makes of the solution.
type seed struct {
	goal
	names  []string // of its variables in the test; some may be empty
	hidden bool
	// isBody is true if the call is all that the test does.
	isBody bool
}

// watch runs g without effects, and tells of each port.
func (p *program) watch(g term.Term, calls int, hear listener, more func() bool) error {
	watcher := ports.NewWatcher(p.Machine, hear)
	watcher.Meter = &ports.Meter{Most: calls, Dry: true}
	return watcher.Observe(g, more)
}

// listener is a ports.Listener that cares only for the ports.
type listener func(ports.Port, *ports.Box)

func (hear listener) Port(port ports.Port, b *ports.Box) ports.Action {
	hear(port, b)
	return ports.GoOn
}

func (listener) Matched(*ports.Box)                   {}
func (listener) Control(*machine.Goal, machine.Event) {}
func (listener) Closed(*ports.Box)                    {}

// callerOf returns the nearest box around b that runs one of the program's own predicates, or nil.
func (p *program) callerOf(b *ports.Box) *ports.Box {
	for b = b.Parent; b != nil && !p.owns(b.Proc); {
		b = b.Parent
	}
	return b
}

// seedsOf runs a test, to see what it asks through its forall option, its helpers or phrase/2.
func (p *program) seedsOf(test runner.LoadedTest) (seeds []seed) {
	const calls = 10_000
	_ = p.try(func() error { // however it ends, the calls so far are the test's
		body, options, names := test.Prolog.Goal()
		whole := body
		term.Walk(options, func(option term.Term) bool {
			if generator, ok := term.Match(option, term.NewAtom("forall"), 1); ok {
				whole = term.Pair(term.Comma, generator[0], whole)
			}
			return true
		})
		note := func(port ports.Port, b *ports.Box) {
			if port != ports.Call || !p.owns(b.Proc) || p.callerOf(b) != nil || !isPortable(b.Goal) {
				return
			}
			s := seed{goal: newGoal(b.Goal, test.Key), hidden: test.Hidden}
			s.isBody = term.Compare(b.Goal, body) == 0
			for _, v := range term.Variables(b.Goal) {
				s.names = append(s.names, names[v])
			}
			seeds = append(seeds, s)
		}
		return p.watch(p.inTest(test.Key, whole), calls, note, func() bool { return true })
	})
	return seeds
}

// isPortable reports whether a call is short, and means the same in another machine.
func isPortable(call term.Term) bool {
	room := 300
	return term.Walk(call, func(part term.Term) bool {
		_, isBlob := part.(term.Blob)
		room--
		return !isBlob && room > 0
	}) && term.Acyclic(call) && len(term.AttributedVariables(call)) == 0
}

// writtenIn returns each compound in the text of a test, for the queries that a dry run of it does not reach.
func (p *program) writtenIn(test runner.LoadedTest) (goals []goal) {
	_ = p.try(func() error {
		body, options, _ := test.Prolog.Goal()
		term.Walk(term.Pair(term.Comma, body, options), func(part term.Term) bool {
			compound, ok := part.(*term.Struct)
			if ok && p.owns(p.units[test.Key].Lookup(compound.Functor(), len(compound.Args)).Target()) {
				goals = append(goals, newGoal(part, test.Key))
			}
			return true
		})
		return nil
	})
	return goals
}

// isSecret reports whether g would give a hidden test's query away: it is that query, or only fills in or leaves open
// some of its arguments, as fact(5, F) does with fact(5, 120).
func (c *comparison) isSecret(g goal) bool {
	return slices.ContainsFunc(c.secrets, func(secret goal) bool {
		if secret.predicate != g.predicate {
			return false
		}
		one, _ := c.solution.instance(g)
		other, _ := c.solution.instance(secret)
		sharesInput := false
		for i, arg := range g.args() {
			sharesInput = sharesInput || isInput(arg) && isInput(secret.args()[i])
		}
		store := &c.solution.Machine.Store
		return store.Variant(one, other) || sharesInput && store.CanUnify(one, other)
	})
}

// isInput reports whether an argument of a template has no variable.
func isInput(arg term.Term) bool {
	isGround := true
	term.EachSlot(arg, func(term.Slot) { isGround = false })
	return isGround
}

// isPartial reports whether an argument is a compound with a variable in it. Made-up queries keep it as it is.
func isPartial(arg term.Term) bool {
	_, isCompound := arg.(*term.Struct)
	return isCompound && !isInput(arg)
}

// modeOf returns a text that is the same for goals that differ only in their inputs.
func modeOf(g goal) string {
	args := slices.Clone(g.args())
	for i, arg := range args {
		if isInput(arg) {
			args[i] = term.Plus
		}
	}
	return keyOf(term.List(args...))
}
