package debug

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"chessprolog/prolog/internal/machine"
	"chessprolog/prolog/internal/term"
)

var explainers = []machine.Builtin{
	{
		Modes: "why(:Goal) is det",
		Doc:   "Prints the proof of Goal's first answer, or where Goal goes wrong if it has none.",

		Example: "assertz(side(white)), why(side(X))",
		Output:  "side(white)  % asserted\nX = white",
		Func:    why,
	},
	{
		Modes: "search_tree(:Goal) is det",
		Doc:   "Prints the search for all the answers of Goal, with its successes, its failures and what cuts removed.",

		Example: "search_tree(member(X, [a,b]))",
		Output:  "member(X, [a, b])\n├─ X = a\n│  success: X = a\n└─ X = b\n   success: X = b",
		Func:    searchTree,
	},
	{
		Modes: "search_tree(:Goal, +File) is det",
		Doc:   "Writes that tree to File, or to the output if File is -, for Graphviz.",

		Example: "search_tree(fail, -)",
		Output:  "digraph search {\n  node [shape=box, fontname=monospace];\n  edge [fontname=monospace, fontsize=10];\n  n1 [label=\"fail\"];\n  n2 [label=\"fails\", shape=plain, fontcolor=red];\n  n1 -> n2 [label=\"\"];\n}",
		Func:    searchTree,
	},
}

// why/1 gives up past these, so that it can explain a loop too.
const maxWhyDepth, maxWhyCalls = 10_000, 1_000_000

var errBound = errors.New("the search is past its bound")

// explainer records the proof so far, and the most telling failure.
type explainer struct {
	watcher
	root    record
	records map[*box]*record
	calls   int
	loop    []string // the report on a search that does not end
}

// record is what is known of one call.
type record struct {
	proof    *step // of its goals so far, last first; backtracking restores it
	answered bool
	attempts []attempt // one for each clause that matched
}

// step is a goal in a proof.
type step struct {
	box      *box
	clause   *machine.Clause
	negated  bool
	inside   *step
	previous *step
}

func why(m *machine.Machine, args []term.Term) bool {
	e := &explainer{records: map[*box]*record{}}
	e.m, e.listener, e.root.attempts = m, e, []attempt{{}}
	var lines []string
	proved := false
	err := e.observe(args[0], func() bool {
		lines, proved = e.proofLines(), true
		return false
	})
	switch {
	case errors.Is(err, errBound):
		lines = e.loop
	case err != nil:
		panic(err)
	case !proved:
		lines = e.failureLines(args[0])
	}
	if out := m.Streams.Out; out.Column() > 0 {
		fmt.Fprintln(out)
	}
	fmt.Fprintln(m.Streams.Out, strings.Join(lines, "\n"))
	return true
}

func (e *explainer) recordOf(b *box) *record {
	if b == nil {
		return &e.root
	}
	return e.records[b]
}

func (e *explainer) prove(in *box, s step) {
	r := e.recordOf(in)
	s.previous = r.proof
	set(e.m, &r.proof, &s)
}

func (e *explainer) port(p port, b *box) action {
	switch p {
	case callPort:
		e.records[b] = &record{}
		if !b.proc.Visible() {
			e.records[b].attempts = []attempt{{}}
		}
		if e.calls++; b.depth > maxWhyDepth || e.calls > maxWhyCalls {
			e.snapshotLoop(b)
			panic(errBound)
		}
	case exitPort:
		r := e.records[b]
		r.answered = true
		e.prove(b.parent, step{box: b, clause: b.clause, inside: r.proof})
	case failPort:
		if r := e.records[b]; !r.answered {
			e.blame(b, r.attempts)
		}
	}
	return goOn
}

func (e *explainer) clause(b *box) {
	r := e.records[b]
	r.attempts = append(r.attempts, attempt{clause: b.clause})
}

func (e *explainer) control(g *machine.Goal, event machine.Event) {
	if g.Kind != machine.NotGoal {
		return
	}
	negation := &box{goal: e.instance(g), parent: e.current, site: g}
	if g.Clause == nil {
		negation.site = nil
	} else {
		negation.siteSlots = e.m.Frame.Slots
	}
	switch event {
	case machine.Reverted:
		e.prove(e.current, step{box: negation, negated: true})
	case machine.Committed:
		e.blame(negation, nil)
	}
}

func (e *explainer) closed(b *box) { delete(e.records, b) }

// proofLines lays out the proof, a goal to a line, with the goals of each clause indented below it.
func (e *explainer) proofLines() []string {
	const mostLines, mostIndent = 200, 30
	var lines []string
	omitted := 0
	var visit func(last *step, depth int)
	visit = func(last *step, depth int) {
		var steps []*step
		for s := last; s != nil; s = s.previous {
			steps = append(steps, s)
		}
		for _, s := range slices.Backward(steps) {
			if len(lines) == mostLines {
				omitted++
			} else {
				lines = append(lines, strings.Repeat("  ", min(depth, mostIndent))+s.box.text(e.m)+"  % "+s.reason())
			}
			visit(s.inside, depth+1)
		}
	}
	if visit(e.root.proof, 0); omitted > 0 {
		lines = append(lines, fmt.Sprintf("... and %d more steps", omitted))
	}
	if len(lines) == 0 {
		return []string{"true"}
	}
	return lines
}

func (s *step) reason() string {
	switch {
	case s.negated:
		return "it has no proof"
	case s.clause != nil:
		return placeOf(s.clause)
	}
	return "built in"
}
