package syntax

import (
	"errors"
	"io"
	"strings"
	"unicode/utf8"

	"chessprolog/internal/engine/term"
)

const (
	bodyIndent  = 4
	rightMargin = 78
	// Past this column, nothing is laid out over several lines, which keeps the text linear in the size of the term.
	deepestIndent = 400
)

var (
	grammarNeck = term.NewAtom("-->")
	matchNeck   = term.NewAtom("=>")
	queryNeck   = term.NewAtom("?-")
)

// GoalTest reports whether the predicate name/arity calls its argument i, which is then laid out as a body.
type GoalTest func(name term.Atom, arity, i int) bool

// FormatClause returns t as portray_clause/1 and listing/1 lay it out, with its
// full stop and newline. Variables that are not in names become A, B and so on, or _ if they appear once.
func (d *Dialect) FormatClause(t term.Term, names map[*term.Var]string, isGoal GoalTest) string {
	var text strings.Builder
	_ = d.WriteClause(&text, t, names, isGoal) // a Builder cannot fail
	return text.String()
}

// WriteClause sends t to out in pieces, as FormatClause would return it.
func (d *Dialect) WriteClause(out io.Writer, t term.Term, names map[*term.Var]string, isGoal GoalTest) error {
	style := Style{Quoted: true, NumberVars: true, Spacing: true, UnicodeEscapes: true, Names: NameVariables(t, names)}
	page := &columnCounter{out: out}
	w := writer{dialect: d, style: style, output: output{out: page}}
	c := clauseWriter{w, page, Style{Names: map[*term.Var]string{}}, isGoal}
	for v, name := range style.Names {
		c.measure.Names[v] = "$VAR(" + name + ")"
	}
	if term.Acyclic(t) {
		c.clause(term.Deref(t))
	} else {
		c.cyclic(t)
	}
	c.token(".")
	c.punct("\n")
	return c.flush()
}

type clauseWriter struct {
	writer
	page    *columnCounter
	measure Style // for fits
	isGoal  GoalTest
}

type columnCounter struct {
	out    io.Writer
	column int
}

func (c *columnCounter) Write(p []byte) (int, error) {
	for _, r := range string(p) {
		c.column++
		if r == '\n' {
			c.column = 0
		}
	}
	return c.out.Write(p)
}

func (c *clauseWriter) column() int {
	c.flush()
	return c.page.column
}

func (c *clauseWriter) newLine(indent int) { c.punct("\n" + strings.Repeat(" ", indent)) }

func (c *clauseWriter) inline(t term.Term, priority int) { c.write(place{t, priority, false, 1}) }

func (c *clauseWriter) clause(t term.Term) {
	name, args, _ := term.Callable(t)
	switch {
	case len(args) == 2 && name == term.Neck && term.Is(args[1], term.True):
		c.inline(args[0], MaxPriority)
	case len(args) == 2 && IsRuleNeck(name):
		c.inline(args[0], MaxPriority-1)
		c.punct(" " + name.String())
		c.newLine(bodyIndent)
		c.body(args[1], MaxPriority-1)
	case len(args) == 1 && (name == term.Neck || name == queryNeck):
		c.punct(name.String() + " ")
		c.body(args[0], MaxPriority-1)
	case len(args) == 2 && name == term.Comma:
		c.body(t, MaxPriority)
	default:
		c.inline(t, MaxPriority)
	}
}

// IsRuleNeck reports whether name stands between the head and the body of a rule, of any of the three kinds.
func IsRuleNeck(name term.Atom) bool {
	return name == term.Neck || name == grammarNeck || name == matchNeck
}

// body writes goals, one a line, starting at the present column.
func (c *clauseWriter) body(t term.Term, priority int) {
	indent := c.column()
	name, args, _ := term.Callable(t)
	switch {
	case indent > deepestIndent || c.err != nil:
		c.inline(t, min(priority, ArgumentPriority))
	case isBranch(t):
		c.punct("(   ")
		c.branches(t, indent)
		c.newLine(indent)
		c.punct(")")
	case c.priorityOf(t) > priority:
		c.punct("( ")
		c.body(t, MaxPriority)
		c.newLine(indent)
		c.punct(")")
	case len(args) == 2 && name == term.Comma:
		for ok := true; ok && c.err == nil; args, ok = term.Match(t, term.Comma, 2) {
			goal := args[0]
			if inner, nested := term.Match(goal, term.Comma, 2); nested { // (A, B), C is listed as A, B, C
				goal, t = inner[0], term.Pair(term.Comma, inner[1], args[1])
			} else {
				t = args[1]
			}
			c.body(goal, ArgumentPriority)
			c.punct(",")
			c.newLine(indent)
		}
		c.body(t, 1000)
	case len(args) == 1 && name == term.Not:
		c.punct(`\+ `)
		c.body(args[0], 900)
	case c.hasControlArgument(name, args):
		c.arguments(name, args, c.isGoal)
	default:
		c.wrapped(t, priority)
	}
}

