package syntax

import (
	"io"
	"strconv"
	"strings"
	"unicode"

	"chessprolog/internal/engine/term"
)

// Style holds the options of write_term/2.
type Style struct {
	Quoted     bool
	IgnoreOps  bool
	NumberVars bool
	Spacing    bool // spacing(next_argument)
	Priority   int  // 0 means 1200
	MaxDepth   int  // 0 means no limit
	Names      map[*term.Var]string
	// Labels, if set, names enough compounds to break every cycle.
	// Each is written as its name, unless it is the whole term.
	Labels map[*term.Struct]string

	Operand        bool // the term stands beside an operator, so an atom that is one gets brackets
	NoLists        bool // write lists as '[|]'(Head, Tail)
	DotLists       bool // write lists as .(Head, Tail)
	Portable       bool // as write_canonical/1: {}(X) for {X}, and quotes around atoms beyond Latin-1
	NoScopes       bool // leave out the prefixes with which the library ties a goal to its own file
	UnicodeEscapes bool // as print/1: \u0001 for \x1\
	FullStop       bool // end with a full stop
	// Portray, if set, sees each subterm that is not a variable, and may supply its text.
	Portray func(term.Term) (text string, ok bool)
	// Poll, if set, is called for each subterm, and may panic to stop the writing. A small term with
	// shared parts can have a text of any length, so whatever writes a user's term in full must set it.
	Poll func()
}

// mostAbridged bounds the subterms written under a MaxDepth with no Poll, as in a message:
// a depth alone does not bound the text of a wide term.
const mostAbridged = 10_000

// The styles of write/1 and writeq/1.
var (
	Plain  = Style{NumberVars: true}
	Quoted = Style{Quoted: true, NumberVars: true}
)

// Format returns t as write_term/2 writes it.
func (d *Dialect) Format(t term.Term, style Style) string {
	w := writer{dialect: d, style: style}
	w.whole(t)
	return string(w.buffer)
}

// Write sends t to out in pieces, as Format would return it. It stops at the first error.
func (d *Dialect) Write(out io.Writer, t term.Term, style Style) error {
	w := writer{dialect: d, style: style, output: output{out: out}}
	w.whole(t)
	return w.flush()
}

type writer struct {
	output
	dialect *Dialect
	style   Style
	nesting int
	written int                     // subterms
	closers []string                // what is to follow the last arguments being written
	labels  map[*term.Struct]string // the compounds that stand for cycles
	unfold  *term.Struct            // the labelled compound to write in full, once
}

// place is a term to write, and what its surroundings allow.
type place struct {
	term     term.Term
	priority int
	operand  bool // beside an operator
	depth    int  // as max_depth counts
}

func (w *writer) whole(t term.Term) {
	top := place{t, w.style.Priority, w.style.Operand, 1}
	if top.priority == 0 {
		top.priority = MaxPriority
	}
	w.labels = w.style.Labels
	cyclesWouldLoop := w.labels == nil && w.style.MaxDepth == 0
	if cyclesWouldLoop && !term.IsAtomic(t) && !term.Acyclic(t) {
		w.cyclic(t)
	} else {
		w.unfold, _ = term.Deref(t).(*term.Struct)
		w.write(top)
	}
	if w.style.FullStop {
		w.token(".")
	}
}

// cyclic writes t as @(Skeleton, Substitutions).
func (w *writer) cyclic(t term.Term) {
	cycles := term.Cycles(t)
	w.labels = map[*term.Struct]string{}
	for i, s := range cycles {
		w.labels[s] = VariableName(-1 - i)
		if !w.style.NumberVars {
			w.labels[s] = "_" + w.labels[s]
		}
	}
	w.punct("@(")
	w.write(place{t, ArgumentPriority, false, 1})
	w.comma()
	w.punct("[")
	for i, s := range cycles {
		if i > 0 {
			w.comma()
		}
		w.unfold = s
		if w.style.IgnoreOps {
			w.punct("=(" + w.labels[s] + ",")
			w.write(place{s, ArgumentPriority, false, 1})
			w.punct(")")
		} else {
			w.token(w.labels[s] + "=")
			w.write(place{s, 699, true, 1})
		}
	}
	w.punct("])")
}

// write writes a term. It loops on last arguments, and recurses on the others.
func (w *writer) write(at place) {
	w.nesting++
	if w.nesting > term.MaxDepth+1 {
		panic(term.TooDeep())
	}
	term.EaseStack(w.nesting)
	floor := len(w.closers)
	for at.term != nil && w.err == nil {
		at = w.begin(at)
	}
	for i := len(w.closers) - 1; i >= floor; i-- {
		w.token(w.closers[i])
	}
	w.closers = w.closers[:floor]
	w.nesting--
}

func (w *writer) open(opener, closer string) {
	w.token(opener)
	w.closers = append(w.closers, closer)
}

func (w *writer) comma() {
	if w.style.Spacing {
		w.punct(", ")
	} else {
		w.punct(",")
	}
}

// abridges reports whether a subterm at that depth is written as an ellipsis.
func (w *writer) abridges(depth int) bool {
	if w.style.MaxDepth <= 0 {
		return false
	}
	tooLong := w.style.Poll == nil && w.written > mostAbridged
	return depth > w.style.MaxDepth || tooLong
}

