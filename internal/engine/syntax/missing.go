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
