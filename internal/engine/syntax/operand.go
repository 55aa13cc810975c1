package syntax

import (
	"slices"

	"chessprolog/internal/engine/term"
)

// touches reports whether the token after the next one is that punctuation, with no layout between.
func (p *parser) touches(mark rune) bool {
	after := &p.tokens[p.at+1]
	return after.is(mark) && !after.spaced
}

func (p *parser) atFunctor() bool { return p.touches('(') }

func (p *parser) atNegativeNumber() bool {
	t, after := &p.tokens[p.at], &p.tokens[p.at+1]
	isMinus := t.kind == nameToken && t.name == term.Minus
	return isMinus && after.kind == numberToken && !after.spaced
}

// parseOperand pushes a term that has no operator outside its brackets.
func (p *parser) parseOperand() bool {
	t := &p.tokens[p.at]
	switch {
	case t.isLast():
		return p.reject(endOfClause, p.at)
	case t.closes():
		return p.reject(cannotStartTerm, p.at)
	case t.is('('):
		p.at++
		return p.parseEnclosed(')')
	case t.is('['):
		return p.parseList()
	case t.is('{'):
		return p.parseBraces()
	case t.kind == punctToken:
		return p.reject(quotedPunctuation, p.at)
	case t.kind == numberToken:
		p.push(t.number, t.start)
	case t.kind == stringToken && t.mark == '"':
		p.push(p.dialect.DoubleQuotes.Term(t.text), t.start)
	case t.kind == stringToken:
		p.push(p.dialect.BackQuotes.Term(t.text), t.start)
	case p.atTag(), p.atSymbolTag():
		return p.parseDict()
	case t.kind == variableToken:
		p.push(p.variable(t), t.start)
	case len(p.arguments) > 0 && t.isName("?") && !p.atFunctor():
		p.push(p.nextArgument(), t.start)
	case p.atNegativeNumber():
		p.at++
		p.push(negate(p.tokens[p.at].number), t.start)
	default:
		return p.parseNamed(t.name, t.start)
	}
	p.at++
	return true
}

// nextArgument returns what a ? stands for. If the arguments have run out, the caller learns it from the count.
func (p *parser) nextArgument() term.Term {
	p.placeholders++
	if p.placeholders > len(p.arguments) {
		return term.NewAtom("?")
	}
	return p.arguments[p.placeholders-1]
}

// parseNamed pushes the atom that ends at the next token, or the compound that it names.
func (p *parser) parseNamed(name term.Atom, start Pos) bool {
	if !p.atFunctor() {
		p.at++
		p.push(name, start)
		return true
	}
	p.at += 2
	arity := 0
	for more := !p.tokens[p.at].is(')'); more; more = p.skip(',') {
		if !p.parseTerm(inArguments) {
			return false
		}
		arity++
	}
	p.build(name, arity, start)
	return p.expect(')')
}

func (p *parser) parseEnclosed(closer rune) bool {
	if !p.parseTerm(inBrackets) {
		return false
	}
	p.operands[len(p.operands)-1].priority = 0
	return p.expect(closer)
}

func (p *parser) parseBraces() bool {
	start := p.tokens[p.at].start
	p.at++
	if p.tokens[p.at].is('}') {
		return p.parseNamed(term.Curly, start)
	}
	if !p.parseEnclosed('}') {
		return false
	}
	p.build(term.Curly, 1, start)
	return true
}

func (p *parser) parseList() bool {
	start := p.tokens[p.at].start
	p.at++
	if p.tokens[p.at].is(']') {
		return p.parseNamed(term.Nil, start)
	}
	var list term.Term
	places := listLayout{items: make([]*Layout, 0, 8)} // on the stack
	tail, isPlaced := &list, placesItems(p.src)
	for more := true; more; more = p.skip(',') {
		if !p.parseTerm(inList) {
			return false
		}
		item := p.pop()
		if isPlaced {
			places.items = append(places.items, item.layout)
		}
		cell := term.Cons(item.term, term.Nil)
		*tail, tail = cell, &cell.Args[1]
	}
	if p.skip('|') {
		if !p.parseTerm(inList) {
			return false
		}
		rest := p.pop()
		*tail, places.rest = rest.term, rest.layout
		if t := &p.tokens[p.at]; t.is(',') || t.is('|') {
			return p.reject(listRest, p.at)
		}
	}
	p.push(list, start).Args = places.link(p.tokens[p.at].start)
	return p.expect(']')
}

func (p *parser) skip(mark rune) bool {
	found := p.tokens[p.at].is(mark)
	if found {
		p.at++
	}
	return found
}

func (p *parser) expect(closer rune) bool { return p.skip(closer) || p.reject(cannotStartTerm, p.at) }

func (p *parser) variable(t *token) *term.Var {
	if t.text == "_" {
		return p.store.NewVar()
	}
	i := p.findName(t.text)
	if i < 0 {
		i = len(p.names)
		p.names = append(p.names, Name{Text: t.text, Var: p.store.NewVar(), Pos: t.start})
	}
	p.names[i].Count++
	return p.names[i].Var
}

// findName returns the place of text in names, or -1.
func (p *parser) findName(text string) int {
	const fewEnoughToSearch = 32
	if len(p.names) <= fewEnoughToSearch {
		return slices.IndexFunc(p.names, func(n Name) bool { return n.Text == text })
	}
	if p.index == nil {
		p.index = map[string]int{}
	}
	for i := len(p.index); i < len(p.names); i++ {
		p.index[p.names[i].Text] = i
	}
	if i, ok := p.index[text]; ok {
		return i
	}
	return -1
}
