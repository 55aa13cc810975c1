package why_test

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"math"
	"os"
	"slices"
	"strings"
	"testing"
	"text/tabwriter"
	"time"

	"chessprolog/builtins"
	"chessprolog/docs/course"
	"chessprolog/internal/engine/syntax"
	"chessprolog/internal/engine/term"
	"chessprolog/internal/host"
	"chessprolog/internal/launch"
	"chessprolog/internal/lesson"
	"chessprolog/internal/lib/clpfd"
	"chessprolog/internal/message"
	"chessprolog/prolog"
)

var showMutants = flag.String("show", "", "print the explanations that have these outcomes")

// How well an explanation points at the clause that was changed.
const (
	named     = "named"     // a hint is about that clause
	located   = "located"   // no hint, but the error, the deepest failure or the failure slice is in it
	silent    = "silent"    // no hint, and it is at most one line of the proof or of the path
	elsewhere = "elsewhere" // a hint is about another clause
)

var (
	outcomes  = []string{named, located, silent, elsewhere}
	mutations = []string{"drop a clause", "swap goals", "swap arguments", "= for is", "add a cut"}
)

// program is a solution with a clause on each line.
type program struct {
	dialect   *syntax.Dialect
	sentences []*syntax.Sentence
}

func readProgram(t *testing.T, text string) program {
	p, src, store := program{dialect: syntax.NewDialect()}, syntax.TextSource(text), new(term.Store)
	if strings.Contains(text, "clpfd") {
		for _, op := range clpfd.Operators() {
			p.dialect.Define(op)
		}
	}
	for {
		s, err := p.dialect.Read(src, store)
		if err == io.EOF {
			return p
		} else if err != nil {
			t.Log("a clause is left out: ", err)
			continue
		}
		p.sentences = append(p.sentences, s)
	}
}

func (p program) write(s *syntax.Sentence, t term.Term) string {
	names := message.WithBlanks(t, message.NamesIn(s))
	return p.dialect.Format(t, syntax.Style{Quoted: true, Spacing: true, Names: names})
}

// text has clause in place of the one on that line. A nil clause leaves the line empty.
func (p program) text(line int, clause term.Term) (text string) {
	for i, s := range p.sentences {
		if i+1 != line {
			text += p.write(s, s.Term) + " ."
		} else if clause != nil {
			text += p.write(s, clause) + " ."
		}
		text += "\n"
	}
	return text
}

type mutant struct {
	mutation, text string
	lines          []int // that of the changed clause; for one that is dropped, all those of its predicate
}

func split(clause term.Term) (neck term.Atom, head term.Term, goals []term.Term) {
	if name, args, _ := term.Callable(clause); len(args) == 2 && (name == term.Neck || name.String() == "-->") {
		return name, args[0], message.Conjuncts(args[1])
	}
	return term.Neck, clause, nil
}

func (p program) linesOf(head term.Term) (lines []int) {
	name, args, _ := term.Callable(head)
	for i, s := range p.sentences {
		_, other, _ := split(s.Term)
		if otherName, otherArgs, _ := term.Callable(other); otherName == name && len(otherArgs) == len(args) {
			lines = append(lines, i+1)
		}
	}
	return lines
}

func (p program) mutants() (all []mutant) {
	for i, s := range p.sentences {
		if _, isDirective := term.Match(s.Term, term.Neck, 1); isDirective {
			continue
		}
		neck, head, goals := split(s.Term)
		add := func(mutation string, goals []term.Term) {
			body := goals[len(goals)-1]
			for _, goal := range slices.Backward(goals[:len(goals)-1]) {
				body = term.Pair(term.Comma, goal, body)
			}
			all = append(all, mutant{mutation, p.text(i+1, term.Pair(neck, head, body)), []int{i + 1}})
		}
		if lines := p.linesOf(head); len(lines) > 1 && len(lines) <= 4 { // a table of facts would swamp the rest
			all = append(all, mutant{"drop a clause", p.text(i+1, nil), lines})
		}
		for n, goal := range goals {
			with := func(others ...term.Term) []term.Term { return slices.Concat(goals[:n], others, goals[n+1:]) }
			if n > 0 {
				add("swap goals", slices.Concat(goals[:n-1], []term.Term{goal, goals[n-1]}, goals[n+1:]))
			}
			name, args, _ := term.Callable(goal)
			if name.String() == "is" {
				add("= for is", with(term.New(term.Equals, args...)))
			} else if len(args) >= 2 && !p.dialect.IsOperator(name) && name != term.ListCell {
				add("swap arguments", with(term.New(name, slices.Concat(args[1:2], args[:1], args[2:])...)))
			}
			if n == 0 {
				add("add a cut", with(term.Cut, goal))
				add("add a cut", with(goal, term.Cut))
			}
		}
	}
	return all
}

