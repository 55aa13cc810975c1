package lint

import (
	"slices"

	"chessprolog/internal/engine/machine"
	"chessprolog/internal/message"
	"chessprolog/internal/message/mistake"
)

// This file reports the call of a predicate that nothing defines.

const mostUnknowns = 100

// unknown is what is said of a predicate that is not defined.
type unknown struct {
	text, hint string
	guess      message.Guess
}

// reportUndefined is for a goal whose name means nothing in its module. It keeps quiet if a run may yet define it.
func (w *walk) reportUndefined(g phrase, in setting) {
	k := keyOf(g.term)
	isExcused := w.changing[k] || in.caught || in.module.scope.Unknown != machine.UnknownRaises
	if isExcused || w.isLoaded(k) || len(w.findings) == MaxFindings {
		return
	}
	if p := w.anywhere[k]; p != nil {
		w.reportHidden(g, p)
		return
	}
	u, ok := w.describe(message.Predicate{Name: k.name, Arity: k.arity, Grammar: w.cl.isNonterminal(g.term)})
	isSureSlip := u.guess.Slip && !w.lost
	if !ok || (w.open && !isSureSlip) {
		return
	}
	cause := "undefined"
	if u.guess.OtherArity {
		cause = "arity"
	}
	if hint := message.AlternativeHint(g.term, w.cl.rule().Body); hint != "" {
		w.warn(w.cl.file, g.layout, cause, u.text, hint)
		return
	}
	w.noteFix(w.cl, g, mistake.Mistake{Cause: cause, Problem: u.text, Cure: u.hint}, w.fixUnknown(g, u.guess))
}

// describe gives up after mostUnknowns predicates, since each takes a search through every name.
func (c *Checker) describe(called message.Predicate) (u unknown, ok bool) {
	u, ok = c.unknowns[called]
	if ok || len(c.unknowns) == mostUnknowns {
		return u, ok
	}
	var own []message.Predicate
	for _, p := range c.predicates {
		own = append(own, p.named())
	}
	u.text, u.hint, u.guess = c.report.Unknown(called, own)
	c.unknowns[called] = u
	return u, true
}

// reportHidden reports a call of a predicate that only another module can see.
func (w *walk) reportHidden(g phrase, p *predicate) {
	name, owner := p.named().String(), p.module.scope.String()
	switch {
	case !p.module.scope.IsModule():
		w.warn(w.cl.file, g.layout, "undefined", name+" belongs to the tests "+owner,
			"move it above begin_tests, where all the tests see it")
	case p.proc.Exported():
		w.warn(w.cl.file, g.layout, "undefined", name+" is not imported",
			"the module "+owner+" exports it: import it with use_module/1,2")
	default:
		w.warn(w.cl.file, g.layout, "undefined", name+" is private to the module "+owner,
			"add it to the exports of "+owner)
	}
}

func (c *Checker) library(k key) *machine.Proc {
	if k.arity > machine.MaxArity {
		return nil
	}
	return c.m.LibraryProc(k.name, k.arity)
}

// isLoaded reports whether the machine has the predicate from a file that is not being checked.
func (c *Checker) isLoaded(k key) bool {
	if k.arity > machine.MaxArity {
		return false
	}
	p := c.loaded.User.Lookup(k.name, k.arity).Target()
	defines := func(f *file) bool { return p.File == f.path || p.File == f.name }
	return p.Defined() && !slices.ContainsFunc(c.files, defines)
}
