package syntax

// Reading and writing dicts, as in point{x:1}, and the dots that look into them, as in Point.x.

import (
	"slices"

	"chessprolog/internal/engine/term"
)

// Dot names the term that Dict.key is read as. The loader turns it into a goal.
const Dot term.Atom = '.'

// Kinds of failure.
const (
	misplacedDot  = "end_of_clause_expected"
	keyExpected   = "key_expected"
	keyDomain     = "key_domain"
	colonExpected = "colon_expected"
	duplicateKey  = "duplicate_key"
)

// atTag reports whether the next token is a variable or a word that touches a brace.
func (p *parser) atTag() bool {
	t := &p.tokens[p.at]
	isTag := t.kind == variableToken || t.kind == quotedToken || t.kind == nameToken
	if !isTag || !p.touches('{') {
		return false
	}
	return t.kind != nameToken || StartsName(firstRune(t.name.String()))
}

// atSymbolTag is atTag for a name such as #. Unlike a word, that is an operator wherever it can be one.
func (p *parser) atSymbolTag() bool {
	return p.tokens[p.at].kind == nameToken && p.touches('{') && p.looksLikeDict(p.at+1)
}

// looksLikeDict reports whether the brace at token i is followed by its end, or by a key and a colon.
// That tells the dict table{legs:4} from the operator table before {legs}.
func (p *parser) looksLikeDict(i int) bool {
	first := &p.tokens[i+1]
	return first.is('}') || (!first.isLast() && startsWithColon(&p.tokens[i+2]))
}

// startsWithColon allows for x:-1, in which the colon and the sign are one token.
func startsWithColon(t *token) bool {
	return t.kind == nameToken && firstRune(t.name.String()) == ':'
}

// parsedEntry is a key and its value, with the token at which they start.
type parsedEntry struct {
	key, value operand
	token      int
}

func (p *parser) parseDict() bool {
	tag := &p.tokens[p.at]
	if tag.kind == variableToken {
		p.push(p.variable(tag), tag.start)
	} else {
		p.push(tag.name, tag.start)
	}
	p.at += 2
	var entries []parsedEntry
	for more := !p.tokens[p.at].is('}'); more; more = p.skip(',') {
		start := p.at
		if !p.parseKey() || !p.parseTerm(inArguments) {
			return false
		}
		value, key := p.pop(), p.pop()
		entries = append(entries, parsedEntry{key, value, start})
	}
	slices.SortStableFunc(entries, func(a, b parsedEntry) int { return term.Compare(a.key.term, b.key.term) })
	for i, entry := range entries {
		if i > 0 && entry.key.term == entries[i-1].key.term {
			p.repeatedKey = entry.key.term
			return p.reject(duplicateKey, entry.token)
		}
		p.operands = append(p.operands, entry.value, entry.key)
	}
	p.build(term.DictName, 1+2*len(entries), tag.start)
	return p.expect('}')
}

// parseKey pushes a key, and passes its colon.
func (p *parser) parseKey() bool {
	first := p.at
	t := &p.tokens[first]
	key := term.Term(t.name)
	switch {
	case t.kind == numberToken:
		key = t.number
	case t.kind == nameToken && p.atNegativeNumber():
		p.at++
		key = negate(p.tokens[p.at].number)
	case t.is('[') && p.tokens[first+1].is(']'):
		p.at++
		key = term.Nil
	case t.is('{') && p.tokens[first+1].is('}'):
		p.at++
		key = term.Curly
	case !t.isAtom():
		return p.reject(keyExpected, first)
	}
	if !term.IsKey(key) {
		return p.reject(keyDomain, first)
	}
	p.push(key, t.start)
	p.at++
	if !p.tokens[p.at].isName(":") {
		return p.reject(colonExpected, p.at)
	}
	p.at++
	return true
}

// takesDot reports whether the dot at the next token can look into the last operand.
// After anything else it is a full stop with no space after it, or a part of a name such as board.pl.
func (p *parser) takesDot() bool {
	left, after := p.operands[len(p.operands)-1].term, &p.tokens[p.at+1]
	_, isChain := term.Match(left, Dot, 2)
	mayBeDict := term.IsVar(left) || term.IsDict(left) || isChain
	return mayBeDict && !after.closes() && !after.is(',')
}

// atDotKey reports whether the next token follows a dot, where even an operator is a plain name, as in Room.table.
func (p *parser) atDotKey() bool {
	if !p.hasDots || len(p.waiting) == 0 {
		return false
	}
	last := p.waiting[len(p.waiting)-1]
	return last.Name == Dot && last.token == p.at-1
}

// describeDot explains a dot that looks into nothing.
func (p *parser) describeDot(t *token) *Error {
	if after := &p.tokens[p.culprit+1]; after.closes() || after.is(',') {
		return fault(t.start, "this full stop is in the middle of a clause", "remove it")
	}
	return fault(t.start, "a full stop must be followed by a space or a new line",
		"if it is part of a name, use quotes, as in 'board.pl'")
}

