package library

import (
	"chessprolog/internal/engine/machine"
	"chessprolog/internal/engine/term"
)

var boundedBuiltins = []machine.Builtin{
	{
		Modes:  "call_with_depth_limit(:Goal, +Limit, -Result) is nondet",
		Traits: machine.NoEffects,
		Doc: "Runs Goal, failing each call that is nested deeper than Limit. Result is the deepest level reached, " +
			"or depth_limit_exceeded if the limit is why there is no further answer.",
		Example: "assertz((spin :- spin)), call_with_depth_limit(spin, 10, R)",
		Output:  "R = depth_limit_exceeded",
		Control: callWithDepthLimit,
	},
	{
		Modes:  "call_with_inference_limit(:Goal, +Limit, -Result) is nondet",
		Traits: machine.NoEffects,
		Doc: "Runs Goal with at most Limit calls for each answer. Result is ! for its last answer, true for another, " +
			"or inference_limit_exceeded.",
		Example: "call_with_inference_limit((repeat, fail), 1000, R)",
		Output:  "R = inference_limit_exceeded",
		Control: callWithInferenceLimit,
	},
}

// depthCounter watches a run as a debugger does, since only then is every call seen, and no last call left out.
type depthCounter struct {
	m                     *machine.Machine
	outer                 machine.Debugger // may be nil
	depth, deepest, limit int
}

func (d *depthCounter) moveTo(depth int) {
	before := d.depth
	d.depth = depth
	d.m.OnUndo(func() { d.depth = before })
}

// Call implements machine.Debugger.
func (d *depthCounter) Call(p *machine.Proc) *machine.Step {
	m, depth := d.m, d.depth
	d.deepest = max(d.deepest, depth+1)
	if depth >= d.limit {
		return m.Fail()
	}
	if !p.Inline {
		m.Around(func([]term.Term) {
			d.moveTo(depth + 1)
			m.OnExit(func() *machine.Step {
				d.moveTo(depth)
				return m.Succeed()
			})
		})
	}
	if d.outer != nil {
		return d.outer.Call(p)
	}
	return m.Enter(p)
}

// Clause implements machine.Debugger.
func (d *depthCounter) Clause(c *machine.Clause, slots []term.Term) {
	if d.outer != nil {
		d.outer.Clause(c, slots)
	}
}

// Backtrack implements machine.Debugger.
func (d *depthCounter) Backtrack(retry *machine.Step) *machine.Step {
	if d.outer != nil {
		return d.outer.Backtrack(retry)
	}
	return retry
}

// Control implements machine.Debugger.
func (d *depthCounter) Control(g *machine.Goal, event machine.Event) {
	if d.outer != nil {
		d.outer.Control(g, event)
	}
}

func callWithDepthLimit(m *machine.Machine, args []term.Term) *machine.Step {
	goal := args[0]
	d := &depthCounter{m: m, outer: m.Debugger(), limit: term.MustInt(args[1])}
	if name, parts, _ := term.Callable(m.Unqualified(goal)); machine.IsControl(name, len(parts)) {
		d.depth = 1 // SWI-Prolog runs a control construct as a clause of its own
	}
	m.Around(func(values []term.Term) { d.start(values[0]) }, args[2])
	return m.CallTerm(goal)
}

// start watches the next call, and unifies result with the outcome of each answer.
func (d *depthCounter) start(result term.Term) {
	m, height := d.m, d.m.Height()
	m.Otherwise(func() *machine.Step {
		return m.Proceed(d.deepest > d.limit && m.Unify(result, term.NewAtom("depth_limit_exceeded")))
	})
	m.OnExit(func() *machine.Step {
		deepest := max(d.deepest, 1)
		m.SetDebugger(d.outer)
		if m.Height() == height+1 && deepest <= d.limit {
			m.Cut(height)
		} else {
			m.Otherwise(func() *machine.Step {
				d.deepest = 0
				m.SetDebugger(d)
				return m.Fail()
			})
		}
		return m.Proceed(m.Unify(result, term.Int(deepest)))
	})
	m.SetDebugger(d)
	m.OnUndo(func() {
		if m.Debugger() == d {
			m.SetDebugger(d.outer)
		}
	})
}

func callWithInferenceLimit(m *machine.Machine, args []term.Term) *machine.Step {
	limit := term.MustInt(args[1])
	m.Around(func(values []term.Term) { limitInferences(m, limit, values[0]) }, args[2])
	return m.CallTerm(args[0])
}

// limitInferences puts the limit around the next call.
func limitInferences(m *machine.Machine, limit int, result term.Term) {
	height := m.Height()
	var outer machine.Budget
	own := &machine.Error{Ball: term.NewAtom("inference_limit_exceeded")}
	start := func() { outer = m.Spend(int64(limit), own) }
	m.Otherwise(func() *machine.Step {
		m.Restore(outer)
		return m.Fail()
	})
	m.OnExit(func() *machine.Step {
		m.Restore(outer)
		if m.Height() == height {
			return m.Proceed(m.Unify(result, term.Cut))
		}
		m.Otherwise(func() *machine.Step {
			start()
			return m.Fail()
		})
		return m.Proceed(m.Unify(result, term.True))
	})
	m.Enclose(&machine.Hook{OnError: func(e *machine.Error) *machine.Step {
		m.Restore(outer)
		if e != own {
			return nil
		}
		return m.Proceed(m.Unify(result, own.Ball))
	}})
	start()
}
