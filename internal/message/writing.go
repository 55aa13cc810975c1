package message

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"chessprolog/internal/engine/arith"
	"chessprolog/internal/engine/machine"
	"chessprolog/internal/engine/syntax"
	"chessprolog/internal/engine/term"
)

// This file is for errors that are only a symptom: the mistake shows in how the goal, or its clause, is written.

// blameWriting corrects the message for e, which was raised by the goal written, or by a goal of that query.
func (r *Reporter) blameWriting(msg *Message, e *machine.Error, written term.Term, names map[*term.Var]string) {
	formal, _, _, ok := split(e.Ball)
	if !ok {
		return
	}
	goal, body := written, written
	if len(e.Stack) > 0 {
		c := e.Stack[0].Clause
		body = r.m.Instantiate(c.Body, make([]term.Term, c.Vars))
	} else {
		goal = find(written, blamed(r.m, e))
	}
	if goal == nil {
		return
	}
	name, args, _ := term.Callable(goal)
	function := unknownFunction(goal)
	printsTwo := len(args) == 2 && IsNamed(goal, "write", "writeln", "print") && !term.IsVar(args[0])
	switch {
	case function != nil && IsNamed(formal, "type_error", "instantiation_error"):
		msg.Text, msg.Hint = r.NotEvaluable(term.Indicator(function.Functor(), len(function.Args)))
	case printsTwo && IsNamed(formal, "existence_error", "domain_error"):
		msg.Hint = fmt.Sprintf(
			`%s/2 takes a stream first; to print two things, call %[1]s/1 twice, or use format/2`, name)
	case IsNamed(formal, "existence_error"):
		msg.Hint = cmp.Or(AlternativeHint(goal, body), msg.Hint)
	case IsNamed(formal, "instantiation_error") && hasGoalFirst(goal):
		msg.Hint = "what to collect comes first, and the goal second: write " +
			r.written(term.Apply(name, []term.Term{args[1], args[0], args[2]}), names)
	}
}

// hasGoalFirst reports whether goal is like findall(p(X), X, L).
func hasGoalFirst(goal term.Term) bool {
	_, args, _ := term.Callable(goal)
	collects := len(args) == 3 && IsNamed(goal, "findall", "bagof", "setof")
	return collects && term.IsVar(args[1]) && Occurrences(args[1], args[0]) > 0
}

// unknownFunction returns the outermost part of an arithmetic goal that is written as a function and is none, or nil.
// Arguments are worked out first, so the error is about one of those, and not about the mistake.
func unknownFunction(goal term.Term) (call *term.Struct) {
	const mostParts = 1000
	if !isArithmetic(goal) {
		return nil
	}
	name, parts, _ := term.Callable(goal)
	parts = slices.Clone(parts)
	if name.String() == "is" {
		parts = parts[1:]
	}
	for i := 0; i < min(len(parts), mostParts); i++ {
		if s, ok := term.Deref(parts[i]).(*term.Struct); ok && s.Functor() != term.ListCell {
			if !arith.Exists(s.Functor(), len(s.Args)) {
				return s
			}
			parts = append(parts, s.Args...)
		}
	}
	return nil
}

// AlternativeHint is for an unknown goal that body has as in X = a ; b, where it is meant as a value. It is "" for
// any other.
func AlternativeHint(goal, body term.Term) (hint string) {
	value, isAtom := term.Deref(goal).(term.Atom)
	term.Walk(body, func(part term.Term) bool {
		sides, ok := term.Match(part, term.Semicolon, 2)
		if !ok || !isAtom {
			return isAtom
		}
		before := Conjuncts(sides[0])
		name, args, _ := term.Callable(before[len(before)-1])
		next := sides[1]
		if more, ok := term.Match(next, term.Semicolon, 2); ok {
			next = more[0]
		}
		isTest := len(args) == 2 && (name == term.Equals || name.String() == "==")
		if isTest && term.IsAtomic(args[1]) && term.Is(next, value) {
			hint = fmt.Sprintf("a semicolon joins goals, not values: repeat the test after it, as "+
				"in X %s %s, or use member/2",
				name, syntax.QuoteAtom(value.String()))
		}
		return hint == ""
	})
	return hint
}

// noteUnread remembers a syntax error, since what its clause was to define will be missing.
func (r *Reporter) noteUnread(msg Message) {
	const most = 100
	source := r.texts[msg.File]
	if source != nil && msg.IsSyntax && len(source.unread) < most {
		source.unread = append(source.unread, msg.Pos.Line)
	}
}

// unreadHint names a clause for name that a syntax error has kept from loading. It is "" if there is none.
func (r *Reporter) unreadHint(name string) string {
	for _, file := range slices.Sorted(maps.Keys(r.texts)) {
		source := r.texts[file]
		for _, line := range source.unread {
			lines := source.split()
			first := min(line, len(lines)) - 1
			for first > 0 && strings.TrimLeft(lines[first], " \t") != lines[first] {
				first--
			}
			if first < 0 || strings.HasPrefix(file, "<") {
				continue
			}
			rest, ok := strings.CutPrefix(lines[first], name)
			if ok && (rest == "" || strings.ContainsAny(rest[:1], "( :.-\r")) {
				return fmt.Sprintf("its clause at %s:%d has a syntax error, and so was not loaded: "+
					"correct that first", file,
					first+1)
			}
		}
	}
	return ""
}
