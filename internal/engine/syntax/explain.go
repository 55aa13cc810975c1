package syntax

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"chessprolog/internal/engine/term"
	"chessprolog/internal/text"
)

// explain words the parser's failure. The parser stops where the text ceases
// to make sense, which is often after the mistake, so this looks back for it.
func (p *parser) explain() *Error {
	err := p.foreignHabit()
	if err == nil {
		err = p.describe()
	}
	err.Kind = p.failure
	if p.failure == duplicateKey {
		err.detail = p.repeatedKey
	}
	return p.blameQuote(err, p.culprit)
}

func fault(pos Pos, message, hint string) *Error {
	return &Error{Pos: pos, Message: message, Hint: hint}
}

// explainLexical improves on the lexer's fault, where an earlier token is the likelier cause.
func (p *parser) explainLexical() *Error {
	if p.fault.Missing || p.fault.Kind == notText {
		return p.fault
	}
	err := p.blameQuote(p.fault, len(p.tokens)-1)
	if cause := p.strayApostrophe(); cause != nil {
		err.Pos, err.Message, err.Hint = cause.Pos, cause.Message, cause.Hint
		err.Overran = true
	}
	return err
}

// blameQuote prefers, as the cause of err, a quote up to that token that runs past the end of its line.
// A missing quote turns the text after it inside out, so what fails there says little.
func (p *parser) blameQuote(err *Error, culprit int) *Error {
	for i := range p.tokens[:culprit+1] {
		t := &p.tokens[i]
		if t.start != err.Pos && t.start.Line < t.end.Line && looksLikeCode(t) {
			blamed := unclosedQuote(t.start, t.mark)
			err.Pos, err.Message, err.Hint = t.start, "this quote is not closed on its line", blamed.Hint
			err.Overran = true
			break
		}
	}
	return err
}

// looksLikeCode reports whether the first line of a quoted token ends as a line of a program does.
func looksLikeCode(t *token) bool {
	text := t.text
	if t.kind == quotedToken {
		text = t.name.String()
	}
	line, _, found := strings.Cut(text, "\n")
	line, _, _ = strings.Cut(line, " %")
	line = strings.TrimSpace(line)
	return found && line != "" && strings.ContainsAny(line[len(line)-1:], ".,;)->")
}

func (p *parser) describe() *Error {
	t := &p.tokens[p.culprit]
	switch p.failure {
	case nestingTooDeep:
		return fault(t.start, fmt.Sprintf("brackets are nested more than %d,000 deep", MaxNesting/1000), "")
	case termTooDeep:
		return fault(t.start, term.TooDeep().Message, "each operator in a chain such as 1+2+3 adds a level; use a list")
	case misplacedDot:
		return p.describeDot(t)
	case keyExpected, keyDomain, colonExpected, duplicateKey:
		return p.describeEntry(t)
	case listRest:
		return fault(t.start, "only one term can follow the | of a list",
			"put the items first and the rest last, as in [A, B|Rest]")
	case operatorClash:
		return p.describeClash(t)
	case operatorExpected:
		return p.describeGap(&p.tokens[p.culprit-1], t)
	}
	if p.culprit > 0 {
		if err := p.describeMissingTerm(&p.tokens[p.culprit-1], t); err != nil {
			return err
		}
	}
	if t.isLast() || t.closes() {
		if err := p.describeBrackets(t); err != nil {
			return err
		}
	}
	return fault(t.start, "a term is missing before "+t.String(), "")
}

func (p *parser) describeClash(t *token) *Error {
	if t.isName(":-") || t.isName("-->") {
		if stop := p.stopBefore(p.culprit); stop != nil {
			return fault(stop.start, "a full stop must be followed by a space or a new line", "")
		}
		if end := p.endOfLineBefore(p.culprit); end != nil && end.is(',') {
			return fault(end.start, "this comma joins two clauses", "end the clause with a full stop")
		}
		return fault(t.start, "a clause can have only one "+t.String(), "end the clause before it with a full stop")
	}
	if op, ok := p.dialect.Operator(t.name, Infix); ok && op.Priority == 700 {
		return fault(t.start, t.String()+" cannot follow another comparison",
			"write two goals with a comma between, as in 1 =< X, X =< 8")
	}
	return fault(t.start, "the priority of "+t.String()+" is too high for this place",
		"put brackets around it and its operands")
}

