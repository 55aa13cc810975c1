package similar

import (
	"io"
	"maps"
	"strings"

	"chessprolog/internal/cmd/grade/intake"
	"chessprolog/internal/engine/syntax"
	"chessprolog/internal/engine/term"
	"chessprolog/internal/lib/clpfd"
	"chessprolog/internal/text"
)

// starter is the code that every student was given.
type starter struct {
	reader
	verbatim map[hash]bool // its clauses, with every name in them
	renamed  map[hash]bool // its features as a submission's are made
}

func readStarter(given []intake.File) starter {
	s := starter{
		reader:   reader{dialect: syntax.NewDialect(), defined: map[term.Atom]bool{}},
		verbatim: map[hash]bool{},
		renamed:  map[hash]bool{},
	}
	for _, op := range clpfd.Operators() { // nothing is loaded here, so they are there from the start
		s.dialect.Define(op)
	}
	s.readFiles(given)
	for _, r := range s.rules {
		s.verbatim[r.verbatim()] = true
		for _, f := range r.features(s.matters) {
			s.renamed[f.hash] = true
		}
	}
	return s
}

// verbatim is the same for two rules only if no more than their variables are renamed.
func (r rule) verbatim() hash {
	var sum hash
	for _, f := range r.features(func(term.Atom, bool) bool { return true }) {
		sum += f.hash
	}
	return sum
}

// read returns what a student has added to the starter.
func (s starter) read(files []intake.File) program {
	r := reader{dialect: s.dialect.Nest(), defined: maps.Clone(s.defined)}
	r.readFiles(files)
	p := program{weights: map[hash]float64{}}
	for i, rule := range r.rules {
		if len(s.verbatim) > 0 && s.verbatim[rule.verbatim()] {
			continue
		}
		c := clause{r.places[i], rule.features(r.matters)}
		p.clauses = append(p.clauses, c)
		for _, f := range c.features {
			if !s.renamed[f.hash] {
				p.weights[f.hash] = f.weight
			}
		}
	}
	return p
}

// reader gathers the clauses of some files. It runs no directive but op/3.
type reader struct {
	dialect *syntax.Dialect
	defined map[term.Atom]bool // the names of the predicates and operators that the files make
	rules   []rule
	places  []Clause // of the rules
}

// matters reports whether a name is one that a student could not have chosen otherwise:
// that of an operator, of a list, or of a goal that the program calls and does not define.
func (r *reader) matters(name term.Atom, isGoal bool) bool {
	isFixed := isGoal || r.dialect.IsOperator(name) || name == term.Nil || name.String() == "[|]"
	return isFixed && !r.defined[name]
}

// Clauses returns where each clause of a file stands.
func Clauses(file intake.File) []Clause { return readStarter([]intake.File{file}).places }

func (r *reader) readFiles(files []intake.File) {
	var store term.Store
	for _, file := range files {
		source := syntax.TextSource(text.Decode(file.Text))
		for {
			sentence, err := r.dialect.Read(source, &store)
			if err == io.EOF {
				break
			}
			if err != nil {
				continue // the source stands past the bad clause
			}
			last, column := source.Position()
			if column == 1 { // the full stop has taken its newline with it
				last--
			}
			r.add(sentence.Term, Clause{file.Name, sentence.Start.Line, last})
		}
	}
}

func (r *reader) add(t term.Term, place Clause) {
	name, args, _ := term.Callable(t)
	isDirective := len(args) == 1 && (name.String() == ":-" || name.String() == "?-")
	term.Walk(t, func(part term.Term) bool {
		name, args, _ := term.Callable(part)
		word := name.String()
		switch {
		case isDirective && word == "op" && len(args) == 3:
			r.defineOperators(args[0], args[1], args[2])
		case isDirective && word == "dynamic" && len(args) == 1:
			r.defineAll(args[0])
		case strings.HasPrefix(word, "assert") && word != "assertion" && len(args) == 1:
			r.define(ruleOf(args[0]).head)
		}
		return true
	})
	if !isDirective {
		rule := ruleOf(t)
		r.define(rule.head)
		r.rules, r.places = append(r.rules, rule), append(r.places, place)
	}
}

func (r *reader) define(head term.Term) {
	if name, _, ok := term.Callable(head); ok {
		r.defined[name] = true
	}
}

// defineAll defines each atom in a term such as (a/1, b/2).
func (r *reader) defineAll(t term.Term) {
	term.Walk(t, func(part term.Term) bool {
		if name, ok := part.(term.Atom); ok && name != term.Nil {
			r.defined[name] = true
		}
		return true
	})
}

func (r *reader) defineOperators(priority, specifier, names term.Term) {
	level, isLevel := term.Deref(priority).(term.Int)
	word, _, _ := term.Callable(specifier)
	kind, isKind := syntax.ParseSpecifier(word.String())
	if !isLevel || !isKind || level < 0 || level > syntax.MaxPriority {
		return
	}
	term.Walk(names, func(part term.Term) bool {
		if name, ok := part.(term.Atom); ok && name != term.Nil {
			r.defined[name] = r.defined[name] || !r.dialect.IsOperator(name)
			r.dialect.Define(syntax.Operator{Name: name, Priority: int(level), Specifier: kind})
		}
		return true
	})
}
