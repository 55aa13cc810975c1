package machine

import "chessprolog/prolog/internal/term"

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
	if p.matching {
		return m.runMatching(p)
	}
	m.Registers, m.Args = m.Args, m.Registers
	var cur Cursor
	m.Open(&cur, p, m.Registers[:p.Arity])
	c := cur.Next()
	if c == nil {
		return m.Fail()
	}
	return m.try(c, &cur)
}

// try runs the first clause whose guard holds, from c on. A choice point is added only then, and only if a clause remains.
func (m *Machine) try(c *Clause, cur *Cursor) *Step {
	m.Base = len(m.choices)
	for {
		code := c.code
		if code == nil || m.debugger != nil {
			code = m.codeFor(c)
		}
		m.trying = c
		next, horizon := cur.Next(), m.Horizon
		var mark term.Mark
		if next != nil {
			mark = m.Mark()
		}
		ok := code.Head(m, m.Registers) && (!m.Woken() || m.settleHead(c)) && (code.Guard == nil || code.Guard(m, m.Registers))
		if !ok && m.detour != nil {
			ok, code = true, detourCode
		}
		switch {
		case next == nil && !ok:
			return m.Fail()
		case next == nil:
		case !ok:
			m.Undo(mark)
			m.Horizon = horizon
			c = next
			continue
		case code.Commits:
			m.Horizon = horizon
		default:
			point := m.push(mark, retryStep)
			point.next, point.rest = next, *cur
			m.saved = append(m.saved, m.Registers[:c.Proc.Arity]...)
		}
		return m.body(code)
	}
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
		copy(m.Registers[:], m.saved[point.saved:])
		c, cur := point.next, point.rest
		m.truncate(top)
		return m.try(c, &cur)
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
