// Package why explains a search: the proof of an answer, the reason that there is none, or why it never ends.
//
// It has three parts. Package run watches the search and returns a [run.Run]. This package puts that into words, in
// proof.go, failure.go, grammar.go and loop.go. Package hint looks in it for a mistake. Start with why.go.
package why

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"chessprolog/internal/engine/machine"
	"chessprolog/internal/engine/term"
	"chessprolog/internal/explain/ports"
	"chessprolog/internal/explain/tree"
	"chessprolog/internal/explain/why/hint"
	"chessprolog/internal/explain/why/run"
	"chessprolog/internal/message"
)

// Builtins returns why/1 and why/2.
func Builtins() []machine.Builtin {
	return []machine.Builtin{
		{
			Modes:   "why(:Goal) is det",
			Doc:     "Prints the proof of Goal's first answer, or why it has none, or why the search never ends.",
			Example: "assertz(side(white)), why(side(X))",
			Output:  "side(white)  % asserted\nX = white",
			Func:    why,
		},
		{
			Modes:   "why(:Goal, +N) is det",
			Doc:     "As why/1 for the Nth answer. It says so if that repeats an earlier one.",
			Example: "why(member(X, [a,b]), 2)",
			Output:  "member(b, [a, b])  % built in\nX = b",
			Func:    why,
		},
	}
}

func why(m *machine.Machine, args []term.Term) bool {
	n := 1
	if len(args) == 2 {
		n = term.MustInt(args[1])
	}
	if n < 1 {
		panic(term.TypeError("positive_integer", args[1]))
	}
	text := Why(m, args[0], n).Text
	if m.Streams.Out.Column() > 0 {
		fmt.Fprintln(m.Streams.Out)
	}
	fmt.Fprintln(m.Streams.Out, text)
	return true
}

// Ending is how the search for an answer ended.
type Ending string

// The endings.
const (
	Proved     Ending = "proved"
	Failed     Ending = "failed"
	Endless    Ending = "endless"
	Unfinished Ending = "unfinished" // it was given up, and might yet end
)

// Explanation is what why/2 finds.
type Explanation struct {
	Ending Ending `json:"ending"`
	// Text is all of it as why/2 prints it, less the last newline.
	Text string `json:"text"`
	// Tree is the same as values, less the hints.
	Tree  []*tree.Node `json:"tree"`
	Hints []hint.Hint  `json:"hints"`
}

// Why runs goal to its nth answer, whose bindings it keeps, and explains what happens.
// It raises errors as a builtin does.
func Why(m *machine.Machine, goal term.Term, n int) Explanation {
	options := run.Options{Wanted: n, Names: ports.NamesFor(m, goal, nil), Depth: 10_000, Calls: 1_000_000}
	r, err := run.Watch(m, goal, below(m.MaxInferences, options))
	if err != nil {
		panic(err)
	}
	return explain(r)
}

// below lowers the bounds so that the search is given up, and explained, before it meets an inference limit.
func below(limit int64, options run.Options) run.Options {
	const least, callsPerLevel = 100, 20
	calls := limit / 10 * 9
	if calls > least && calls < int64(options.Calls) {
		options.Calls = int(calls)
		options.Depth = min(options.Depth, max(least, options.Calls/callsPerLevel))
	}
	return options
}

// WhyNot explains in a few lines why goal fails or does not end. It returns "" if goal succeeds, throws,
// or would have any effect but printing, which is left out. It binds nothing.
func WhyNot(m *machine.Machine, goal term.Term, names ports.Names) string {
	const mostLines, firstLines = 12, 2
	options := run.Options{Wanted: 1, Names: names, Depth: 2_000, Calls: 100_000}
	r, explanation := dryRun(m.Context(), m, goal, options)
	if r == nil || r.Proof != nil {
		return ""
	}
	lines := strings.Split(explanation.Text, "\n")
	if extra := len(lines) - mostLines; extra > 0 {
		lines = slices.Replace(lines, firstLines, firstLines+extra+1, "  ...")
	}
	return strings.Join(lines, "\n")
}

// FindLoop says why the search for all the answers of goal never ends, if a short run without effects shows that.
// A limit has been met already, so it must be quick: it watches for half the time that ctx allows, and no longer.
func FindLoop(ctx context.Context, m *machine.Machine, goal term.Term, names ports.Names) (message.Loop, bool) {
	const everyAnswer = 1 << 30
	options := run.Options{Wanted: everyAnswer, Names: names, Depth: 500, Calls: 20_000}
	if deadline, ok := ctx.Deadline(); ok {
		options.Deadline = time.Now().Add(time.Until(deadline) / 2)
	}
	r, explanation := dryRun(ctx, m, goal, options)
	if r == nil || r.Loop == nil {
		return message.Loop{}, false
	}
	if m.MaxInferences > 0 && int64(r.FirstAnswerAt) > m.MaxInferences { // the query never came as far as the loop
		return message.Loop{}, false
	}
	if len(explanation.Hints) == 0 {
		return message.Loop{Absent: r.Loop.MayEnd}, r.Loop.MayEnd
	}
	return message.Loop{Hint: explanation.Hints[0].Text, Evidence: tree.Outline(explanation.Tree[1:])}, true
}

// dryRun explains a run without effects, and binds nothing. r is nil if that cannot be done.
func dryRun(ctx context.Context, m *machine.Machine, goal term.Term, options run.Options) (r *run.Run, e Explanation) {
	resume := m.Unmetered()
	defer resume()
	options.Dry, options.Names = true, message.WithBlanks(goal, options.Names)
	m.Try(func() bool {
		_ = m.Protect(ctx, func() { // after an error there is nothing to explain
			if watched, err := run.Watch(m, goal, options); err == nil {
				e = explain(watched)
				r = watched
			}
		})
		return true
	})
	return r, e
}

// report is a Run, and what has been said of it so far.
type report struct {
	*run.Run
	root tree.Node
}

func explain(r *run.Run) Explanation {
	e := Explanation{Hints: []hint.Hint{}}
	if h := hint.For(r); h != nil {
		e.Hints = append(e.Hints, *h)
	}
	rep := &report{Run: r}
	switch {
	case r.Proof != nil:
		e.Ending = Proved
		rep.proof()
	case r.Loop != nil && r.Loop.Certain:
		e.Ending = Endless
		rep.loop()
	case r.Loop != nil:
		e.Ending = Unfinished
		rep.loop()
	case r.Found > 0:
		e.Ending = Failed
		rep.tooFewAnswers(len(e.Hints) > 0)
	default:
		e.Ending = Failed
		rep.failure()
	}
	e.Tree = rep.root.Children
	lines := tree.Outline(e.Tree)
	for _, h := range e.Hints {
		lines = append(lines, "hint: "+h.Text)
	}
	e.Text = strings.Join(lines, "\n")
	return e
}

// say adds a sentence to the report, and returns it as the place for what it introduces.
func (r *report) say(format string, args ...any) *tree.Node {
	return r.root.Add(tree.Remark, fmt.Sprintf(format, args...))
}

// addCall shows c under a sentence, as it was called, with the place where it is written.
func (r *report) addCall(under *tree.Node, c *run.Call) { addGoal(under, c.Called.Text(r.M), c.Site) }

func addGoal(under *tree.Node, text string, site *machine.Goal) *tree.Node {
	node := under.Add(tree.Goal, text).At(site)
	if place := ports.SiteOf(site); place != "" {
		node.Note = "at " + place
	}
	return node
}
