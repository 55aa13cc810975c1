package syntax

// The syntax of features that SWI-Prolog has and chessprolog lacks. A message names the feature,
// since the text is not wrong.

const (
	interpolation = "string interpolation"
	formatInstead = `build the text with format/3, as in format(string(S), "Hello, ~w", [Name])`
)

func lacking(pos Pos, feature, hint string) *Error {
	return &Error{Pos: pos, Message: "chessprolog does not have " + feature, Hint: hint, Missing: true}
}

func (l *lexer) lack(pos Pos, kind, feature, hint string) {
	if l.fault == nil {
		l.fault = lacking(pos, feature, hint)
		l.fault.Kind = kind
	}
}

// skipQuasiQuotation passes over {|Syntax||Text|}, whose text may hold anything, full stops too.
func (l *lexer) skipQuasiQuotation() {
	feature, hint := "quasi-quotations such as {|html||...|}", `put the text in a "string"`
	start := l.pos
	if l.accept("{|string(") {
		feature, hint = interpolation+" or other quasi-quotations", formatInstead
	}
	l.lack(start, "unknown_quasi_quotation_syntax", feature, hint)
	for !l.accept("|}") && l.next() != eof {
	}
}

// describeDict explains a brace or a dot that touches a term. Either may also be a beginner's slip.
func (p *parser) describeDict(t *token) *Error {
	const instead = "use a list of Key-Value pairs, or library(assoc)"
	before, after := &p.tokens[p.culprit-1], &p.tokens[p.culprit+1]
	switch {
	case t.is('{') && (after.is('}') || !after.isLast() && startsWithColon(&p.tokens[p.culprit+2])):
		return lacking(before.start, "dicts such as point{x:1}", instead)
	case t.is('{'):
		return fault(t.start, "a brace cannot follow "+before.String(),
			"arguments go in round brackets, and a body follows :-")
	case after.is(')') || after.is(','):
		return fault(t.start, "this full stop is in the middle of a clause", "remove it")
	case before.kind == variableToken && !t.spaced && (after.isAtom() || after.kind == variableToken):
		return lacking(t.start, "dicts, or their functional notation as in "+before.String()+"."+after.String(),
			instead+"; if this full stop ends the clause, put a space after it")
	}
	return fault(t.start, "a full stop must be followed by a space or a new line",
		"if it is part of a name, use quotes, as in 'board.pl'")
}

// startsWithColon allows for x:-1, in which the colon and the sign are one token.
func startsWithColon(t *token) bool { return t.kind == nameToken && firstRune(t.name.String()) == ':' }