// begin writes a term up to its last argument, which it returns. The zero place means that nothing is left.
func (w *writer) begin(at place) place {
	t := term.Deref(at.term)
	w.written++
	if w.style.Poll != nil {
		w.style.Poll()
	}
	if w.abridges(at.depth) {
		w.token("...")
		return place{}
	}
	if w.style.Portray != nil && !term.IsVar(t) {
		if text, ok := w.style.Portray(t); ok {
			w.punct(text)
			return place{}
		}
	}
	switch t := t.(type) {
	case *term.Struct:
		if w.style.NoScopes && t.Is(term.Colon, 2) {
			if _, isScope := t.Arg(0).(term.Blob); isScope {
				at.term = t.Arg(1)
				return at
			}
		}
		return w.compound(t, at)
	case term.String:
		if !w.style.Quoted {
			w.text(string(t))
			return place{}
		}
	case term.Atom:
		if at.operand && w.dialect.IsOperator(t) {
			w.open("(", ")")
		}
	}
	w.token(w.leafText(t))
	return place{}
}

func (w *writer) leafText(t term.Term) string {
	switch t := t.(type) {
	case term.Atom:
		return w.atomText(t)
	case *term.Var:
		if name, ok := w.style.Names[t]; ok {
			return name
		}
		return "_" + strconv.FormatInt(t.Age(), 10)
	case term.String:
		return quoteWith(string(t), '"', w.style.UnicodeEscapes)
	case term.Int, term.Float, *term.BigInt, *term.Rational:
		return numberText(t)
	case term.Blob:
		return t.String()
	}
	var text strings.Builder
	_ = t.WriteTerm(&text, nil, nil) // a Builder cannot fail
	return text.String()
}

func (w *writer) atomText(a term.Atom) string {
	switch name := a.String(); {
	case w.style.Portable && !all(name, isLatin1):
		return quote(name, '\'')
	case w.style.Quoted && w.style.UnicodeEscapes && !all(name, unicode.IsPrint):
		return quoteWith(name, '\'', true)
	case w.style.Quoted:
		return QuoteAtom(name)
	default:
		return name
	}
}

func (w *writer) compound(s *term.Struct, at place) place {
	if name, ok := w.variableFor(s); ok {
		w.token(name)
		return place{}
	}
	if d, ok := writableDict(s); ok {
		return w.dict(d, at.depth)
	}
	switch {
	case s.Is(term.ListCell, 2) && !w.style.NoLists && !w.style.DotLists:
		return w.list(s, at.depth)
	case s.Is(term.Curly, 1) && !w.style.Portable:
		w.open("{", "}")
		return place{s.Args[0], MaxPriority, false, at.depth + 1}
	case !w.style.IgnoreOps:
		if op, ok := w.dialect.operatorOf(s); ok {
			return w.operation(s, op, at)
		}
	}
	if s.Is(term.ListCell, 2) && w.style.DotLists {
		w.token(".")
	} else {
		w.token(w.atomText(s.Functor()))
	}
	w.punct("(")
	w.closers = append(w.closers, ")")
	if len(s.Args) == 0 {
		return place{}
	}
	last := len(s.Args) - 1
	for _, arg := range s.Args[:last] {
		w.write(place{arg, ArgumentPriority, false, at.depth + 1})
		w.comma()
	}
	return place{s.Args[last], ArgumentPriority, false, at.depth + 1}
}

var numberedVariable = term.NewAtom("$VAR")

// variableFor returns the name to write in place of s, if it stands for a variable or a cycle.
func (w *writer) variableFor(s *term.Struct) (string, bool) {
	if label, ok := w.labels[s]; ok {
		if s != w.unfold {
			return label, true
		}
		w.unfold = nil
	}
	if w.style.NumberVars && s.Is(numberedVariable, 1) {
		switch n := s.Arg(0).(type) {
		case term.Int:
			return VariableName(int(n)), true
		case term.Atom:
			return n.String(), IsVariableName(n.String())
		}
	}
	return "", false
}

func (w *writer) list(cell *term.Struct, depth int) place {
	w.open("[", "]")
	for w.err == nil {
		depth++
		tail := cell.Arg(1)
		item := place{cell.Args[0], ArgumentPriority, false, depth}
		if term.Is(tail, term.Nil) {
			return item
		}
		w.write(item)
		if w.abridges(depth + 1) {
			w.punct("|...")
			break
		}
		next, ok := tail.(*term.Struct)
		if !ok || !next.Is(term.ListCell, 2) || w.labels[next] != "" {
			w.punct("|")
			return place{tail, ArgumentPriority, false, depth + 1}
		}
		w.comma()
		cell = next
	}
	return place{}
}

func (w *writer) operation(s *term.Struct, op Operator, at place) place {
	if op.Priority > at.priority {
		w.open("(", ")")
	}
	left := place{s.Args[0], op.Left(), true, at.depth + 1}
	switch op.Specifier.Fixity() {
	case Prefix:
		w.token(w.atomText(op.Name))
		w.prefix = op.Name
	case Postfix:
		w.closers = append(w.closers, w.atomText(op.Name))
		return left
	default:
		w.write(left)
		w.infix(op.Name)
	}
	return place{s.Args[len(s.Args)-1], op.Right(), true, at.depth + 1}
}

func (w *writer) infix(name term.Atom) {
	switch {
	case name == term.Comma:
		w.comma()
	case name == term.Bar && w.style.Spacing:
		w.punct("| ")
	case name == term.Bar, name == '.':
		w.punct(name.String())
	case w.token(w.atomText(name)): // a space on one side needs one on the other
		w.punct(" ")
	}
}
