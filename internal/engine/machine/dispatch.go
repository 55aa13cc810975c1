package machine

import "chessprolog/internal/engine/term"

// Code is a clause in a form that can run.
type Code struct {
	// Head unifies the head with the arguments in Registers, or only matches them if the clause is a => rule.
	// Guard, if set, runs the Inline goals that come first.
	// Both leave those arguments and the continuation as they are.
	Head, Guard func(m *Machine, r *Registers) bool
	// Commits is true if a cut follows the guard, so that no choice point is needed.
	Commits bool
	// Body runs the rest. It is nil if nothing is left.
	Body *Step
}

// runClauses is the dispatcher: every call of a predicate written in Prolog comes through here.
func runClauses(m *Machine, p *Proc) *Step {
	if p.switches == nil || m.debugger != nil {
		return m.runWithoutSwitches(p)
	}
	picked := p.switches
	if picked.next != nil {
		picked = picked.pick(m.Args)
	}
	if len(picked.clauses) == 1 {
		m.Registers, m.Args = m.Args, m.Registers
		return m.enterLast(picked.clauses[0])
	}
	if picked.unfinished {
		return m.search(p)
	}
	m.Registers, m.Args = m.Args, m.Registers
	return m.try(picked.clauses, nil)
}

func (m *Machine) runWithoutSwitches(p *Proc) *Step {
	if m.debugger == nil && !m.isWatched(p) {
		p.considerSwitches()
		if p.switches != nil {
			return runClauses(m, p)
		}
	}
	return m.search(p)
}

// search finds the clauses for a call by the hash tables of the index.
func (m *Machine) search(p *Proc) *Step {
	m.Registers, m.Args = m.Args, m.Registers
	m.NoteRead(p, m.Registers[:p.Arity])
	var cur Cursor
	m.Open(&cur, p, m.Registers[:p.Arity])
	if p.matching {
		return m.try(rulesOf(p, &cur), nil)
	}
	return m.try(cur.take(m.lookAheadArgs(p)))
}

// lookAheadArgs returns the arguments by which to rule out later clauses of p. The debugger
// goes by one argument only, so that a trace has the Redo ports that it has in SWI-Prolog.
func (m *Machine) lookAheadArgs(p *Proc) []Term {
	if m.debugger != nil {
		return nil
	}
	return m.Registers[:p.Arity]
}

// try runs the first of clauses whose head and guard hold. A choice point is added only then,
// and only if a clause remains. later, if set, has more clauses, and at least one.
func (m *Machine) try(clauses []*Clause, later *Cursor) *Step {
	m.Base = len(m.choices)
	horizon := m.Horizon
	for len(clauses) > 1 || later != nil {
		c := clauses[0]
		clauses = clauses[1:]
		if len(clauses) == 0 {
			clauses, later = later.take(m.lookAheadArgs(c.Proc))
		}
		mark := m.Mark()
		code := m.enter(c)
		switch {
		case code == nil:
			m.Undo(mark)
			m.Horizon = horizon
			continue
		case code.Commits:
			m.Horizon = horizon
		default:
			point := m.push(mark, retryStep)
			point.clauses, point.later = clauses, later
			//lint:ignore S1011 they are so few that a loop is quicker
			for _, arg := range m.Registers[:c.Proc.Arity] {
				m.saved = append(m.saved, arg)
			}
		}
		return m.body(code)
	}
	if len(clauses) == 0 {
		return m.Fail()
	}
	return m.enterLast(clauses[0])
}

// enterLast runs a clause that has no alternative.
func (m *Machine) enterLast(c *Clause) *Step {
	m.Base = len(m.choices)
	if code := m.enter(c); code != nil {
		return m.body(code)
	}
	return m.Fail()
}

// enter runs the head and the guard of c. It returns the code to go on with, or nil if they fail.
func (m *Machine) enter(c *Clause) *Code {
	code := c.code
	if code == nil || m.debugger != nil {
		code = m.codeFor(c)
	}
	m.trying = c
	switch {
	case !code.Head(m, m.Registers):
	case m.Woken() && !m.wakeAfterHead(c):
	case code.Guard != nil && !code.Guard(m, m.Registers):
	default:
		return code
	}
	if m.detour != nil {
		return detourCode
	}
	return nil
}

func (m *Machine) body(code *Code) *Step {
	if code.Body == nil {
		return m.Continuation
	}
	return code.Body
}

// retryStep goes on with the clauses that the newest choice point has left.
var retryStep = new(Step)

func init() { retryStep.Run = runRetry } // Go allows no cycle in the value of a package variable

func runRetry(m *Machine, _ *Step) *Step {
	top := len(m.choices) - 1
	point := &m.choices[top]
	r := m.Registers
	for i, arg := range m.saved[point.saved:] {
		r[uint8(i)] = arg
	}
	m.truncate(top)
	return m.try(point.clauses, point.later)
}

// codeFor picks the tier for this run of c. The choice is final once it is stored in the clause.
func (m *Machine) codeFor(c *Clause) *Code {
	p := c.Proc
	switch {
	case c.code == noRuleCode:
		return noRuleCode
	case p.Scope.Origin == ModelCode:
		return vmCode
	case m.debugger != nil && p.Visible():
		return watchedCode
	case c.code != nil:
		return c.code
	case c.Vars == 0 && c.Goals == nil:
		c.code = groundFactCode
		return c.code
	}
	p.calls++
	if m.Compile == nil || p.calls <= m.HotAfter {
		return vmCode
	}
	c.code = m.Compile(c)
	if c.code == nil {
		c.code = vmCode
	} else if !p.compiled {
		p.compiled = true
		m.compiled = append(m.compiled, p)
	}
	return c.code
}

// groundFactCode unifies directly: such a fact has nothing for a VM to do.
var groundFactCode = &Code{Head: func(m *Machine, r *Registers) bool {
	for i, value := range m.trying.Args() {
		if _, compound := value.(*term.Struct); compound {
			if !m.UnifyTemplate(value, nil, r[uint8(i)]) {
				return false
			}
		} else if !m.Unify(r[uint8(i)], value) {
			return false
		}
	}
	return true
}}
