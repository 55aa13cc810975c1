package oracle

import (
	"fmt"
	"slices"
	"strings"

	"chessprolog/internal/engine/machine"
	"chessprolog/internal/engine/syntax"
	"chessprolog/internal/engine/term"
	"chessprolog/internal/message"
	"chessprolog/internal/text"
)

// longest is the most characters of an answer or an error that a difference holds.
const longest = 400

func (c *comparison) describe(m mismatch, f fault) Difference {
	names := variableNames(m.goal, m.names)
	d := Difference{
		Query:      c.show(m.goal, names),
		Expected:   c.showAnswers(m.expected, names),
		Got:        c.showAnswers(m.got, names),
		Stop:       c.showStop(m.got),
		Predicate:  f.call.predicate.String(),
		ForStudent: m.forStudent,
	}
	if !m.isSettled {
		d.Test = c.testOf(m.query, names)
	}
	if f.clause != nil && f.clause.Source != nil {
		d.Predicate, d.File, d.Line = predicateOf(f.clause.Proc).String(), f.clause.Source.File, f.clause.Source.Pos.Line
		d.Finding = fmt.Sprintf("%s:%d: the mistake is in this clause of %s.", d.File, d.Line, d.Predicate)
		if f.partner != nil {
			d.Finding = fmt.Sprintf("%s:%d: a case falls between this clause of %s and the one in line %d.",
				d.File, d.Line, d.Predicate, f.partner.Source.Pos.Line)
		}
		return d
	}
	proc := c.student.proc(f.call)
	if proc == nil || !c.student.owns(proc) {
		d.Finding = "The program does not define " + d.Predicate + "."
		return d
	}
	call := "this call"
	switch {
	case keyOf(f.call.template) == keyOf(m.template):
	case c.isSecret(f.call):
		call = "a call that this leads to"
	default:
		call = "the call " + c.show(f.call, variableNames(f.call, nil))
	}
	d.File = proc.File
	d.Finding = fmt.Sprintf("Look at how %s answers %s.", d.Predicate, call)
	if !c.student.matches(proc, f.call) {
		d.Finding = fmt.Sprintf("No clause of %s matches %s.", d.Predicate, call)
	}
	return d
}

// matches reports whether the head of any clause unifies with g.
func (p *program) matches(proc *machine.Proc, g goal) bool {
	return slices.ContainsFunc(proc.Clauses(), func(clause *machine.Clause) bool {
		call, _ := p.instance(g)
		return p.Machine.Store.CanUnify(call, p.Machine.Instantiate(clause.Head, make([]term.Term, clause.Vars)))
	})
}

// variableNames gives a letter to each variable of g that has no name in its test.
func variableNames(g goal, given []string) []string {
	names, next := make([]string, g.variables), 0
	copy(names, given)
	for i := range names {
		for names[i] == "" || strings.HasPrefix(names[i], "_") {
			if name := syntax.VariableName(next); !slices.Contains(names, name) {
				names[i] = name
			}
			next++
		}
	}
	return names
}

func (c *comparison) show(g goal, names []string) string {
	call, variables := c.solution.instance(g)
	style := syntax.Style{Quoted: true, Spacing: true, Names: map[*term.Var]string{}}
	for i, v := range variables {
		style.Names[term.Deref(v).(*term.Var)] = names[i]
	}
	return c.solution.Machine.Syntax.Format(call, style)
}

func (c *comparison) showAnswers(o outcome, names []string) (answers []string) {
	const deepest, rightOfEquals = 60, 699
	for _, a := range o.answers {
		style := syntax.Style{Quoted: true, Spacing: true, NoScopes: true, MaxDepth: deepest, Priority: rightOfEquals}
		style.Names = map[*term.Var]string{}
		for _, v := range term.Variables(term.List(a.values...)) {
			style.Names[v] = "_"
		}
		var bindings []string
		for i, value := range a.values {
			bindings = append(bindings, names[i]+" = "+c.solution.Machine.Syntax.Format(value, style))
		}
		if bindings == nil {
			bindings = []string{"true"}
		}
		answers = append(answers, text.Clip(strings.Join(bindings, ", "), longest))
	}
	return answers
}

func (c *comparison) showStop(o outcome) (stop string) {
	switch o.ending {
	case endless:
		return "it does not seem to end"
	case overLimit:
		return "it was stopped"
	case thrown:
		stop = "an error"
		_ = c.student.try(func() error {
			stop += ": " + text.Clip(message.Of(c.student.Machine).Thrown(o.err, message.Origin{}).Text, longest)
			return nil
		})
	}
	return stop
}

// testOf writes a test that only the solution's answers pass.
func (c *comparison) testOf(q *query, names []string) string {
	format := func(t term.Term) string {
		return c.solution.Machine.Syntax.Format(t, syntax.Style{Quoted: true, Spacing: true})
	}
	var rows []term.Term
	for _, a := range q.expected.answers {
		if len(names) == 1 {
			rows = append(rows, a.values[0])
		} else {
			rows = append(rows, term.List(a.values...))
		}
	}
	option := fmt.Sprintf("set([%s] == %s)", strings.Join(names, ", "), format(term.List(rows...)))
	switch {
	case len(rows) == 0:
		option = "fail"
	case len(names) == 0:
		option = "set(true == [true])" // unlike nondet, it also looks past the first answer
	case len(names) == 1:
		option = fmt.Sprintf("set(%s == %s)", names[0], format(term.List(rows...)))
	}
	body := c.show(q.goal, names)
	return fmt.Sprintf("test(%s, %s) :- %s.", format(term.NewAtom(body)), option, body)
}
