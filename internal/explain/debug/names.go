package debug

import (
	"fmt"
	"strconv"

	"chessprolog/internal/engine/machine"
	"chessprolog/internal/engine/syntax"
	"chessprolog/internal/engine/term"
)

type names = map[*term.Var]string

// namesFor names the variables of t as the source does: as in the clause that wrote b, or else in the nearest caller.
// Two variables never get the same name, except that one with no name is _ if it appears once.
func namesFor(m *machine.Machine, t term.Term, b *box) names {
	const nearest, mostParts = 30, 2000
	uses, parts := map[*term.Var]int{}, 0
	var order []*term.Var
	term.Walk(t, func(t term.Term) bool {
		if v, ok := t.(*term.Var); ok {
			if uses[v]++; uses[v] == 1 {
				order = append(order, v)
			}
		}
		parts++
		return parts < mostParts
	})
	found, taken := names{}, map[string]bool{}
	take := func(known names) {
		for _, v := range order {
			if name := known[v]; name != "" && found[v] == "" {
				for n := 1; taken[name]; n++ {
					name = known[v] + "_" + strconv.Itoa(n)
				}
				found[v], taken[name] = name, true
			}
		}
	}
	for i := 0; b != nil && i < nearest && len(found) < len(order); b, i = b.parent, i+1 {
		if b.site != nil {
			take(b.site.Clause.NamesOf(b.siteSlots))
		}
	}
	take(TracerOf(m).queryNames())
	for _, v := range order {
		if found[v] == "" && uses[v] == 1 {
			found[v] = "_"
		}
	}
	return found
}

// write shows a term as the debugger does. Long lists and deep terms are cut short.
func write(m *machine.Machine, t term.Term, names names) string { return writeWithin(m, t, names, 0) }

// writeWithin is write for a place that takes terms up to that priority.
func writeWithin(m *machine.Machine, t term.Term, names names, priority int) string {
	return m.Syntax.Format(t, styleOf(names, priority))
}

func styleOf(names names, priority int) syntax.Style {
	const depth = 20
	return syntax.Style{Quoted: true, NumberVars: true, Spacing: true, NoScopes: true, MaxDepth: depth, Names: names,
		Priority: priority}
}

// The priorities that an argument, and a side of =, may have.
const argument, operand = syntax.ArgumentPriority, 699

// writeCall shows a call of p, which may be nil, with its module.
func writeCall(m *machine.Machine, p *machine.Proc, goal term.Term, names names) string {
	switch {
	case p == nil:
	case p.IsUsers():
		return p.Scope.Syntax().Format(p.InModule(goal), styleOf(names, 0))
	case p.Exported() || p.Builtin != nil && m.LibraryProc(p.Name, p.Arity) == nil:
		return writeConstraint(m, goal, names)
	}
	return write(m, goal, names)
}

func (b *box) text(m *machine.Machine) string {
	return writeCall(m, b.proc, b.goal, namesFor(m, b.goal, b))
}

// inside stands for a goal of the clause that b is running, to give namesFor that clause's names.
func (b *box) inside() *box {
	if b == nil || b.clause == nil || b.clause.Goals == nil {
		return b
	}
	return &box{parent: b, site: b.clause.Goals[0], siteSlots: b.slots}
}

// placeOf returns file:line, or "asserted".
func placeOf(c *machine.Clause) string {
	if c.Source == nil {
		return "asserted"
	}
	return fmt.Sprintf("%s:%d", c.Source.File, c.Source.Pos.Line)
}

// siteOf returns the file:line of a goal in a file, or "".
func siteOf(g *machine.Goal) string {
	if g == nil || g.Clause == nil || g.Clause.Source == nil {
		return ""
	}
	return fmt.Sprintf("%s:%d", g.Clause.Source.File, g.Pos.Line)
}