// stopBefore returns the last dot before token i that no bracket encloses, or nil. It may be meant as a full stop.
func (p *parser) stopBefore(i int) *token {
	depth := 0
	for i--; i >= 0 && !isNeck(&p.tokens[i]); i-- {
		switch t := &p.tokens[i]; {
		case t.closes():
			depth++
		case t.opens():
			depth--
		case depth > 0:
		case t.isName("."):
			return t
		case t.is(','):
			return nil
		}
	}
	return nil
}

// strayDot finds a dot in a head that stands for a comma or a bar, as in first([H.T], H). A real one is worked out
// before the body runs, so the head must have its variables somewhere else too.
func (p *parser) strayDot(head []token) *Error {
	if !p.hasDots || !head[0].isAtom() || isNeck(&head[0]) {
		return nil
	}
	given := map[string]bool{}
	for i := 1; i < len(head)-1; i++ {
		touchesDot := head[i-1].isName(".") || head[i+1].isName(".")
		if t := &head[i]; t.kind == variableToken && t.text != "_" && !touchesDot {
			given[t.text] = true
		}
	}
	for i := 1; i < len(head)-1; i++ {
		if !head[i].isName(".") {
			continue
		}
		for _, side := range [...]*token{&head[i-1], &head[i+1]} {
			if side.kind == variableToken && !given[side.text] {
				return fault(head[i].start, "this dot looks into a dict, and the head gives "+side.text+" no value",
					"write a comma between arguments, and | before the rest of a list")
			}
		}
	}
	return nil
}

// describeEntry explains what is wrong between the braces of a dict. Braces may also be a beginner's slip.
func (p *parser) describeEntry(t *token) *Error {
	const form = "a dict is written tag{key:Value, key:Value}"
	brace := p.openBracket(p.culprit)
	at := slices.IndexFunc(p.tokens, func(each token) bool { return each.start == brace.start })
	isFirstEntry := p.culprit <= at+2
	before := &p.tokens[p.culprit-1]
	switch {
	case p.failure == duplicateKey:
		return fault(t.start, "this dict has the key "+term.Quote(p.repeatedKey)+" twice", "remove one")
	case isFirstEntry && !p.looksLikeDict(at):
		return fault(brace.start, "a brace cannot follow "+p.tokens[at-1].String(),
			"arguments go in round brackets, and a body follows :-; "+form)
	case t.isLast():
		return unclosedBracket(brace)
	case p.failure == colonExpected && startsWithColon(t):
		return fault(t.start, t.String()+" is read as one symbol",
			"put a space after the colon, as in x: -1")
	case p.failure == colonExpected:
		return fault(before.end, "a colon is missing after the key "+before.String(), form)
	case t.closes():
		return fault(before.start, "nothing follows this comma", "remove it")
	}
	return fault(t.start, t.String()+" cannot be a key",
		"write an atom or a small integer; for a key that is in a variable, use put_dict/4")
}

// writableDict returns s if it is a dict whose keys can be written as such. One that functor/3 has made has none.
func writableDict(s *term.Struct) (term.Dict, bool) {
	d, ok := term.AsDict(s)
	for i := 0; ok && i < d.Len(); i++ {
		ok = term.IsKey(d.Key(i))
	}
	return d, ok
}

// dict writes d up to its last value.
func (w *writer) dict(d term.Dict, depth int) place {
	w.tag(d, depth)
	w.punct("{")
	w.closers = append(w.closers, "}")
	var value place
	for i := range d.Len() {
		if i > 0 {
			w.write(value)
			w.comma()
		}
		if w.err != nil || w.abridges(depth) {
			w.token("...")
			return place{}
		}
		w.key(d.Key(i))
		w.afterKey = true
		value = place{d.Value(i), ArgumentPriority, false, depth + 1}
	}
	return value
}

func (w *writer) tag(d term.Dict, depth int) {
	name, isAtom := d.Tag().(term.Atom)
	isSymbol := isAtom && !StartsName(firstRune(name.String()))
	if isSymbol && w.style.Quoted && !w.isPlainSymbol(name) {
		w.token(quote(name.String(), '\'')) // -{a:1} would be read as an operator and its operand
	} else {
		w.write(place{d.Tag(), ArgumentPriority, false, depth})
	}
}

// isPlainSymbol reports whether name is read as a tag with no quotes.
func (w *writer) isPlainSymbol(name term.Atom) bool {
	return name != term.Nil && name != term.Curly && !w.dialect.IsOperator(name)
}

func (w *writer) key(key term.Term) {
	w.token(w.leafText(key))
	w.token(":")
}

// entries writes a dict with one key a line.
func (c *clauseWriter) entries(d term.Dict) {
	c.tag(d, 1)
	indent := c.column()
	c.punct("{ ")
	for i, entry := range d.Entries() {
		if i > 0 {
			c.punct(",")
			c.newLine(indent + 2)
		}
		c.key(entry.Key)
		c.wrapped(entry.Value, ArgumentPriority)
	}
	c.newLine(indent)
	c.punct("}")
}