// queries returns the bodies of the tests that need nothing but the solution.
func queries(t *testing.T, e *lesson.Exercise) (goals []string) {
	tests := readProgram(t, "% "+strings.Repeat("clpfd", strings.Count(e.Solution, "clpfd"))+"\n"+e.Tests)
	for _, s := range tests.sentences {
		_, head, _ := split(s.Term)
		if rule, ok := term.Match(s.Term, term.Neck, 2); ok && strings.HasPrefix(tests.write(s, head), "test(") &&
			!strings.Contains(tests.write(s, head), "forall(") {
			goals = append(goals, tests.write(s, rule[1]))
		}
	}
	return goals
}

func load(t *testing.T, text string) *host.Interpreter {
	options := host.Options{MaxInferences: 50_000, MaxMemory: 512 << 20, Sandbox: true}
	lib := prolog.Library{Title: "Boards"}
	for _, name := range []string{"show.pl", "facts.pl"} {
		data, err := os.ReadFile("../../../" + name)
		if err != nil {
			t.Fatal(err)
		}
		lib.Sources = append(lib.Sources, prolog.Source{Name: name, Text: string(data), Model: true})
	}
	p, err := launch.New(options, []prolog.Library{lib, builtins.Library()})
	if err != nil {
		t.Fatal(err)
	}
	if text != "" {
		_ = p.ConsultText(t.Context(), "m.pl", text) // what does not load shows in the answers
	}
	return p
}

func ask(t *testing.T, p *host.Interpreter, goal string) (answers []string, err error) {
	const most = 30
	ctx, cancel := context.WithTimeout(t.Context(), 2*time.Second) // length/2 can take long over few inferences
	defer cancel()
	for answer, err := range p.Query(ctx, goal) {
		if err != nil {
			return answers, err
		}
		answers = append(answers, answer.String())
		if len(answers) == most {
			break
		}
	}
	return answers, nil
}

// explain finds the first query on which m differs from the solution, asks as a student would, and judges the reply.
func (m mutant) explain(t *testing.T, goals []string, right [][]string) (outcome, text string) {
	p := load(t, m.text)
	for i, goal := range goals {
		answers, err := ask(t, p, goal)
		var thrown *host.Error
		n := slices.IndexFunc(answers, func(a string) bool { return !slices.Contains(right[i], a) })
		switch {
		case errors.As(err, &thrown) && !strings.Contains(thrown.Message, "memory"):
			return m.judgeError(err.Error()), goal + "\n" + err.Error()
		case n >= 0:
		case err == nil && len(answers) == len(right[i]):
			continue
		case err == nil && len(answers) > len(right[i]):
			n = len(right[i])
		default:
			n = len(answers)
		}
		explanation, err := p.Why(t.Context(), goal, n+1)
		missing := slices.IndexFunc(right[i], func(a string) bool { return a != "" && !slices.Contains(answers, a) })
		if strings.Contains(explanation.Text, "put its values in the goal") && missing >= 0 {
			goal, n = right[i][missing]+", "+goal, 0
			explanation, err = p.Why(t.Context(), goal, 1)
		}
		if err != nil {
			return m.judgeError(err.Error()), goal + "\n" + err.Error()
		}
		return m.judge(explanation), fmt.Sprintf("why((%s), %d)\n%s", goal, n+1, explanation.Text)
	}
	return "", ""
}

// judgeError counts the hint of an error only if it names a goal to move, since most others are general advice.
func (m mutant) judgeError(text string) string {
	here, caller := false, false
	for _, line := range m.lines {
		here = here || strings.HasPrefix(text, fmt.Sprintf("m.pl:%d:", line))
		caller = caller || strings.Contains(text, fmt.Sprintf("the caller at m.pl:%d ", line))
	}
	switch moves := strings.Contains(text, "move this goal"); {
	case moves && here || caller:
		return named
	case moves || strings.Contains(text, "the caller at"):
		return elsewhere
	case here:
		return located
	}
	return silent
}

func (m mutant) judge(e host.Explanation) string {
	if len(e.Hints) > 0 {
		if h := e.Hints[0]; h.File == "m.pl" && slices.Contains(m.lines, h.Line) {
			return named
		}
		return elsewhere
	}
	here := func(n *host.TreeNode) bool { return n.File == "m.pl" && slices.Contains(m.lines, n.Line) }
	for _, part := range e.Tree {
		shown := part.Children
		if strings.HasPrefix(part.Text, "The deepest") {
			shown = shown[len(shown)-1:]
		}
		if part.Kind == "remark" && slices.ContainsFunc(shown, here) {
			return located
		}
	}
	return silent
}

