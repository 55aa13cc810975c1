package debug

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"chessprolog/internal/engine/machine"
	"chessprolog/internal/engine/term"
	"chessprolog/internal/message"
)

var explainers = []machine.Builtin{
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
	{
		Modes:   "search_tree(:Goal) is det",
		Doc:     "Prints the search for all the answers of Goal, with its successes, its failures and what cuts removed.",
		Example: "search_tree(member(X, [a,b]))",
		Output:  "member(X, [a, b])\n├─ X = a\n│  success: X = a\n└─ X = b\n   success: X = b",
		Func:    drawing(SearchTree),
	},
	{
		Modes:   "search_tree(:Goal, +File) is det",
		Doc:     "Writes that tree to File, or to the output if File is -, for Graphviz.",
		Example: "search_tree(fail, -)",
		Output: dotPreamble +
			"  n1 [label=\"fail\"];\n  n2 [label=\"fails\", shape=plain, fontcolor=red];\n  n1 -> n2 [label=\"\"];\n}",
		Func: drawing(SearchTree),
	},
	{
		Modes:   "sld_tree(:Goal) is det",
		Doc:     "Prints the textbook's tree: each node has all the remaining goals, and each edge a clause and its unifier.",
		Example: "sld_tree((X = 1, X < 2))",
		Output:  "← X=1, X<2\n{X = 1}\n← 1<2\nsuccess: X = 1",
		Func:    drawing(SLDTree),
	},
	{
		Modes:   "sld_tree(:Goal, +File) is det",
		Doc:     "Writes that tree to File, or to the output if File is -, for Graphviz.",
		Example: "sld_tree(fail, -)",
		Output: dotPreamble +
			"  n1 [label=\"← fail\"];\n  n2 [label=\"fails\", shape=plain, fontcolor=red];\n  n1 -> n2 [label=\"\"];\n}",
		Func: drawing(SLDTree),
	},
}

// Verdict is how the search for an answer turned out.
type Verdict string

// The verdicts.
const (
	Proved     Verdict = "proved"
	Failed     Verdict = "failed"
	Endless    Verdict = "endless"
	Unfinished Verdict = "unfinished" // it was given up, and might yet end
)

// Hint names a mistake and its cure.
type Hint struct {
	// Cause is the kind of mistake, as a fixed word such as "left_recursion".
	Cause string `json:"cause"`
	Text  string `json:"text"`
	// File and Line are those of the clause to change. They are zero if the mistake is in the query.
	File string `json:"file,omitempty"`
	Line int    `json:"line,omitempty"`
}

// Explanation is what why/2 finds.
type Explanation struct {
	Verdict Verdict `json:"verdict"`
	// Text is all of it as why/2 prints it, less the last newline.
	Text  string  `json:"text"`
	Tree  []*Node `json:"tree"`
	Hints []Hint  `json:"hints"`
}

// bounds say where a search is given up.
type bounds struct{ depth, calls int }

var (
	whyBounds   = bounds{depth: 10_000, calls: 1_000_000}
	briefBounds = bounds{depth: 2_000, calls: 100_000}
	// A limit has already been met when these apply, so the work must be over at once.
	hastyBounds = bounds{depth: 500, calls: 20_000}
)

// below lowers the bounds so that the search is given up, and explained, before it meets an inference limit.
func (b bounds) below(limit int64) bounds {
	const least = 100
	if calls := int(min(limit, int64(2*b.calls))) * 9 / 10; calls > least && calls < b.calls {
		return bounds{depth: min(b.depth, max(least, calls/20)), calls: calls}
	}
	return b
}

func why(m *machine.Machine, args []term.Term) bool {
	n := 1
	if len(args) == 2 {
		if n = term.MustInt(args[1]); n < 1 {
			panic(term.TypeError("positive_integer", args[1]))
		}
	}
	text := Why(m, args[0], n).Text
	if out := m.Streams.Out; out.Column() > 0 {
		fmt.Fprintln(out)
	}
	fmt.Fprintln(m.Streams.Out, text)
	return true
}