func (c *clauseWriter) priorityOf(t term.Term) int {
	if s, ok := term.Deref(t).(*term.Struct); ok {
		op, _ := c.dialect.operatorOf(s)
		return op.Priority
	}
	return 0
}

func isBranch(t term.Term) bool {
	name, args, _ := term.Callable(t)
	branches := name == term.Semicolon || name == term.IfThen || name == term.SoftIf
	return branches && len(args) == 2
}

// branches writes the inside of a disjunction or an if-then-else whose bracket is at indent.
func (c *clauseWriter) branches(t term.Term, indent int) {
	const branchPriority = 1049
	next := func(operator term.Atom) {
		c.newLine(indent)
		c.punct((operator.String() + "   ")[:bodyIndent])
	}
	for isBranch(t) && c.err == nil {
		operator, sides, _ := term.Callable(t)
		left := sides[0]
		arrow, parts, _ := term.Callable(left)
		if operator == term.Semicolon && isBranch(left) && arrow != term.Semicolon {
			c.body(parts[0], branchPriority)
			next(arrow)
			left = parts[1]
		}
		c.body(left, branchPriority)
		next(operator)
		t = sides[1]
		if operator != term.Semicolon && c.priorityOf(t) > branchPriority+1 {
			break
		}
	}
	c.body(t, branchPriority)
}

func (c *clauseWriter) hasControlArgument(name term.Atom, args []term.Term) bool {
	for i, arg := range args {
		_, isConjunction := term.Match(arg, term.Comma, 2)
		if (isConjunction || isBranch(arg)) && c.isGoal(name, len(args), i) {
			return true
		}
	}
	return false
}

// arguments writes a compound with one argument a line. isGoal is nil for data.
func (c *clauseWriter) arguments(name term.Atom, args []term.Term, isGoal GoalTest) {
	c.token(c.atomText(name))
	c.punct("(")
	indent := c.column()
	for i, arg := range args {
		if i > 0 {
			c.punct(",")
			c.newLine(indent)
		}
		if isGoal != nil && isGoal(name, len(args), i) {
			c.body(arg, ArgumentPriority)
		} else {
			c.wrapped(arg, ArgumentPriority)
		}
	}
	c.punct(")")
}

// wrapped writes a term on one line if it fits, and otherwise breaks its lists and arguments.
func (c *clauseWriter) wrapped(t term.Term, priority int) {
	s, ok := term.Deref(t).(*term.Struct)
	indent := c.column()
	unbreakable := !ok || len(s.Args) == 0 || s.Is(numberedVariable, 1)
	switch {
	case unbreakable, indent > deepestIndent, c.err != nil:
		c.inline(t, priority)
	case s.Is(term.Curly, 1):
		c.punct("{ ")
		c.body(s.Args[0], 1000)
		c.newLine(indent)
		c.punct("}")
	case c.priorityOf(s) > 0 || c.fits(s, rightMargin-indent):
		c.inline(t, priority)
	case s.Is(term.ListCell, 2):
		c.items(s, indent)
	default:
		if d, ok := writableDict(s); ok {
			c.entries(d)
		} else {
			c.arguments(s.Functor(), s.Args, nil)
		}
	}
}

func (c *clauseWriter) items(list term.Term, indent int) {
	items, tail := term.Prefix(list)
	c.punct("[ ")
	for i, item := range items {
		if i > 0 {
			c.punct(",")
			c.newLine(indent + 2)
		}
		c.wrapped(item, ArgumentPriority)
	}
	if !term.Is(tail, term.Nil) {
		c.newLine(indent)
		c.punct("| ")
		c.wrapped(tail, ArgumentPriority)
	}
	c.newLine(indent)
	c.punct("]")
}

// fits measures as SWI-Prolog does: without quotes or spaces, and with each variable as $VAR(Name).
func (c *clauseWriter) fits(t term.Term, width int) bool {
	room := ruler(width)
	w := writer{dialect: c.dialect, style: c.measure, output: output{out: &room}}
	w.write(place{t, MaxPriority, false, 1})
	return w.flush() == nil
}

// ruler is an io.Writer with room for so many characters.
type ruler int

var errTooWide = errors.New("too wide")

func (r *ruler) Write(p []byte) (int, error) {
	*r -= ruler(utf8.RuneCount(p))
	if *r < 0 {
		return 0, errTooWide
	}
	return len(p), nil
}