// endOfLineBefore returns the last token on an earlier line than token i, or nil.
func (p *parser) endOfLineBefore(i int) *token {
	for line := p.tokens[i].start.Line; i >= 0; i-- {
		if p.tokens[i].end.Line < line {
			return &p.tokens[i]
		}
	}
	return nil
}

// describeGap explains two terms in a row, the second of which starts with t.
func (p *parser) describeGap(before, t *token) *Error {
	opener := p.openBracket(p.culprit)
	sameLine, laterLine := before.end.Line == t.start.Line, before.end.Line < t.start.Line
	atomThenBracket := before.isAtom() && t.is('(')
	wordOrBracket := t.isAtom() || t.kind == variableToken || t.is('(')
	unindented := t.start.Column <= p.tokens[0].start.Column
	afterGoal := opener == nil && before.is(')')
	mayEndClause := laterLine && opener == nil
	twoAtoms := before.isAtom() && t.isAtom()
	switch {
	case before.kind == variableToken && t.is('('):
		if opener != nil || (p.inBody(p.culprit) && p.isUsedElsewhere(before)) {
			return fault(before.start, before.text+" is a variable, so it cannot take arguments",
				fmt.Sprintf("names start in lower case; to call the goal in a variable, write call(%s, ...)",
					before.text))
		}
		return fault(before.start, before.text+" is a variable, so it cannot name a predicate",
			"names start in lower case: write "+lowerFirst(before.text))
	case atomThenBracket && sameLine && !before.isName("!"):
		return fault(before.end, "there is a space between "+before.String()+" and its bracket",
			"remove it, as in "+before.String()+"(...)")
	case t.is('[') && !t.spaced && before.kind != punctToken:
		return fault(t.start, "square brackets make a list, and cannot follow "+before.String(),
			"arguments go in round brackets; to pick an item of a list, use nth1/3")
	case before.isName("f") && t.mark == '"' && !t.spaced:
		return lacking(before.start, interpolation, formatInstead)
	case t.isName("..-"):
		return fault(t.start, "..- is read as one name", "put a space before the minus sign, as in -3.. -1")
	case before.kind == numberToken && !t.spaced && wordOrBracket:
		return fault(before.start, "a name cannot start with a digit", "put it in quotes; to multiply, write *")
	case before.kind == quotedToken && !t.spaced && t.kind == nameToken:
		return earlyApostrophe(before)
	case (t.isName("in") || t.isName("ins")) && p.rangeFollows():
		return fault(t.start, t.String()+" is not an operator", needsConstraints)
	case t.kind == nameToken && IsSymbol(firstRune(t.String())):
		return unknownOperator(t)
	case before.kind == nameToken && IsSymbol(firstRune(before.String())):
		return unknownOperator(before)
	case mayEndClause && (unindented || p.neckFollows()):
		return missingStop(before)
	case laterLine && opener != nil && p.openBracket(len(p.tokens)-1) == opener:
		return unclosedBracket(opener)
	case sameLine && afterGoal && !p.inBody(p.culprit):
		return fault(before.end, "something is missing before "+t.String(),
			"put a comma between goals, a full stop between facts, or :- before a body")
	case mayEndClause && !p.inBody(p.culprit):
		return fault(before.end, "something is missing after "+before.String(),
			"write :- before the body of a rule, or a full stop after a fact")
	case sameLine && opener != nil && twoAtoms:
		return fault(before.end, "a comma is missing before "+t.String(), "add one; text with spaces goes in quotes")
	}
	return fault(before.end, "a comma is missing before "+t.String(),
		"put a comma, or an operator, between the two terms")
}

// rangeFollows reports whether Low..High comes right after the culprit.
func (p *parser) rangeFollows() bool {
	near := p.tokens[p.culprit:min(p.culprit+4, len(p.tokens))]
	return slices.ContainsFunc(near, func(t token) bool {
		return t.kind == nameToken && strings.HasPrefix(t.name.String(), "..")
	})
}

func missingStop(last *token) *Error {
	return fault(last.end, "a full stop is missing after "+last.String(), "every clause ends with a full stop")
}

const needsConstraints = "it belongs to library(clpfd): put `:- use_module(library(clpfd)).` at the top of the file"

