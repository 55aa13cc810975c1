package machine

import (
	"errors"
	"strconv"

	"chessprolog/internal/engine/term"
)

// Error is a thrown term, with what a message needs to know of where it was thrown.
type Error struct {
	Ball Term
	// Stack holds the user's goals that were running, innermost first.
	Stack []*Goal
	// Call is the call of the builtin that met an unbound variable, or nil.
	Call Term
	// Entry is the library predicate, written in Prolog, that the user's code was waiting for, or nil.
	Entry *Proc
}

func (e *Error) Error() string { return "unhandled Prolog exception" }

// Halt is the error with which halt/1 stops a query.
type Halt struct{ Status int }

func (h *Halt) Error() string { return "halt(" + strconv.Itoa(h.Status) + ")" }

// ErrAborted is the error with which abort/0 stops a query.
var ErrAborted = errors.New("execution aborted")

var (
	atomError         = term.NewAtom("error")
	atomContext       = term.NewAtom("context")
	atomSystem        = term.NewAtom("system")
	atomInstantiation = term.NewAtom("instantiation_error")
)

// ball returns the ISO error term for e.
func (m *Machine) ball(e *term.Exception) Term {
	var where, message Term = m.NewVar(), m.NewVar()
	if e.Where != nil {
		where = e.Where
	} else if m.running != nil {
		where = term.Pair(term.Colon, atomSystem, m.running.Indicator())
	}
	if e.Message != "" {
		message = term.NewAtom(e.Message)
	}
	return term.Pair(atomError, e.Formal, term.Pair(atomContext, where, message))
}

// The stack of an error has at most maxStack goals, found among the nearest maxSearched.
const maxStack, maxSearched = 12, 200

func (m *Machine) newError(ball Term) *Error {
	e := &Error{Ball: m.Copy(ball)}
	isAmongCallers := m.Continuation != nil && m.Continuation.Goal == m.Goal
	if m.Goal.IsUsers() && !isAmongCallers {
		e.Stack = append(e.Stack, m.Goal)
	}
	searched := 0
	m.EachCaller(func(g *Goal) bool {
		if g.IsUsers() {
			e.Stack = append(e.Stack, g)
		} else if len(e.Stack) == 0 && g.Clause != nil && g.Clause.Proc.isPublic() {
			e.Entry = g.Clause.Proc
		}
		searched++
		return len(e.Stack) < maxStack && searched < maxSearched
	})
	inLibrary := m.Goal != nil && m.Goal.Clause != nil && !m.Goal.IsUsers()
	if inLibrary && len(e.Stack) > 0 && e.Stack[0].Proc.target.Builtin == nil {
		e.Entry = e.Stack[0].Proc.target
	}
	parts, isError := term.Match(ball, atomError, 2)
	if isError && term.Is(parts[0], atomInstantiation) && m.running != nil {
		e.Call = m.Copy(term.Apply(m.running.Name, m.Args[:m.running.Arity]))
	}
	return e
}

// Catch puts catch/3 around the next call.
func (m *Machine) Catch(catcher, recovery Term) {
	m.PushSpent()
	m.Enclose(&Hook{Catcher: catcher, recovery: recovery, OnError: func(e *Error) *Step {
		m.Unify(catcher, m.Copy(e.Ball))
		return Then(func() *Step { return m.CallTerm(recovery) })
	}})
}

// catchOf returns the hook of the catch/3 whose goal returns to f, or nil.
func (m *Machine) catchOf(f *Frame) *Hook {
	if f == nil || f.Base == 0 || int(f.Base) > len(m.choices) {
		return nil
	}
	c := &m.choices[f.Base-1]
	isCatch := c.hook != nil && c.hook.recovery != nil
	if isCatch && c.frame == f.Parent && c.continuation == f.Return {
		return c.hook
	}
	return nil
}

// Throw throws a copy of ball.
func (m *Machine) Throw(ball Term) *Step {
	m.running = nil
	return m.unwind(m.newError(ball))
}

// unwind offers e to the hooks around the present call, innermost first.
// Unlike ichiban's catch/3, a hook whose goal has exited is passed over.
func (m *Machine) unwind(e *Error) *Step {
	catcher := m.catcherOf(e)
	for at := len(m.choices) - 1; at > m.query.base; at-- {
		h := m.choices[at].hook
		if h != nil && h.OnCut != nil {
			h.Passing = e
		}
		if !h.listening() {
			continue
		}
		if forOtherErrors := h.Catcher != nil && h != catcher; forOtherErrors {
			continue
		}
		m.cutQuietly(at + 1)
		m.restore()
		m.PopChoice()
		m.recoverMemory()
		if next := h.OnError(e); next != nil {
			return next
		}
	}
	return m.Stop(e)
}

// listening reports whether h, which may be nil, wants errors and its goal is still running.
func (h *Hook) listening() bool { return h != nil && h.OnError != nil && term.IsVar(h.exited) }

// catcherOf returns the innermost hook whose Catcher unifies with the ball of e, or nil.
func (m *Machine) catcherOf(e *Error) *Hook {
	for at := len(m.choices) - 1; at > m.query.base; at-- {
		if h := m.choices[at].hook; h.listening() && h.Catcher != nil && m.Store.CanUnify(h.Catcher, e.Ball) {
			return h
		}
	}
	return nil
}

// Stop ends the query with an error that no catch/3 sees.
func (m *Machine) Stop(err error) *Step {
	m.cutQuietly(m.query.base + 1)
	m.restore()
	m.recoverMemory()
	m.query.err = err
	return nil
}

// cutQuietly is Cut while an error is on its way: that error wins over any from a cleanup goal.
func (m *Machine) cutQuietly(height int) {
	for len(m.choices) > height {
		func() {
			defer func() { _ = recover() }()
			m.cut(height)
		}()
	}
}