// tally counts the mutants by mutation, or "all", and by outcome, or "mutants", or "check" if that flags the clause.
type tally map[[2]string]int

func (counts tally) add(mutation string, columns ...string) {
	for _, column := range columns {
		counts[[2]string{mutation, column}]++
		counts[[2]string{"all", column}]++
	}
}

func (counts tally) percent(outcomes ...string) float64 {
	sum := 0
	for _, outcome := range outcomes {
		sum += counts[[2]string{"all", outcome}]
	}
	return 100 * float64(sum) / float64(counts[[2]string{"all", "mutants"}])
}

func (counts tally) String() string {
	var table strings.Builder
	w := tabwriter.NewWriter(&table, 0, 0, 2, ' ', 0)
	columns := slices.Concat([]string{"mutants"}, outcomes, []string{"check"})
	fmt.Fprintln(w, "\n\t"+strings.Join(columns, "\t"))
	for _, row := range append(mutations, "all") {
		fmt.Fprint(w, row)
		for _, column := range columns {
			fmt.Fprint(w, "\t", counts[[2]string{row, column}])
		}
		fmt.Fprintln(w)
	}
	w.Flush()
	return table.String()
}

// TestMutants breaks the course's solutions, counts how often the explanation leads to the clause that was broken,
// and compares that with the figures in docs/explaining.md, which are rounded.
func TestMutants(t *testing.T) {
	c, err := lesson.Read(course.Files)
	if err != nil {
		t.Fatal(err)
	}
	counts := tally{}
	for _, e := range c.Exercises() {
		if e.Language == lesson.Prolog {
			mutate(t, e, counts)
		}
	}
	t.Log(counts)
	page, err := os.ReadFile("../../../docs/explaining.md")
	if err != nil {
		t.Fatal(err)
	}
	for row, measured := range map[string]float64{
		"a hint names the clause":                    counts.percent(named),
		"no hint, but the error or failure is in it": counts.percent(located),
		"nothing points at it":                       counts.percent(silent),
		"a hint names another clause":                counts.percent(elsewhere),
	} {
		_, rest, _ := strings.Cut(string(page), "| "+row+" | ")
		var stated float64
		if _, err := fmt.Sscanf(rest, "%f%%", &stated); err != nil || math.Abs(stated-measured) > 1 {
			t.Errorf("%s: the page says %.0f%%, but it is %.1f%%", row, stated, measured)
		}
	}
}

// mutate tries each mutant of one solution. One that answers all the queries as the solution does is left out.
func mutate(t *testing.T, e *lesson.Exercise, counts tally) {
	solution := readProgram(t, e.Solution)
	p := load(t, solution.text(0, nil))
	var goals []string
	var right [][]string
	for _, goal := range queries(t, e) {
		if answers, err := ask(t, p, goal); err == nil && !strings.Contains(fmt.Sprint(answers), "<stream>") {
			goals, right = append(goals, goal), append(right, answers)
			isQuiet(t, p, goal, len(answers) > 0)
		}
	}
	for _, m := range solution.mutants() {
		outcome, text := m.explain(t, goals, right)
		if outcome == "" {
			continue
		}
		if strings.Contains(*showMutants, outcome) {
			clause := strings.Split(m.text, "\n")[m.lines[0]-1]
			fmt.Printf("== %s: %s, %s\n%s\n%s\n", outcome, e.Name, m.mutation, clause, text)
		}
		counts.add(m.mutation, "mutants", outcome)
		found, _ := load(t, "").CheckText(t.Context(), "m.pl", m.text)
		if slices.ContainsFunc(found, func(d host.Diagnostic) bool { return slices.Contains(m.lines, d.Start.Line) }) {
			counts.add(m.mutation, "check")
		}
	}
}

// isQuiet checks that the solution itself gets no hint. That a cut has removed an answer is so of a right program too.
func isQuiet(t *testing.T, p *host.Interpreter, goal string, succeeds bool) {
	explanation, err := p.Why(t.Context(), goal, 1)
	accuses := func(h host.Hint) bool { return succeeds || h.Cause != "cut" }
	if err == nil && slices.ContainsFunc(explanation.Hints, accuses) {
		t.Errorf("a solution gets a hint for %s:\n%s", goal, explanation.Hints[0].Text)
	}
}