func unknownOperator(t *token) *Error {
	hint := "put spaces between operators, or declare it with op/3"
	if name := t.String(); name == "#" {
		hint = "a comment starts with %; for the exclusive or of sat/1, load library(clpb)"
	} else if strings.HasPrefix(name, "#") {
		hint = needsConstraints
	} else if strings.HasSuffix(name, ".") {
		hint = "put a space before the full stop"
	}
	return fault(t.start, t.String()+" is not an operator", hint)
}

// describeMissingTerm explains punctuation or an operator that nothing follows, or returns nil.
func (p *parser) describeMissingTerm(before, t *token) *Error {
	switch {
	case before.is(',') && t.is(','):
		return fault(t.start, "there are two commas in a row", "remove one")
	case before.is(',') && t.isLast():
		return fault(before.start, "nothing follows this comma", "remove it, or add the goal that is missing")
	case before.is(','):
		return fault(before.start, "nothing follows this comma", "remove it")
	case before.is('(') && t.is(')'):
		return fault(before.start, "there is nothing between these brackets",
			"a predicate without arguments needs none")
	case p.failure == operatorBalance && before.isName(":-"):
		return fault(before.start, "nothing follows :-", "add the body, or remove :- to make a fact")
	case p.failure == operatorBalance, before.is('|'):
		return fault(before.start, "nothing follows "+before.String(), "add the term that is missing, or remove it")
	}
	return nil
}

// describeBrackets explains a closing bracket or an end that comes too soon, or returns nil.
func (p *parser) describeBrackets(t *token) *Error {
	opener := p.openBracket(p.culprit)
	switch {
	case opener == nil && t.closes():
		return fault(t.start, "this "+t.String()+" closes nothing", "remove it, or add the opening bracket")
	case opener == nil:
		return nil
	case t.isLast():
		return unclosedBracket(opener)
	}
	return fault(t.start,
		fmt.Sprintf("this %s does not match the %s at line %d, column %d",
			t, opener, opener.start.Line, opener.start.Column),
		"close that with "+closerOf(opener)+" first")
}

func closerOf(opener *token) string {
	const openers, closers = "([{", ")]}"
	at := strings.IndexRune(openers, opener.mark)
	return closers[at : at+1]
}

func unclosedBracket(opener *token) *Error {
	return fault(opener.start, "this "+opener.String()+" is never closed",
		"add the "+closerOf(opener)+" that is missing")
}

// openBracket returns the innermost bracket that is open before token i, or nil.
func (p *parser) openBracket(i int) *token {
	for closed := 0; i > 0; {
		i--
		switch t := &p.tokens[i]; {
		case t.closes():
			closed++
		case t.opens() && closed == 0:
			return t
		case t.opens():
			closed--
		}
	}
	return nil
}

func isNeck(t *token) bool { return t.isName(":-") || t.isName("-->") }

// inBody reports whether a neck comes before token i.
func (p *parser) inBody(i int) bool {
	for j := range i {
		if isNeck(&p.tokens[j]) {
			return true
		}
	}
	return false
}

// neckFollows reports whether the culprit's line looks like the head of a rule.
func (p *parser) neckFollows() bool {
	line := p.tokens[p.culprit].start.Line
	for i := p.culprit; i < len(p.tokens) && p.tokens[i].start.Line == line; i++ {
		if isNeck(&p.tokens[i]) {
			return true
		}
	}
	return false
}

func (p *parser) isUsedElsewhere(variable *token) bool {
	i := p.findName(variable.text)
	return i >= 0 && p.names[i].Count > 1
}

// String names the token in a message.
func (t *token) String() string {
	const longest = 30
	var written string
	switch t.kind {
	case stopToken:
		return "the full stop"
	case endToken:
		return "the end of the text"
	case variableToken:
		written = t.text
	case numberToken:
		written = numberText(t.number)
	case stringToken:
		written = quote(t.text, t.mark)
	case quotedToken:
		written = quote(t.name.String(), t.mark)
	default:
		written = t.name.String()
	}
	return text.Clip(written, longest)
}

func firstRune(s string) rune {
	r, _ := utf8.DecodeRuneInString(s)
	return r
}

func lowerFirst(name string) string {
	name = strings.TrimLeft(name, "_")
	_, size := utf8.DecodeRuneInString(name)
	return strings.ToLower(name[:size]) + name[size:]
}
