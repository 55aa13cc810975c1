package message

import (
	"cmp"
	"fmt"
	"strings"

	"chessprolog/internal/engine/machine"
	"chessprolog/internal/engine/syntax"
	"chessprolog/internal/engine/term"
	"chessprolog/internal/text"
)

// Count writes a number with its noun: 1 item, 2 items.
func Count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprint(n, " ", noun)
}

// show writes a term for a message, cut short if it is long.
func (r *Reporter) show(t term.Term) string {
	if parts, ok := term.Match(t, term.Colon, 2); ok && term.IsAtomic(parts[0]) {
		if _, _, isIndicator := indicatorParts(parts[1]); isIndicator {
			return r.show(parts[0]) + ":" + r.show(parts[1])
		}
	}
	if parts, ok := term.Match(t, term.Slash, 2); ok && term.IsInteger(parts[1]) {
		if name, ok := term.Deref(parts[0]).(term.Atom); ok { // is/2 reads better than (is)/2
			return syntax.QuoteAtom(name.String()) + "/" + r.show(parts[1])
		}
	}
	const longest = 300
	style := syntax.Style{Quoted: true, NumberVars: true, MaxDepth: 12, Names: syntax.NameVariables(t, nil)}
	return text.Clip(r.m.Syntax.Format(t, style), longest)
}

// split takes error(Formal, context(Where, Message)) apart. where is nil, and message empty, if the ball lacks them.
func split(ball term.Term) (formal, where term.Term, message string, ok bool) {
	parts, ok := term.Match(ball, term.NewAtom("error"), 2)
	if !ok || term.IsVar(parts[0]) {
		return nil, nil, "", false
	}
	if context, ok := term.Match(parts[1], term.NewAtom("context"), 2); ok {
		where = term.Deref(context[0])
		if term.IsVar(where) {
			where = nil
		} else if qualified, ok := term.Match(where, term.Colon, 2); ok {
			where = qualified[1]
		}
		switch text := term.Deref(context[1]).(type) {
		case term.Atom:
			message = text.String()
		case term.String:
			message = string(text)
		}
	}
	return term.Deref(parts[0]), where, message, true
}

// Words says what a thrown term means, which predicate it blames, and what to try if that is clear.
func (r *Reporter) Words(ball term.Term) (culprit, text, hint string) {
	formal, where, message, ok := split(ball)
	if !ok {
		return "", "nothing caught throw(" + r.show(ball) + ")", ""
	}
	name, args, _ := term.Callable(formal)
	kind := name.String()
	isStringInArithmetic := kind == "type_error" && len(args) == 2 && term.Is(args[0], term.Nil)
	if isStringInArithmetic && isNumberAsText(args[1]) {
		args, message = []term.Term{term.NewAtom("evaluable"), args[1]}, ""
	}
	text, hint = r.formalWords(kind, args)
	// message is the builtin's own. It is added to the usual words, unless one of the two says it all.
	hintSaysAll := kind == "existence_error" && hint != ""
	wordsSayAll := message == "" || kind == "determinism_error" || hintSaysAll
	namesCulprit := len(args) > 0 && strings.Contains(message, strings.Trim(r.show(args[len(args)-1]), `'"`))
	switch {
	case wordsSayAll:
		text = cmp.Or(text, r.show(formal))
	case text == "", namesCulprit, kind == "resource_error", kind == "instantiation_error":
		text = message
	default:
		text += ": " + message
	}
	if kind == "resource_error" && len(args) == 1 && IsNamed(args[0], "memory") {
		hint = r.memoryHint(r.m.ShortageOf(message))
	}
	if where != nil && !strings.HasPrefix(r.show(where), "'$") {
		culprit = r.show(where)
	}
	return culprit, text, hint
}

// memoryHint says what may have filled the memory, and how to get more.
func (r *Reporter) memoryHint(shortage machine.Shortage) string {
	var hints []string
	if shortage.Atoms > 0 {
		hints = append(hints,
			"make strings, not atoms, of text that is used once, as string_concat/3 and format(string(S), ...) do")
	} else if shortage.Blame.Endless {
		hints = append(hints, "check that each recursion has a base case, and a step that gets closer to it")
	}
	if shortage.IsOwnLimit {
		hints = append(hints, "set_prolog_flag(stack_limit, Bytes) raises the limit")
	} else if !r.NoFlags {
		hints = append(hints, "--max-memory raises the limit")
	}
	return strings.Join(hints, "; ")
}

// formalWords returns "" for an error that it does not know.
func (r *Reporter) formalWords(kind string, args []term.Term) (text, hint string) {
	word := func(i int) string { return strings.ReplaceAll(r.show(args[i]), "_", " ") }
	switch fmt.Sprintf("%s/%d", kind, len(args)) {
	case "instantiation_error/0":
		return "an argument is unbound where a value is needed", ""
	case "uninstantiation_error/1":
		return "expected an unbound variable, found " + r.show(args[0]), ""
	case "type_error/2":
		if word(0) == "evaluable" {
			return r.NotEvaluable(args[1])
		}
		return "expected " + expected(word(0)) + ", found " + r.show(args[1]), ""
	case "domain_error/2":
		return "expected " + expected(word(0)) + ", found " + r.show(args[1]), ""
	case "existence_error/2":
		return r.missing(word(0), args[1])
	case "existence_error/3":
		if word(0) == "key" {
			key := r.show(args[1])
			return "there is no key " + key + " in " + r.show(args[2]),
				"if it may be missing, Dict.get(" + key + ") fails, and Dict.get(" + key + ", Default) gives a default"
		}
	case "duplicate_key/1":
		return "the key " + r.show(args[0]) + " is given twice", ""
	case "permission_error/3":
		return r.forbidden(word(0), word(1), args[2])
	case "evaluation_error/1":
		switch word(0) {
		case "zero divisor":
			return "division by zero", ""
		case "undefined":
			return "the result is undefined", ""
		}
		return word(0), ""
	case "representation_error/1":
		return "cannot represent this (" + word(0) + ")", ""
	case "resource_error/1":
		return "not enough " + word(0), ""
	case "syntax_error/1":
		return "syntax error (" + word(0) + ")", ""
	case "assertion_error/2", "assertion_failed/1":
		return "the assertion " + r.show(r.m.Unqualified(args[len(args)-1])) + " does not hold", ""
	case "determinism_error/4":
		if word(2) == "fail" {
			return r.show(args[0]) + " must have one answer, and it failed", ""
		}
		return r.show(args[0]) + " must have one answer, and it left a choice point",
			"search_tree/1 shows the choices that are left"
	case "occurs_check/2":
		return "the occurs check refuses to make a variable a part of itself, in " +
			r.show(term.Pair(term.Equals, args[0], args[1])), ""
	case "format/1":
		return r.m.Syntax.Format(args[0], syntax.Plain), ""
	}
	return "", ""
}

