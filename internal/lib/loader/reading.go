package loader

import (
	"context"
	"errors"
	"fmt"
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

var atomQuery = term.NewAtom("?-")

func (l *Loader) readAll(r *reading, src syntax.Source) {
	r.outer, l.reading = l.reading, r
	r.warned, r.unchecked = map[*machine.Proc]bool{}, map[string]bool{}
	defer func() { l.reading = r.outer }()
	for {
		l.m.Poll()
		if l.Skip != nil {
			if to, ok := l.Skip(r.file, syntax.BookmarkOf(src)); ok {
				syntax.Seek(src, to)
			}
		}
		from := syntax.BookmarkOf(src)
		sentence, err := l.m.Syntax.Read(src, &l.m.Store)
		var fault *syntax.Error
		switch {
		case errors.As(err, &fault):
			if !r.skipping() {
				l.report.Print(message.Syntax(r.file, fault))
			}
			if fault.Overran {
				syntax.Rewind(src, fault.Pos.Line)
			}
			continue
		case err != nil && err != io.EOF:
			panic(err)
		case err != nil || term.Is(sentence.Term, term.EndOfFile):
			l.finishText(r)
			for _, open := range r.branches {
				l.report.Print(message.Message{Place: open.at, Text: "this :- if has no :- endif"})
			}
			return
		}
		r.sentence, r.extent = sentence, Extent{from, syntax.BookmarkOf(src)}
		l.check(l.m.Protect(l.m.Context(), func() { l.accept(r) }), r.origin())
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

func (l *Loader) accept(r *reading) {
	t := r.sentence.Term
	if l.conditional(r, t) || r.skipping() {
		return
	}
	if doubt := r.sentence.Doubt; doubt != nil {
		if _, refused := term.Match(t, term.Colon, 2); refused {
			l.report.Print(message.Syntax(r.file, doubt))
			return
		}
		l.report.Warn(message.Place{File: r.file, Pos: doubt.Pos}, doubt.Message, doubt.Hint)
	}
	if directiveOf(t) == nil && !r.unchecked["singleton"] {
		if msg, ok := l.report.Singletons(r.file, r.sentence); ok {
			l.report.Print(msg)
		}
	}
	l.take(r, l.expand(r.scope, t))
}

// finishText lets term_expansion/2 add clauses at the end of a file.
func (l *Loader) finishText(r *reading) {
	if r.sentence == nil || r.file != r.name || r.skipping() || l.hooksOf(r.scope, atomTermExpansion) == nil {
		return
	}
	r.sentence = &syntax.Sentence{Term: term.EndOfFile, Layout: r.sentence.Layout}
	l.check(l.m.Protect(l.m.Context(), func() { l.take(r, l.expand(r.scope, term.EndOfFile)) }), r.origin())
}

// take runs the directives and stores the clauses that a sentence has become.
func (l *Loader) take(r *reading, terms []term.Term) {
	for _, t := range terms {
		if term.Is(t, term.EndOfFile) {
			return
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
	if l.check(err, origin); !ok && err == nil {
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

// holds runs the condition of an :- if.
func (l *Loader) holds(r *reading, condition term.Term) bool {
	ok, err := l.attempt(r.qualified(condition), r.origin())
	if err != nil {
		panic(err)
	}
	return ok
}

func (l *Loader) store(r *reading, t term.Term) {
	c := r.home().NewClause(t, r.file, r.sentence)
	owner, _, _ := r.home().Split(t)
	name, args, _ := term.Callable(c.Head)
	at := r.origin().Place()
	p := owner.Lookup(name, len(args))
	if theirs := p.Target(); p.Imported() && theirs.Multifile {
		p = theirs
	} else {
		if p.Imported() && theirs.IsUsers() {
			l.warnOfOverride(at, l.show(term.Indicator(name, len(args))), theirs.Scope)
		}
		p = owner.Own(name, len(args))
	}
	indicator := func() string { return l.m.Syntax.Format(p.Indicator(), syntax.Quoted) }

	switch first := r.procs[p]; {
	case first == nil:
		if isHook(l.m, p) {
			p.Dynamic, p.Multifile = true, true
		}
		if p.File != "" && p.File != r.path && !p.Dynamic && !p.Multifile {
			l.report.Warn(at, fmt.Sprintf("%s replaces its definition in %s", indicator(), l.find(p.File).name),
				"to keep the clauses of both files, put `:- multifile "+indicator()+".` in each")
			for _, old := range p.Clauses() {
				l.m.Erase(old)
			}
		}
		r.procs[p], p.File = c, r.path
	case p == r.previous, r.previous == nil, p.Discontiguous, p.Dynamic, p.Multifile:
	case !r.warned[p] && !r.unchecked["discontiguous"]:
		r.warned[p] = true
		l.report.Print(l.report.Apart(r.file, r.sentence, indicator(), first.Source.Pos.Line))
	}
	l.m.Add(p, c, false)
	r.previous, r.clauses = p, append(r.clauses, c)
}

// branch is an open :- if.
type branch struct {
	at            message.Place
	active, taken bool
}

func (r *reading) skipping() bool {
	return len(r.branches) > 0 && !r.branches[len(r.branches)-1].active
}

// conditional deals with :- if, elif, else and endif, and reports whether t is one of them.
func (l *Loader) conditional(r *reading, t term.Term) bool {
	goal := directiveOf(t)
	if goal == nil {
		return false
	}
	name, args, _ := term.Callable(goal)
	word := fmt.Sprintf("%s/%d", name, len(args))
	switch word {
	case "if/1":
		r.branches = append(r.branches, branch{at: r.origin().Place(), taken: r.skipping()})
	case "elif/1", "else/0", "endif/0":
		if len(r.branches) == 0 {
			panic(term.SyntaxError("no_if").Because("there is no :- if above this line"))
		}
	default:
		return false
	}
	last := len(r.branches) - 1
	if word == "endif/0" {
		r.branches = r.branches[:last]
		return true
	}
	b := &r.branches[last]
	b.active = !b.taken && (len(args) == 0 || l.holds(r, args[0]))
	b.taken = b.taken || b.active
	return true
}
