package why

import (
	"slices"

	"chessprolog/internal/engine/term"
	"chessprolog/internal/explain/ports"
	"chessprolog/internal/explain/tree"
	"chessprolog/internal/explain/why/run"
	"chessprolog/internal/message"
)

// parse explains a failure in the grammar's own terms.
func (r *report) parse() {
	const mostRules = 8
	p := r.Parse
	read, found := "reads nothing", "the input ends"
	if p.Read > 0 {
		read = "reads " + p.Show(r.M, p.Input[:p.Read]...)
	}
	if p.Next() != nil {
		found = "finds " + p.Show(r.M, p.Next())
	}
	list := r.say("At its furthest, %s %s, and then %s. There:", p.Start.Nonterminal(), read, found)
	for _, stop := range p.Stops {
		if text := stop.Caller.Nonterminal() + " " + r.expectation(stop); !hasChild(list, text) {
			addGoal(list, text, stop.Site).Kind = tree.Failure
		}
	}
	list.Elide(mostRules, 0, "rules")
	r.disagreement()
}

func hasChild(n *tree.Node, text string) bool {
	return slices.ContainsFunc(n.Children, func(child *tree.Node) bool { return child.Text == text })
}

func (r *report) expectation(stop run.ParseStop) string {
	switch {
	case stop.LeftOver:
		return "is complete, but input is left over"
	case ports.IsSlot(stop.Expected):
		return "expects one more item"
	case stop.Expected != nil:
		return "expects " + r.Parse.Show(r.M, stop.Expected)
	}
	in, written := r.Origin(stop.Call)
	goal, names := stop.Called.Instance(r.M)
	if written != nil && in.IsNonterminal(written) {
		return "calls " + ports.Write(r.M, withoutLists(goal), names) + ", which matches no rule"
	}
	return "needs " + ports.Write(r.M, goal, names) + ", which fails"
}

// withoutLists returns the call of a nonterminal as a grammar rule would have it.
func withoutLists(goal term.Term) term.Term {
	name, args, _ := term.Callable(goal)
	return term.Apply(name, args[:len(args)-2])
}

// disagreement shows a rule that would read the next item, and that the arguments of the call have ruled out.
func (r *report) disagreement() {
	next := r.Parse.Next()
	for _, stop := range r.Parse.Stops {
		if next == nil || (stop.Expected == nil && !stop.LeftOver) {
			continue
		}
		goal, names := stop.Caller.Called.Instance(r.M)
		_, args, _ := term.Callable(goal)
		input := len(args) - 2
		if items, _ := term.Prefix(args[input]); len(items) == 0 || term.Compare(items[0], next) != 0 {
			continue
		}
		for _, rule := range r.SourcesOf(stop.Caller.Proc) {
			if startsByReading(rule, next) && ports.FirstMismatch(r.M, rule.Clause, args) < input {
				r.say("%s would read %s, but the call is %s.",
					rule.Cite(rule.Head), r.Parse.Show(r.M, next), ports.Write(r.M, withoutLists(goal), names))
				return
			}
		}
	}
}

func startsByReading(rule *run.Source, item term.Term) bool {
	sides, ok := term.Match(message.Conjuncts(rule.Body)[0], term.Equals, 2)
	if !ok {
		return false
	}
	terminals, _ := term.Prefix(sides[1])
	return len(terminals) == 1 && term.Compare(terminals[0], item) == 0
}