func expected(kind string) string {
	switch kind {
	case "not less than zero", "nonneg":
		return "an integer that is not negative"
	case "callable":
		return "a goal"
	case "atomic":
		return "an atom, a number or a string"
	case "compound":
		return "a compound term"
	case "pair":
		return "a Key-Value pair"
	case "'dict-key'":
		return "an atom or a small integer as the key"
	case "'dict-data'":
		return "a dict, or a list of Key=Value"
	case "'key-value'":
		return "Key=Value, Key-Value, Key:Value or Key(Value)"
	case "predicate indicator":
		return "Name/Arity"
	case "free of attvar":
		return "a term without constraints"
	case "text":
		return kind
	}
	if strings.ContainsAny(kind[:1], "aeiou") {
		return "an " + kind
	}
	return "a " + kind
}

// NotEvaluable describes Name/Arity, or a value, that arithmetic has met and cannot work out.
func (r *Reporter) NotEvaluable(culprit term.Term) (text, hint string) {
	parts, ok := term.Match(culprit, term.Slash, 2)
	value := culprit
	if ok && term.Compare(parts[1], term.Int(0)) == 0 {
		value = parts[0]
	}
	switch {
	case term.IsDict(culprit):
		return "expected a number, found the dict " + r.show(culprit), "pick one of its values, as in Dict.key"
	case isNumberAsText(value):
		return r.show(value) + " is text, not a number",
			"convert it first with atom_number/2, as in atom_number(" + r.show(value) + ", N)"
	case !ok || term.Is(parts[0], term.Nil) || term.Is(parts[0], term.ListCell):
		return "expected a number, found " + r.show(culprit), "arithmetic works on numbers, not on lists or text"
	case term.Compare(parts[1], term.Int(0)) == 0:
		return r.show(parts[0]) + " is not a number",
			`is/2, < and =:= are for numbers; compare other terms with =, == or \==; a variable starts with a capital`
	}
	return r.show(culprit) + " is not an arithmetic function",
		"a predicate returns nothing: give it an argument for its result, and call it before is/2"
}

func isNumberAsText(t term.Term) (ok bool) {
	switch text := term.Deref(t).(type) {
	case term.Atom:
		_, ok = syntax.ParseNumber(text.String())
	case term.String:
		_, ok = syntax.ParseNumber(string(text))
	}
	return ok
}

func (r *Reporter) missing(kind string, culprit term.Term) (text, hint string) {
	switch kind {
	case "procedure":
		return r.unknownProcedure(culprit, false)
	case "matching rule":
		return "no => rule matches " + r.show(culprit),
			"such a head only matches, and binds nothing in the call: bind results " +
				"in the body, and end with a rule for the other cases"
	case "source sink", "file":
		return "cannot find the file " + r.show(culprit), ""
	}
	return "there is no " + kind + " " + r.show(culprit), ""
}

func (r *Reporter) forbidden(action, kind string, culprit term.Term) (text, hint string) {
	what := r.show(culprit)
	scope, plain := r.m.User.Strip(culprit)
	name, arity, isProc := indicatorParts(plain)
	switch {
	case kind == "incomplete table":
		return "the tabled goal " + what + " has no settled answer",
			"negate only what does not lead back to the predicate itself"
	case !isProc, kind != "static procedure" && kind != "private procedure":
		return "no permission to " + action + " " + strings.Replace(kind, "source sink", "the file", 1) + " " + what, ""
	case scope.Lookup(name, arity).Target().IsUsers():
		return "no permission to change " + what + ", which is static",
			"put `:- dynamic " + r.show(plain) + ".` above its clauses"
	case name == term.Comma:
		return "no permission to redefine the comma",
			"end each fact with a full stop, and separate a rule's head from its body with :-"
	case action == "modify":
		return "no permission to redefine the built-in predicate " + what,
			"give yours another name; if it was meant as a goal, the line above may end in a full " +
				"stop instead of a comma"
	}
	return "no permission to see the clauses of the built-in predicate " + what,
		"test for it with predicate_property(Goal, built_in)"
}

func indicatorParts(t term.Term) (name term.Atom, arity int, ok bool) {
	parts, ok := term.Match(t, term.Slash, 2)
	if !ok {
		return 0, 0, false
	}
	name, isAtom := term.Deref(parts[0]).(term.Atom)
	n, isInt := term.Deref(parts[1]).(term.Int)
	isArity := isInt && 0 <= n && n <= 255
	return name, int(n), isAtom && isArity
}
