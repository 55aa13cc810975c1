// Package syntax reads and writes Prolog text as SWI-Prolog 9 does.
//
// It replaces ichiban's reader, which keeps no positions, misparses operators
// of adjacent priority, drops the text after an unclosed comment, and rejects
// much that students write: '♔', \e, 0'", 1e3, `:- dynamic a/1`, f(a;b). It
// replaces ichiban's writer, which runs tokens together (`x is1.5`), prints
// 1.0e+06, and takes quadratic memory on deep terms.
package syntax

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"sync"

	"chessprolog/internal/engine/term"
)

// Dialect holds what a program can change about syntax: its operators and flags.
type Dialect struct {
	DoubleQuotes Quotes // what "text" reads as
	BackQuotes   Quotes // what `text` reads as
	operators    map[term.Atom]operators
	shared       bool // operators is the standard table, and is copied before any change
	nested       []*Dialect
}

// Quotes is a value of the flags double_quotes and back_quotes.
type Quotes string

// The kinds of term that quoted text can stand for.
const (
	AsString Quotes = "string"
	AsCodes  Quotes = "codes"
	AsChars  Quotes = "chars"
	AsAtom   Quotes = "atom"
)

// Term returns text as that kind of term.
func (q Quotes) Term(text string) term.Term {
	switch q {
	case AsCodes:
		return term.Codes(text)
	case AsChars:
		return term.Chars(text)
	case AsAtom:
		return term.NewAtom(text)
	}
	return term.String(text)
}

// Priorities that the grammar fixes.
const (
	MaxPriority      = 1200
	ArgumentPriority = 999
)

// Fixity says where an operator stands.
type Fixity int

// The three places for an operator.
const (
	Prefix Fixity = iota
	Infix
	Postfix
)

// Specifier is an operator's type, such as xfy.
type Specifier uint8

// The seven types of operator.
const (
	FX Specifier = iota
	FY
	XFX
	XFY
	YFX
	XF
	YF
)

var specifierNames = [...]string{"fx", "fy", "xfx", "xfy", "yfx", "xf", "yf"}

// ParseSpecifier returns the operator type of that name.
func ParseSpecifier(name string) (Specifier, bool) {
	i := slices.Index(specifierNames[:], name)
	return Specifier(i), i >= 0
}

func (s Specifier) String() string { return specifierNames[s] }

// Fixity says where operators of this type stand.
func (s Specifier) Fixity() Fixity {
	switch s {
	case FX, FY:
		return Prefix
	case XF, YF:
		return Postfix
	}
	return Infix
}

// Operator is one entry of the operator table. A Priority of 0 means that there is none.
type Operator struct {
	Name      term.Atom
	Priority  int
	Specifier Specifier
}

// Left is the highest priority that the left operand may have.
func (op Operator) Left() int {
	if op.Specifier == YFX || op.Specifier == YF {
		return op.Priority
	}
	return op.Priority - 1
}

// Right is the highest priority that the right operand may have.
func (op Operator) Right() int {
	if op.Specifier == XFY || op.Specifier == FY {
		return op.Priority
	}
	return op.Priority - 1
}

// operators holds the definitions of one name, by Fixity.
type operators [3]struct {
	priority  int16
	specifier Specifier
	own       bool // not inherited
}

func (o operators) get(name term.Atom, fixity Fixity) (Operator, bool) {
	return Operator{name, int(o[fixity].priority), o[fixity].specifier}, o[fixity].priority > 0
}

