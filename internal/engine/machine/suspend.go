package machine

import "chessprolog/internal/engine/term"

// Suspension is a copy of the goals that wait for a call, from the innermost out to some frame. Frames are changed in
// place and reused, so tabling, which must come back to those goals after backtracking, cannot just keep a pointer.
type Suspension struct {
	frames []suspendedFrame
	// values is a list: what was given to Suspend, and then the live slots of each frame.
	values     Term
	vars       int
	attributed bool // values is a copy with attributes, not a template
}

type suspendedFrame struct {
	resume *Step // nil for catch/3, whose two values are its catcher and its recovery
	size   int
	live   []int
}

// Suspend copies the present continuation and t. The last frame that it takes is the one whose step is last.
// It reports false if a goal in between is waiting to see whether the call has an answer, or to see them all.
func (m *Machine) Suspend(last *Step, t Term) (*Suspension, bool) {
	s, values := new(Suspension), []Term{t}
	for f, k := m.Frame, m.Continuation; ; f, k = f.Parent, f.Return {
		saved, g := suspendedFrame{resume: k}, k.Goal
		switch catch := m.catchOf(f); {
		case g == nil && catch != nil:
			s.frames, values = append(s.frames, suspendedFrame{}), append(values, catch.Catcher, catch.recovery)
			continue
		case f == nil || g == nil && k != last && k != callSlotStep || g != nil && g.Tested:
			return nil, false
		case g == nil:
			saved.size, saved.live = len(f.Slots), firstSlots(len(f.Slots))
		case g.Last:
			continue
		case g.Clause == nil: // the goals of call/1 hold their own arguments, so they are kept as a term
			s.frames, values = append(s.frames, suspendedFrame{callSlotStep, 1, []int{0}}), append(values, g.rest())
			continue
		case k == &g.after:
			saved.size, saved.live = g.Clause.Slots, firstSlots(g.Clause.Vars)
		default:
			saved.size, saved.live = len(f.Slots), k.Live
		}
		for _, slot := range saved.live {
			values = append(values, f.Slots[slot])
		}
		if s.frames = append(s.frames, saved); k == last {
			break
		}
	}
	list := term.List(values...)
	template, vars := term.Template(list)
	s.values, s.vars = template, len(vars)
	for _, v := range vars {
		if v.Attributes() != nil {
			s.values, s.attributed = m.Copy(list), true
			break
		}
	}
	return s, true
}

func firstSlots(n int) []int {
	slots := make([]int, n)
	for i := range slots {
		slots[i] = i
	}
	return slots
}

// rest returns the goals that follow g in a goal that was given to call/1.
func (g *Goal) rest() Term {
	if g.next == exitStep {
		return term.True
	}
	next := g.next.Goal
	return term.Pair(term.Comma, term.Pair(term.Colon, next.scope, next.Term), next.rest())
}

var callSlotStep = new(Step)

func init() {
	callSlotStep.Run = func(m *Machine, _ *Step) *Step {
		goal := m.Frame.Slots[0]
		m.PopFrame()
		return m.CallTerm(goal)
	}
}

// Revive makes a fresh instance of s. It returns that of the term given to Suspend, and what makes the goals
// the present continuation. That may be done many times, with backtracking in between. A cut in them goes no further back.
func (m *Machine) Revive(s *Suspension) (t Term, resume func()) {
	var values []Term
	if s.attributed {
		values = term.MustList(m.Copy(s.values))
	} else {
		values = term.MustList(m.Instantiate(s.values, make([]Term, s.vars)))
	}
	return values[0], func() {
		end := len(values)
		for i := len(s.frames) - 1; i >= 0; i-- {
			saved := &s.frames[i]
			if saved.resume == nil {
				end -= 2
				m.Catch(values[end], values[end+1])
				continue
			}
			f := m.PushFrame(saved.size, len(m.choices))
			end -= len(saved.live)
			for j, slot := range saved.live {
				f.Slots[slot] = values[end+j]
			}
			m.Continuation = saved.resume
		}
	}
}

// Generation changes whenever a clause is added or erased.
func (m *Machine) Generation() int64 { return m.generation }
