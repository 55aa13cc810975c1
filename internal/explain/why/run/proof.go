package run

import (
	"slices"

	"chessprolog/internal/engine/machine"
	"chessprolog/internal/engine/term"
	"chessprolog/internal/explain/ports"
)

// Step is a goal in a proof.
type Step struct {
	*Call
	By       *machine.Clause // the clause that proved it, or nil
	Inside   *Step           // the last goal of that clause, or nil
	previous *Step
}

// Steps lists the goals of a body up to last, which may be nil, in the order of their calls.
func (last *Step) Steps() (steps []*Step) {
	for s := last; s != nil; s = s.previous {
		steps = append(steps, s)
	}
	slices.Reverse(steps)
	return steps
}

// Line is a step, as it read while its bindings stood.
type Line struct {
	*Step
	Text, Note string
	Level      int // 0 for a goal of the query
}

// Answer is one answer of the query.
type Answer struct {
	Goal term.Term // a copy, without its module
	// Lines has its proof, each goal before those of its clause. Only the first few and the last two answers keep it.
	Lines []Line
	// Omitted counts the steps that found no room in Lines.
	Omitted int
}

// answered is called at each answer, and reports whether to look for the next.
func (r *recorder) answered() bool {
	const mostProofs, mostAnswers, fewAnswers = 20, 10_000, 100
	r.Found++
	if r.Found == 1 {
		r.FirstAnswerAt = r.meter.Calls
	}
	if r.Found == r.Wanted {
		proof := r.answer(true)
		r.Proof = &proof
		return false
	}
	withinReach := r.Wanted <= mostAnswers
	if withinReach || r.Found <= fewAnswers {
		needsProof := withinReach && (r.Found <= mostProofs || r.Found == r.Wanted-1)
		r.Earlier = append(r.Earlier, r.answer(needsProof))
	}
	return true
}

func (r *recorder) answer(withProof bool) Answer {
	a := Answer{Goal: r.M.CopyPlain(r.Query.Body)}
	if withProof {
		a.addLines(r.M, r.root.proof, 0)
	}
	return a
}

func (a *Answer) addLines(m *machine.Machine, last *Step, level int) {
	const most = 200
	for _, s := range last.Steps() {
		if len(a.Lines) < most {
			a.Lines = append(a.Lines, s.line(m, level))
		} else {
			a.Omitted++
		}
		a.addLines(m, s.Inside, level+1)
	}
}

// line shows a negation, and a test on variables, as it was called: it need not be true of the values that came later.
func (s *Step) line(m *machine.Machine, level int) Line {
	switch {
	case s.By != nil:
		return Line{s, s.Text(m), ports.PlaceOf(s.By), level}
	case s.Proc == nil:
		return Line{s, s.Called.Text(m), "it has no proof", level}
	case s.Proc.Tabled:
		return Line{s, s.Text(m), "from its table", level}
	case len(s.Called.Vars) > 0 && s.Is(`\==`, `\=`, "not", "var", "@<", "@>", "@=<", "@>="):
		return Line{s, s.Called.Text(m), "built in", level}
	}
	return Line{s, s.Text(m), "built in", level}
}

// Is reports whether the call has one of these names.
func (c *Call) Is(names ...string) bool { return slices.Contains(names, c.Name()) }

// Fork is the first pair of steps in which the proof differs from that of an earlier answer.
type Fork struct {
	Old, New Line
}

// Repeated returns the number of the latest earlier answer that is the same as the wanted one, or 0.
func (r *Run) Repeated() int {
	for i, earlier := range slices.Backward(r.Earlier) {
		if r.M.Variant(earlier.Goal, r.Proof.Goal) {
			return i + 1
		}
	}
	return 0
}

// ForkFrom compares the proof with that of answer n. It returns nil if what is kept of them is the same.
func (r *Run) ForkFrom(n int) *Fork {
	if n < 1 || n > len(r.Earlier) {
		return nil
	}
	old, now := r.Earlier[n-1].Lines, r.Proof.Lines
	for i := range min(len(old), len(now)) {
		a, b := old[i], now[i]
		builtinRedone := a.By == nil && a.Inside == nil && a.Step != b.Step
		if a.Call != b.Call || a.By != b.By || builtinRedone {
			return &Fork{a, b}
		}
	}
	return nil
}