var standardOperators = [...]struct {
	priority  int
	specifier Specifier
	names     string
}{
	{1200, XFX, ":- --> =>"},
	{1200, FX, ":- ?-"},
	{1150, FX, "discontiguous dynamic initialization meta_predicate module_transparent multifile"},
	{1150, FX, "public table thread_initialization thread_local volatile"},
	{1105, XFY, "|"},
	{1100, XFY, ";"},
	{1050, XFY, "-> *->"},
	{1000, XFY, ","},
	{900, FY, `\+`},
	{800, XFX, ":="},
	{700, XFX, `< = =.. =:= =< == =@= =\= > >= @< @=< @> @>= \= \== \=@= as is :< >:<`},
	{600, XFY, ":"},
	{500, YFX, `+ - /\ \/`},
	{400, YFX, "* / // << >> div mod rdiv rem xor"},
	{200, XFX, "**"},
	{200, XFY, "^"},
	{200, FY, `+ - \`},
	{100, YFX, "."},
	{1, FX, "$"},
}

// NewDialect returns SWI-Prolog's operators and flags.
func NewDialect() *Dialect {
	return &Dialect{DoubleQuotes: AsString, BackQuotes: AsCodes, operators: standardTable(), shared: true}
}

// standardTable is made once, as each library file that is loaded has a dialect of its own.
var standardTable = sync.OnceValue(func() map[term.Atom]operators {
	d := &Dialect{operators: make(map[term.Atom]operators, 80)}
	for _, row := range standardOperators {
		for name := range strings.SplitSeq(row.names, " ") {
			d.Define(Operator{term.NewAtom(name), row.priority, row.specifier})
		}
	}
	return d.operators
})

// Nest returns a dialect with the standard flags, and with the operators of d, now and later, unless it redefines them.
func (d *Dialect) Nest() *Dialect {
	inner := &Dialect{DoubleQuotes: AsString, BackQuotes: AsCodes, operators: maps.Clone(d.operators)}
	for name, entry := range inner.operators {
		entry[Prefix].own, entry[Infix].own, entry[Postfix].own = false, false, false
		inner.operators[name] = entry
	}
	d.nested = append(d.nested, inner)
	return inner
}

// Define adds or replaces an operator. A priority of 0 removes it.
func (d *Dialect) Define(op Operator) { d.define(op, true) }

func (d *Dialect) define(op Operator, own bool) {
	entry := d.operators[op.Name]
	slot := &entry[op.Specifier.Fixity()]
	if slot.own && !own {
		return
	}
	if d.shared {
		d.operators, d.shared = maps.Clone(d.operators), false
	}
	slot.priority, slot.specifier, slot.own = int16(op.Priority), op.Specifier, own
	d.operators[op.Name] = entry
	for _, inner := range d.nested {
		inner.define(op, false)
	}
}

// Operator returns the definition of name in that place.
func (d *Dialect) Operator(name term.Atom, fixity Fixity) (Operator, bool) {
	return d.operators[name].get(name, fixity)
}

// IsOperator reports whether name is an operator of any kind.
func (d *Dialect) IsOperator(name term.Atom) bool {
	entry := d.operators[name]
	return entry[Prefix].priority > 0 || entry[Infix].priority > 0 || entry[Postfix].priority > 0
}

// Operators lists the table by name, and each name's entries by fixity.
func (d *Dialect) Operators() []Operator {
	var all []Operator
	for name, entry := range d.operators {
		for fixity := range entry {
			if op, ok := entry.get(name, Fixity(fixity)); ok {
				all = append(all, op)
			}
		}
	}
	slices.SortFunc(all, func(a, b Operator) int {
		return cmp.Or(term.Compare(a.Name, b.Name), cmp.Compare(a.Specifier, b.Specifier))
	})
	return all
}

// operatorOf returns the operator that writes s, if there is one.
func (d *Dialect) operatorOf(s *term.Struct) (Operator, bool) {
	switch len(s.Args) {
	case 1:
		if op, ok := d.Operator(s.Functor(), Prefix); ok {
			return op, true
		}
		return d.Operator(s.Functor(), Postfix)
	case 2:
		return d.Operator(s.Functor(), Infix)
	}
	return Operator{}, false
}

func init() { term.Quote = func(t term.Term) string { return NewDialect().Format(t, Quoted) } }
