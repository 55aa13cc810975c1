package loader

import (
	"context"
	"errors"
	"io"

	"chessprolog/internal/engine/machine"
	"chessprolog/internal/engine/syntax"
	"chessprolog/internal/engine/term"
	"chessprolog/internal/message"
)

// reading is the state of one pass through one text.
type reading struct {
	*unit
	file     string // the unit's, or one that it includes
	outer    *reading
	sentence *syntax.Sentence
	extent   Extent        // of the sentence
	previous *machine.Proc // whose clause came last
	warned   map[*machine.Proc]bool
	branches []branch
	// unchecked holds the warnings that style_check/1 has turned off.
	unchecked map[string]bool
	// lacksOperators says that a survey could not read a library which the text imports.
	lacksOperators bool
}

func (r *reading) origin() message.Origin {
	return message.Origin{File: r.file, Sentence: r.sentence}
}

// qualified makes a goal in the text mean what it does there.
func (r *reading) qualified(goal term.Term) term.Term {
	if home := r.home(); !home.IsModule() || home.Name.String() != "user" {
		return term.Pair(term.Colon, home.Prefix(), goal)
	}
	return goal
}

var (
	atomQuery       = term.NewAtom("?-")
	atomBeginOfFile = term.NewAtom("begin_of_file")
)

// readAll reads a text to its end. It reports each fault, and goes on with the next sentence.
func (l *Loader) readAll(r *reading, src syntax.Source) {
	r.outer, l.reading = l.reading, r
	r.warned, r.unchecked = map[*machine.Proc]bool{}, map[string]bool{}
	defer func() { l.reading = r.outer }()
	l.announce(r, atomBeginOfFile, syntax.Pos{Line: 1, Column: 1})
	for l.readSentence(r, src) {
		fault := l.m.Protect(l.m.Context(), func() { l.accept(r) })
		l.check(fault, r.origin())
	}
	if r.sentence != nil {
		l.announce(r, term.EndOfFile, r.sentence.Layout.Pos)
	}
	l.closeBranches(r)
}

// readSentence gives r the next sentence that has no syntax error, and reports whether there is one.
func (l *Loader) readSentence(r *reading, src syntax.Source) bool {
	for {
		l.m.Poll()
		if l.Skip != nil {
			if to, ok := l.Skip(r.file, syntax.BookmarkOf(src)); ok {
				syntax.Seek(src, to)
			}
		}
		from := syntax.BookmarkOf(src)
		sentence, err := l.m.Syntax.Read(src, &l.m.Store)
		fault, isFault := errors.AsType[*syntax.Error](err)
		switch {
		case isFault:
			if !r.skipping() {
				l.complain(SyntaxFault, message.Syntax(r.file, fault), nil)
			}
			if fault.Overran {
				syntax.Rewind(src, fault.Pos.Line)
			}
		case err != nil && err != io.EOF:
			panic(err)
		case err != nil || term.Is(sentence.Term, term.EndOfFile):
			return false
		default:
			r.sentence, r.extent = sentence, Extent{from, syntax.BookmarkOf(src)}
			return true
		}
	}
}

// check reports an error that was thrown. Any other, such as a halt or a time-out, ends the load.
func (l *Loader) check(err error, origin message.Origin) {
	var thrown *machine.Error
	switch {
	case errors.As(err, &thrown) && l.m.Context().Err() == nil:
		l.report.Print(l.report.Thrown(thrown, origin))
	case err != nil:
		panic(l.report.Stopped(err, origin))
	}
}

// accept deals with the sentence in hand.
func (l *Loader) accept(r *reading) {
	t := r.sentence.Term
	if l.conditional(r, t) || r.skipping() {
		return
	}
	if doubt := r.sentence.Doubt; doubt != nil {
		msg := message.Syntax(r.file, doubt)
		_, refused := term.Match(t, term.Colon, 2)
		if !refused {
			msg.Warning, msg.Text = true, doubt.Message
		}
		l.complain(SyntaxFault, msg, nil)
		if refused || l.survey != nil {
			return
		}
	}
	if directiveOf(t) == nil && !r.unchecked["singleton"] {
		if msg, ok := l.report.Singletons(r.file, r.sentence); ok {
			l.complain(SingletonFault, msg, nil)
		}
	}
	if l.survey != nil {
		l.surveySentence(r)
	} else {
		l.take(r, l.expand(r.scope, t, r.sentence))
	}
}

// announce gives term_expansion/2 the term begin_of_file or end_of_file, so that it may add clauses there.
func (l *Loader) announce(r *reading, edge term.Atom, at syntax.Pos) {
	isIncluded := r.file != r.name
	if isIncluded || r.skipping() || l.survey != nil {
		return
	}
	if l.hooksOf(r.scope, atomTermExpansion) == nil {
		return
	}
	r.sentence = &syntax.Sentence{Term: edge, Layout: &syntax.Layout{Pos: at}}
	expand := func() { l.take(r, l.expand(r.scope, edge, r.sentence)) }
	l.check(l.m.Protect(l.m.Context(), expand), r.origin())
}

// take runs the directives and stores the clauses that a sentence has become.
func (l *Loader) take(r *reading, terms []term.Term) {
	for _, t := range terms {
		if term.Is(t, term.EndOfFile) {
			return
		}
		if term.Is(t, atomBeginOfFile) {
			continue
		}
		if l.Rewrite != nil {
			t = l.Rewrite(t)
		}
		if goal := directiveOf(t); goal != nil {
			l.run(r.qualified(goal), r.origin())
		} else if !l.keepTest(r, t) {
			l.store(r, t)
		}
	}
}

func directiveOf(t term.Term) term.Term {
	if s, ok := term.Deref(t).(*term.Struct); ok && (s.Is(term.Neck, 1) || s.Is(atomQuery, 1)) {
		return s.Args[0]
	}
	return nil
}

// run runs a directive, and then undoes its bindings.
func (l *Loader) run(goal term.Term, origin message.Origin) {
	ok, err := l.attempt(goal, origin)
	l.check(err, origin)
	if !ok && err == nil {
		l.report.Warn(origin.Place(), "this directive failed", "")
	}
}

func (l *Loader) attempt(goal term.Term, origin message.Origin) (ok bool, err error) {
	once := func(ctx context.Context) (bool, error) { return l.m.Attempt(ctx, goal) }
	l.m.Try(func() bool {
		if l.Directive != nil {
			ok, err = l.Directive(goal, origin, once)
		} else {
			ok, err = once(l.m.Context())
		}
		return ok
	})
	return ok, err
}
