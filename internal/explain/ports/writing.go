package ports

import (
	"fmt"
	"strconv"
	"strings"

	"chessprolog/internal/engine/machine"
	"chessprolog/internal/engine/syntax"
	"chessprolog/internal/engine/term"
	"chessprolog/internal/lib/clpfd"
)

// Names gives variables their names.
type Names = map[*term.Var]string

// query is the machine's latest query.
type query struct{ sentence *syntax.Sentence }

// SetQuery makes the variables of a new query known by name.
func SetQuery(m *machine.Machine, sentence *syntax.Sentence) {
	machine.State[query](m).sentence = sentence
}

func queryNames(m *machine.Machine) Names {
	names := Names{}
	sentence := machine.State[query](m).sentence
	if sentence == nil {
		return names
	}
	for _, name := range sentence.Names {
		if v, ok := term.Deref(name.Var).(*term.Var); ok && names[v] == "" {
			names[v] = name.Text
		}
	}
	return names
}

// NamesFor names the variables of t as the source does: as in the clause that wrote b, or else in the nearest caller.
// Two variables never get the same name, except that one with no name is _ if it appears once.
func NamesFor(m *machine.Machine, t term.Term, b *Box) Names {
	const mostCallers = 30
	vars, uses := firstVariables(t)
	found, taken := Names{}, map[string]bool{}
	take := func(known Names) {
		for _, v := range vars {
			name := known[v]
			if name == "" || found[v] != "" {
				continue
			}
			for n := 1; taken[name]; n++ {
				name = known[v] + "_" + strconv.Itoa(n)
			}
			found[v], taken[name] = name, true
		}
	}
	for n := 0; b != nil && n < mostCallers && len(found) < len(vars); b, n = b.Parent, n+1 {
		if b.Site != nil {
			take(b.Site.Clause.NamesOf(b.SiteSlots))
		}
	}
	take(queryNames(m))
	for _, v := range vars {
		if found[v] == "" && uses[v] == 1 {
			found[v] = "_"
		}
	}
	return found
}

// firstVariables lists the variables in as much of t as could be shown, and counts the uses of each.
func firstVariables(t term.Term) (vars []*term.Var, uses map[*term.Var]int) {
	const mostParts = 2000
	uses = map[*term.Var]int{}
	parts := 0
	term.Walk(t, func(part term.Term) bool {
		if v, ok := part.(*term.Var); ok {
			if uses[v] == 0 {
				vars = append(vars, v)
			}
			uses[v]++
		}
		parts++
		return parts < mostParts
	})
	return vars, uses
}

// Inside stands for a goal of the clause that b is running, so that NamesFor uses that clause's names.
func (b *Box) Inside() *Box {
	if b == nil || b.Clause == nil || b.Clause.Goals == nil {
		return b
	}
	return &Box{Parent: b, Site: b.Clause.Goals[0], SiteSlots: b.Slots}
}

// The highest priorities that an argument, and a side of =, may have without brackets.
const (
	Argument = syntax.ArgumentPriority
	Operand  = 699
)

// Style is how the debugger writes terms. Long lists and deep terms are cut short.
func Style(names Names) syntax.Style {
	const depth = 20
	return syntax.Style{Quoted: true, NumberVars: true, Spacing: true, NoScopes: true, MaxDepth: depth, Names: names}
}

// Write shows a term as the debugger does.
func Write(m *machine.Machine, t term.Term, names Names) string {
	return m.Syntax.Format(t, Style(names))
}

// WriteWithin is Write for a place that takes terms up to that priority.
func WriteWithin(m *machine.Machine, t term.Term, names Names, priority int) string {
	style := Style(names)
	style.Priority = priority
	return m.Syntax.Format(t, style)
}

// WriteCall shows a call of p, which may be nil, with its module.
func WriteCall(m *machine.Machine, p *machine.Proc, goal term.Term, names Names) string {
	if p == nil {
		return Write(m, goal, names)
	}
	if p.IsUsers() {
		return p.Scope.Syntax().Format(p.InModule(goal), Style(names))
	}
	needsImport := p.Builtin != nil && m.LibraryProc(p.Name, p.Arity) == nil
	if p.Exported() || needsImport {
		return WriteConstraint(m, goal, names)
	}
	return Write(m, goal, names)
}

// WriteConstraint uses the solver's operators, whether or not user has imported them.
func WriteConstraint(m *machine.Machine, t term.Term, names Names) string {
	return m.LibraryModule("clpfd").Syntax().Format(m.Unqualified(t), Style(names))
}

// Text shows the goal of b as it stands now.
func (b *Box) Text(m *machine.Machine) string {
	return WriteCall(m, b.Proc, b.Goal, NamesFor(m, b.Goal, b))
}

// Domains lists `X in 1..3` for the first few variables of t that have a domain.
func Domains(m *machine.Machine, t term.Term, names Names) string {
	const most = 8
	var shown []string
	vars, _ := firstVariables(t)
	for _, v := range vars {
		domain := clpfd.Domain(m, v)
		if domain == nil {
			continue
		}
		if len(shown) == most {
			shown = append(shown, "...")
			break
		}
		shown = append(shown, Write(m, v, names)+" in "+WriteConstraint(m, domain, nil))
	}
	return strings.Join(shown, ", ")
}

// Indicator returns Name/Arity, with the module of p unless that is user.
func Indicator(m *machine.Machine, p *machine.Proc) string {
	return m.Syntax.Format(p.Indicator(), syntax.Quoted)
}

// PlaceOf returns the file:line of a clause, or "asserted".
func PlaceOf(c *machine.Clause) string {
	if c.Source == nil {
		return "asserted"
	}
	return fmt.Sprintf("%s:%d", c.Source.File, c.Source.Pos.Line)
}

// SiteOf returns the file:line of a goal in a file, or "".
func SiteOf(g *machine.Goal) string {
	if g == nil || g.Clause == nil || g.Clause.Source == nil {
		return ""
	}
	return fmt.Sprintf("%s:%d", g.Clause.Source.File, g.Pos.Line)
}
