package syntax

import (
	"fmt"
	"strings"
	"unicode"

	"chessprolog/internal/engine/term"
)

// foreignHabit looks, at and just before the culprit, for what a beginner
// brings from another language or pastes from a document. It returns nil if there is none.
func (p *parser) foreignHabit() *Error {
	if p.failure == nestingTooDeep || p.failure == termTooDeep || p.failure == duplicateKey {
		return nil
	}
	for i := max(p.culprit-2, 0); i <= p.culprit && !p.tokens[i].isLast(); i++ {
		if err := p.habitAt(i); err != nil {
			return err
		}
	}
	return p.arrowForComparison()
}

func (p *parser) habitAt(i int) *Error {
	t, after := &p.tokens[i], &p.tokens[i+1]
	if t.kind != nameToken {
		return nil
	}
	name := t.name.String()
	switch {
	case name == "!" && !after.spaced && after.isName("="):
		return fault(t.start, "!= is not a Prolog operator", `write \= for "does not unify", or =\= to compare numbers`)
	case name == "!" && !after.spaced && after.isName("=="):
		return fault(t.start, "!== is not a Prolog operator", `write \== for "not identical"`)
	case name == "!" && i+1 == p.culprit && !after.spaced:
		return fault(t.start, "! is the cut, and does not negate", `write \+ Goal`)
	case p.isSplitNeck(i):
		return splitNeck(t)
	case p.isForeignComment(i):
		return foreignComment(t)
	case strings.HasPrefix(name, "<="):
		return fault(t.start, "<= is not a Prolog operator", replacement("<="))
	case name == "not" && i+1 == p.culprit:
		return fault(t.start, "not is not an operator", `write \+ Goal, or not(Goal)`)
	case p.dialect.IsOperator(t.name):
		return nil
	}
	if err := pastedCharacter(t.start, name); err != nil {
		return err
	}
	isWord := StartsName(firstRune(name))
	isBlamed := i == p.culprit || (name == "if" && i+1 == p.culprit)
	if fix := replacement(name); fix != "" && (!isWord || isBlamed) {
		return fault(t.start, name+" is not a Prolog operator", fix)
	}
	return nil
}

func (p *parser) isForeignComment(i int) bool {
	t := &p.tokens[i]
	if t.kind != nameToken {
		return false
	}
	name, startsLine := t.name.String(), i == 0 || p.tokens[i-1].end.Line < t.start.Line
	if strings.HasPrefix(name, "//") {
		return startsLine || p.tokens[i-1].is(',') || isNeck(&p.tokens[i-1])
	}
	return startsLine && (name == "#" || name == "--")
}

func foreignComment(t *token) *Error {
	return fault(t.start, t.String()+" does not start a comment", "use % to the end of the line, or /* ... */")
}

func (p *parser) isSplitNeck(i int) bool {
	t := &p.tokens[i]
	return t.kind == nameToken && t.name == term.Colon && p.tokens[i+1].isName("-")
}

func splitNeck(t *token) *Error {
	return fault(t.start, "there is a space inside :-", "write :- as one symbol")
}

// doubt looks for a mistake in a clause that has been read without error.
func (p *parser) doubt() *Error {
	depth := 0
	for i := range p.tokens {
		switch t := &p.tokens[i]; {
		case t.opens():
			depth++
		case t.closes():
			depth--
		case depth > 0 || t.kind != nameToken:
		case p.isSplitNeck(i):
			return splitNeck(t)
		case i > 0: // the head is over
			return p.strayDot(p.tokens[:i])
		}
	}
	return p.strayDot(p.tokens)
}

// strayApostrophe looks for the cause of an unclosed quote: an apostrophe in
// quoted text, or in what was meant as a comment. It returns nil if there is none.
func (p *parser) strayApostrophe() *Error {
	for i := range len(p.tokens) - 2 {
		t, word, after := &p.tokens[i], &p.tokens[i+1], &p.tokens[i+2]
		quotedOnOneLine := t.kind == quotedToken && t.start.Line == t.end.Line
		wordTouches := word.kind == nameToken && !word.spaced && !after.is('(')
		switch {
		case p.isForeignComment(i):
			return foreignComment(t)
		case quotedOnOneLine && wordTouches && p.isPlainWord(word):
			return earlyApostrophe(t)
		}
	}
	return nil
}

// isPlainWord reports whether the name t starts with a letter and is no operator.
func (p *parser) isPlainWord(t *token) bool {
	return StartsName(firstRune(t.String())) && !p.dialect.IsOperator(t.name)
}

func earlyApostrophe(quoted *token) *Error {
	return fault(Pos{quoted.end.Line, quoted.end.Column - 1}, "this apostrophe ends the quoted text",
		"write it twice, as in 'it''s'")
}

func replacement(operator string) string {
	switch operator {
	case "<=", "≤":
		return `write =< for "less than or equal"`
	case "≥":
		return `write >= for "greater than or equal"`
	case "<>", "/=", "=/=", "~=", "≠":
		return `write \= for "does not unify", or =\= to compare numbers`
	case "===":
		return "write == to compare terms, or =:= to compare numbers"
	case "&&", "&", "and", "∧":
		return `write a comma for "and"`
	case "or", "∨":
		return `write ; for "or"`
	case "~":
		return `write \+ for "not"; for the negation of sat/1, load library(clpb)`
	case "¬", "/+":
		return `write \+ for "not"`
	case "+=", "-=", "*=", "++", "--":
		return "a variable never changes; name the new value, as in N1 is N + 1"
	case "<-", "←", ":--", "-:", "::-":
		return "a rule is written Head :- Body"
	case "if", "then", "else", "→":
		return "write ( Condition -> Then ; Else )"
	case "×":
		return "write * to multiply"
	}
	return ""
}

// pastedCharacter explains the first character of name that a word processor puts in place of ASCII.
func pastedCharacter(pos Pos, name string) *Error {
	for _, r := range name {
		switch r {
		case '‘', '’', '´':
			return fault(pos, string(r)+" is a curly quote, as pasted from a PDF or a word processor",
				"type a straight ' in its place")
		case '“', '”', '„':
			return fault(pos, string(r)+" is a curly quote, as pasted from a PDF or a word processor",
				`type a straight " in its place`)
		case '–', '—', '−', '‐', '‑':
			return fault(pos, string(r)+" is a dash, as pasted from a PDF or a word processor",
				"type a plain - in its place")
		case '，', '（', '）', '；', '：', '．':
			const toASCII = '！' - '!'
			return fault(pos, string(r)+" is a full-width character", "type a plain "+string(r-toASCII)+" in its place")
		}
		if unicode.In(r, unicode.Cf, unicode.Variation_Selector) {
			return fault(pos, fmt.Sprintf("there is an invisible character here, %U", r),
				"it may come from pasted text: delete it, or type the line again")
		}
		pos.Column++
	}
	return nil
}

// arrowForComparison explains `X => 3` in a body, and `A || B`.
func (p *parser) arrowForComparison() *Error {
	t := &p.tokens[p.culprit]
	if t.is('|') && p.culprit > 0 && p.tokens[p.culprit-1].is('|') {
		return fault(p.tokens[p.culprit-1].start, "|| is not a Prolog operator", `write ; for "or"`)
	}
	if p.failure == operatorClash && t.isName("=>") {
		return fault(t.start, "=> is not a comparison", `write >= for "greater than or equal", or -> for "then"`)
	}
	return nil
}
