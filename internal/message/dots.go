package message

import (
	"chessprolog/internal/engine/machine"
	"chessprolog/internal/engine/syntax"
	"chessprolog/internal/engine/term"
)

// Hints about a dot, which check gives too.
const (
	MayBeStop     = "if this dot is a full stop, put a space or a new line after it"
	DotComesFirst = "a dot is worked out just before the goal that holds it, or before the body if it is in a head; " +
		MayBeStop
)

// IsDictBuiltin reports whether every dict has the function that call names.
func IsDictBuiltin(call *term.Struct) bool {
	return IsNamed(call, "get", "put") && (len(call.Args) == 1 || len(call.Args) == 2)
}

// NoFunction is the message for a function on dicts that no module defines.
func NoFunction(name term.Atom, arity int) string {
	return "nothing defines the function " + Predicate{Name: name, Arity: arity}.String() + " on dicts"
}

// explainDot words an error of Dict.key as the program has it, and not as the call of '.'/3 that it has become.
// The dot may also be a full stop with no space after it, which only a run can tell.
func (r *Reporter) explainDot(msg *Message, e *machine.Error, written term.Term, names map[*term.Var]string) {
	formal, where, _, _ := split(e.Ball)
	if name, arity, _ := indicatorParts(where); name != syntax.Dot || arity != 3 {
		return
	}
	msg.Culprit = ""
	source, left := "a dot", "what stands before it"
	if parts, ok := term.Match(written, syntax.Dot, 3); ok && isNamedVariable(parts[0], names) {
		source, left = r.written(term.Pair(syntax.Dot, parts[0], parts[1]), names), r.written(parts[0], names)
	}
	call, lacksValue := term.Match(e.Call, syntax.Dot, 3)
	mistyped, isMistyped := term.Match(formal, term.NewAtom("type_error"), 2)
	switch {
	case lacksValue && term.IsVar(call[0]):
		msg.Text = source + " needs a dict, and " + left + " is unbound"
		msg.Hint = DotComesFirst
	case isMistyped && IsNamed(mistyped[0], "dict"):
		msg.Text, msg.Hint = source+" needs a dict, and found "+r.show(mistyped[1]), MayBeStop
	case lacksValue && term.IsList(call[0]), isMistyped && IsNamed(mistyped[0], "key-value"):
		msg.Hint = MayBeStop
	}
}

func isNamedVariable(t term.Term, names map[*term.Var]string) bool {
	v, ok := term.Deref(t).(*term.Var)
	return ok && names[v] != "" && names[v] != "_"
}
