package loader

import (
	"errors"
	"slices"

	"chessprolog/internal/engine/machine"
	"chessprolog/internal/engine/syntax"
	"chessprolog/internal/engine/term"
	"chessprolog/internal/message"
)

// Survey is what the loader finds in a program when it runs none of it.
//
// Files, modules, operators and declarations are dealt with as in a load, so a survey needs a machine of its own.
// But no rule is stored, no expansion is applied, and the only goals that run are builtins with the trait Declares.
type Survey struct {
	Texts     []*Text    // in the order of reading
	Sentences []Sentence // likewise
	Faults    []Fault
	// Incomplete says that the program may have predicates which the survey has not seen.
	Incomplete bool
	// Misread says that a clause could not be read, or may have been read with the wrong operators.
	Misread bool

	unrun []term.Term // the rules and the goals of directives, which may add to the search path
}

// Text is a file that a survey has read.
type Text struct {
	Name, Path, Source string
	// Named says that the survey was asked for it, and did not only come upon it.
	Named bool
}

// Sentence is a clause, with a grammar rule and functional notation translated, or the goal of a directive.
type Sentence struct {
	Placed
	File  string // the Name of its Text
	Names []syntax.Name
	Scope *machine.Scope // in which it is written
	// Proc is the predicate of a clause. It is nil for a directive and for a test.
	Proc            *machine.Proc
	Directive, Test bool
	// Conditional says that it stands under :- if, which only a run can decide.
	Conditional bool
	// Lists has the variables that the translation of a grammar rule has added. It is nil for any other sentence.
	Lists map[*term.Var]bool
}

// Fault is a message that loading the program would print.
type Fault struct {
	message.Message
	Kind   FaultKind
	Layout *syntax.Layout // of the term that it is about; may be nil
}

// FaultKind is a fixed word for programs to read.
type FaultKind string

// The kinds of fault.
const (
	SyntaxFault      FaultKind = "syntax"
	SingletonFault   FaultKind = "singleton"
	ApartFault       FaultKind = "discontiguous"
	ClauseFault      FaultKind = "clause"
	MissingFileFault FaultKind = "missing_file"
	DirectiveFault   FaultKind = "directive"
	ModuleFault      FaultKind = "module"
)

// SurveyFiles surveys files, whose extension may be left out, and those that they load.
func (l *Loader) SurveyFiles(names ...string) *Survey {
	s := l.beginSurvey()
	named := map[string]bool{}
	for _, name := range names {
		name = l.locate(name)
		named[l.pathOf(name)] = true
		l.consult(name, request{into: l.m.User})
	}
	for _, t := range s.Texts {
		t.Named = named[t.Path]
	}
	return s
}

// SurveyText is SurveyFiles for a text that need not be in a file.
func (l *Loader) SurveyText(name, source string) *Survey {
	s := l.beginSurvey()
	l.ConsultText(name, source)
	s.Texts[0].Named = true
	return s
}

func (l *Loader) beginSurvey() *Survey {
	l.survey = new(Survey)
	l.report.Listener = func(msg message.Message) { l.complain(ModuleFault, msg, nil) }
	return l.survey
}

// hasRead reports whether a survey is under way and has come to that file before. It reads each only once.
func (s *Survey) hasRead(path string) bool {
	return s != nil && slices.ContainsFunc(s.Texts, func(t *Text) bool { return t.Path == path })
}

// complain prints a message, or in a survey keeps it.
func (l *Loader) complain(kind FaultKind, msg message.Message, about *syntax.Layout) {
	s, r := l.survey, l.reading
	if s == nil {
		l.report.Print(msg)
		return
	}
	if kind == SyntaxFault {
		s.Incomplete, s.Misread = true, true
	}
	isConditional := r != nil && len(r.branches) > 0
	mayNeedOperator := r != nil && kind == SyntaxFault && r.lacksOperators
	if !isConditional && !mayNeedOperator {
		s.Faults = append(s.Faults, Fault{msg, kind, about})
	}
}

// surveySentence takes the place of expanding the sentence in hand, and of running or storing it.
func (l *Loader) surveySentence(r *reading) {
	s := Sentence{
		Placed:      Placed{r.sentence.Term, r.sentence.Layout},
		File:        r.file,
		Names:       r.sentence.Names,
		Scope:       r.home(),
		Conditional: len(r.branches) > 0,
	}
	if directiveOf(s.Term) != nil {
		s.Placed, s.Directive = s.arg(0), true
		l.thrownBy(func() { s.Placed = l.liftGoal(r.scope, s.Placed, r.sentence) })
		l.surveyDirective(r, s.Placed)
	} else if ball := l.thrownBy(func() { l.surveyClause(r, &s) }); ball != nil {
		msg := l.describe(r, ball, r.sentence.Layout)
		if hint := l.report.CutOff(r.file, r.sentence); hint != "" {
			msg.Hint = hint
		}
		l.complain(ClauseFault, msg, headOf(s.Placed).Layout)
		return
	}
	l.survey.Sentences = append(l.survey.Sentences, s)
}

// thrownBy runs f, and returns the ball that it throws, or nil.
func (l *Loader) thrownBy(f func()) term.Term {
	err := l.m.Protect(l.m.Context(), f)
	if thrown, ok := errors.AsType[*machine.Error](err); ok && l.m.Context().Err() == nil {
		return thrown.Ball
	} else if err != nil {
		panic(err)
	}
	return nil
}

func (l *Loader) describe(r *reading, ball term.Term, at *syntax.Layout) message.Message {
	_, text, hint := l.report.Words(ball)
	return message.Message{Place: message.Place{File: r.file, Pos: at.Pos}, Text: text, Hint: hint}
}

func headOf(clause Placed) Placed {
	name, args, _ := term.Callable(clause.Term)
	if len(args) == 2 && syntax.IsRuleNeck(name) {
		return clause.arg(0)
	}
	return clause
}

func (l *Loader) surveyClause(r *reading, s *Sentence) {
	if isGrammarRule(s.Term) {
		s.Lists = map[*term.Var]bool{}
		s.Placed = Grammar{Machine: l.m, Lists: s.Lists}.rule(s.Placed)
	}
	if f, needed := l.lifterFor(r.scope, s.Term, r.sentence); needed {
		s.Placed = f.clause(s.Placed)
	}
	s.Test = l.keepTest(r, s.Term)
	if s.Test {
		return
	}
	owner, head, body := s.Scope.Split(s.Term)
	name, args := term.MustCallable(head)
	s.Proc = l.own(owner, name, len(args))
	if !s.Conditional {
		l.noteClause(r, s.Proc, headOf(s.Placed).Layout)
	}
	l.keepIfSearchPath(s.Proc, head, body)
}

// keepIfSearchPath stores a fact that says where files are. Looking it up runs nothing.
func (l *Loader) keepIfSearchPath(p *machine.Proc, head, body term.Term) {
	isFact := term.Is(body, term.True)
	switch {
	case isFact && !namesSearchPath(head):
	case isFact && term.Ground(head):
		l.m.Add(p, p.Scope.NewClause(head, "", nil), false)
	default:
		l.survey.unrun = append(l.survey.unrun, head, body)
	}
}

func namesSearchPath(t term.Term) bool {
	name, _, _ := term.Callable(t)
	return name.String() == "file_search_path" || name.String() == "library_directory"
}

// contains reports whether any part of t passes a test.
func contains(t term.Term, test func(term.Term) bool) (found bool) {
	term.Walk(t, func(part term.Term) bool {
		found = found || test(part)
		return !found
	})
	return found
}