// Why runs goal to its nth answer, whose bindings it keeps, and explains what happens. It raises errors as a builtin does.
func Why(m *machine.Machine, goal term.Term, n int) Explanation {
	e := newExplainer(m, goal, namesFor(m, goal, nil), whyBounds.below(m.MaxInferences))
	e.wanted = n
	explanation, err := e.explain()
	if err != nil {
		panic(err)
	}
	return explanation
}

// WhyNot explains in a few lines why goal fails or does not end. It returns "" if goal succeeds, throws,
// or would have any effect but printing, which is left out. It binds nothing.
func WhyNot(m *machine.Machine, goal term.Term, known map[*term.Var]string) string {
	const mostLines = 12
	explanation, e := rehearse(m.Context(), m, goal, known, 1, briefBounds)
	if e == nil || explanation.Verdict == Proved {
		return ""
	}
	lines := strings.Split(explanation.Text, "\n")
	if len(lines) > mostLines {
		lines = slices.Concat(lines[:2], []string{"  ..."}, lines[len(lines)-mostLines+3:])
	}
	return strings.Join(lines, "\n")
}

// FindLoop says why the search for the answers of goal never ends, if a short run without effects shows that.
func FindLoop(ctx context.Context, m *machine.Machine, goal term.Term, known names) (loop message.Loop, found bool) {
	const everyAnswer = 1 << 30
	explanation, e := rehearse(ctx, m, goal, known, everyAnswer, hastyBounds)
	if e == nil || explanation.Verdict == Failed {
		return loop, false
	}
	if len(explanation.Hints) == 0 {
		return message.Loop{Absent: e.onlyLong}, e.onlyLong
	}
	return message.Loop{Hint: explanation.Hints[0].Text, Evidence: outline(explanation.Tree[1:], 0)}, true
}

// rehearse explains a run without effects. e is nil if that cannot be done.
func rehearse(ctx context.Context, m *machine.Machine, goal term.Term, known names, n int, within bounds) (
	explanation Explanation, e *explainer,
) {
	limit := m.MaxInferences
	defer m.Unmetered()()
	m.Try(func() bool {
		var err error
		stopped := m.Protect(ctx, func() {
			e = newExplainer(m, goal, message.WithBlanks(goal, known), within)
			e.wanted, e.dry = n, true
			if explanation, err = e.explain(); limit > 0 && int64(e.firstAt) > limit && n > 1 {
				err = errBound // a loop after an answer is not what has kept a query from that answer
			}
		})
		if stopped != nil || err != nil {
			e = nil
		}
		return true
	})
	return explanation, e
}

// explain runs the query, and reports on it.
func (e *explainer) explain() (Explanation, error) {
	verdict := Failed
	err := e.observe(e.goal, func() bool {
		if e.found++; e.found == 1 {
			e.firstAt = e.calls
		}
		if e.found == e.wanted {
			verdict = Proved
			e.reportProof()
		} else {
			e.keepAnswer()
		}
		return verdict != Proved
	})
	switch {
	case errors.Is(err, errBound):
		verdict = e.reportLoop()
	case err != nil:
		return Explanation{}, err
	case verdict == Proved:
		e.doubtProof()
	default:
		e.reportFailure()
	}
	lines := outline(e.report.Children, 0)
	for _, hint := range e.hints {
		lines = append(lines, "hint: "+hint.Text)
	}
	return Explanation{verdict, strings.Join(lines, "\n"), e.report.Children, e.hints}, nil
}

// say adds a sentence to the report, and returns it as the place for what it introduces.
func (e *explainer) say(format string, args ...any) *Node {
	return e.report.add(RemarkNode, fmt.Sprintf(format, args...))
}

// hint names a mistake in a clause, which is nil for the query. It returns true, for the sake of those who look for one.
func (e *explainer) hint(cause string, c *machine.Clause, format string, args ...any) bool {
	place := new(Node).of(c)
	e.hints = append(e.hints, Hint{cause, fmt.Sprintf(format, args...), place.File, place.Line})
	return true
}
