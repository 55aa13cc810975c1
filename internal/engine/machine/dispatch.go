package machine

import "chessprolog/internal/engine/term"

// Code is a clause in a form that can run.
type Code struct {
	// Head unifies the head with the arguments in Registers. Guard, if set, runs the Inline goals that come first.
	// Both leave those arguments and the continuation as they are.
	Head, Guard func(m *Machine, r *Registers) bool
	// Commits is true if a cut follows the guard, so that no choice point is needed.
	Commits bool
	// Body runs the rest. It is nil if nothing is left.
	Body *Step
}

// runClauses is the dispatcher: every call of a predicate written in Prolog comes through here.
func runClauses(m *Machine, p *Proc) *Step {
	s := p.switches
	if s == nil || m.debugger != nil {
		return m.search(p)
	}
	clauses := s.all
	if s.args != nil {
		if clauses = s.recall(m.Args); clauses == nil {
			var few bool
			if clauses, few = s.pick(m.Args); !few {
				return m.search(p)
			}
		}
	}
	m.Registers, m.Args = m.Args, m.Registers
	if len(clauses) == 1 {
		m.Base = len(m.choices)
		return m.enterLast(clauses[0])
	}
	return m.try(clauses, nil)
}

// Repeats reports whether a call of the predicate of c with Args is known to enter c and do nothing else.
// Only the name and arity of one argument decide that.
func (m *Machine) Repeats(c *Clause) bool {
	p := c.Proc
	if p.switches == nil || p.target != p || p.attend || p.Det || p.Tabled || m.debugger != nil {
		return false
	}
	clauses := p.switches.recall(m.Args)
	return len(clauses) == 1 && clauses[0] == c
}

// search is for a predicate that is changing, or has many clauses that may match.
func (m *Machine) search(p *Proc) *Step {
	if p.matching {
		return m.runMatching(p)
	}
	if p.switches == nil {
		if p.settle(); p.switches != nil {
			return runClauses(m, p)
		}
	}
	m.Registers, m.Args = m.Args, m.Registers
	var cur Cursor
	m.Open(&cur, p, m.Registers[:p.Arity])
	return m.try(cur.take())
}

// try runs the first of clauses whose head and guard hold. A choice point is added only then, and only if a clause remains.
// later, if set, has more clauses, and at least one.
func (m *Machine) try(clauses []*Clause, later *Cursor) *Step {
	m.Base = len(m.choices)
	r, horizon := m.Registers, m.Horizon
	for len(clauses) > 1 || later != nil {
		c, mark := clauses[0], m.Mark()
		if clauses = clauses[1:]; len(clauses) == 0 {
			clauses, later = later.take()
		}
		code := m.enter(c, r)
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
			for _, arg := range r[:len(c.keys)] {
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
	if code := m.enter(c, m.Registers); code != nil {
		return m.body(code)
	}
	return m.Fail()
}

// enter runs the head and the guard of c. It returns the code to go on with, or nil if they fail.
func (m *Machine) enter(c *Clause, r *Registers) *Code {
	code := c.code
	if code == nil || m.debugger != nil {
		code = m.codeFor(c)
	}
	m.trying = c
	switch {
	case code.Head(m, r) && (!m.Woken() || m.settleHead(c)) && (code.Guard == nil || code.Guard(m, r)):
		return code
	case m.detour != nil:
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

var retryStep = new(Step)

func init() {
	retryStep.Run = func(m *Machine, _ *Step) *Step {
		top := len(m.choices) - 1
		point := &m.choices[top]
		r := m.Registers
		for i, arg := range m.saved[point.saved:] {
			r[uint8(i)] = arg
		}
		m.truncate(top)
		return m.try(point.clauses, point.later)
	}
}

// codeFor picks the way to run a clause that has no settled one.
func (m *Machine) codeFor(c *Clause) *Code {
	p := c.Proc
	if p.Scope.Origin == ModelCode {
		return vmCode
	}
	if m.debugger != nil && p.Visible() {
		return watchedCode
	}
	if c.code != nil {
		return c.code
	}
	if c.Vars == 0 && c.Goals == nil {
		c.code = groundFactCode
		return c.code
	}
	if p.calls++; m.Compile == nil || p.calls <= m.HotAfter {
		return vmCode
	}
	if c.code = m.Compile(c); c.code == nil {
		c.code = vmCode
	} else if !p.compiled {
		p.compiled, m.compiled = true, append(m.compiled, p)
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
