package syntax

import "chessprolog/internal/engine/term"

// parser turns the tokens of one clause into a term. Operators wait on a
// stack, so only brackets recurse. Each method reports success; the first
// failure leaves its kind and its token behind for explain.
type parser struct {
	lexer
	dialect *Dialect
	store   *term.Store

	arguments    []term.Term // what each bare ? stands for, if there are any
	placeholders int         // how many of those have been read

	at       int // the next token
	depth    int
	operands []operand
	waiting  []waitingOperator
	names    []Name
	index    map[string]int // into names, once they are too many to search
	layouts  []Layout       // allocated ahead
	links    []*Layout      // allocated ahead

	hasDots bool // one has been read, as in Dict.key

	failure     string
	culprit     int
	repeatedKey term.Term // if the failure is duplicateKey
}

type operand struct {
	term     term.Term
	layout   *Layout
	priority int
	depth    int // as term.MaxDepth counts
	token    int // its principal operator, if it has a priority
}

type waitingOperator struct {
	Operator
	token int
}

// context says which punctuation ends a term rather than acts as an operator.
type context uint8

const (
	inBrackets  context = iota
	inArguments         // a comma ends it
	inList              // a comma or a bar ends it
)

// Kinds of failure. Most have SWI-Prolog's names.
const (
	operatorExpected  = "operator_expected"
	operatorClash     = "operator_clash"
	operatorBalance   = "operator_balance"
	cannotStartTerm   = "cannot_start_term"
	quotedPunctuation = "quoted_punctuation"
	listRest          = "list_rest"
	endOfClause       = "end_of_clause"
	termTooDeep       = "term_too_deep"
	nestingTooDeep    = "nesting_too_deep"
)

func (p *parser) reject(kind string, token int) bool {
	p.failure, p.culprit = kind, token
	return false
}

func (p *parser) parseClause() (operand, bool) {
	p.placeholders, p.hasDots = 0, false
	p.at, p.depth, p.culprit = 0, 0, -1
	p.operands, p.waiting, p.names, p.index = p.operands[:0], p.waiting[:0], nil, nil
	p.layouts, p.links = nil, nil
	if !p.parseTerm(inBrackets) {
		return operand{}, false
	}
	if !p.tokens[p.at].isLast() {
		return operand{}, p.reject(cannotStartTerm, p.at)
	}
	return p.pop(), true
}

// parseTerm reads operands and operators up to a token that ends them, and pushes the term that they make.
func (p *parser) parseTerm(where context) bool {
	p.depth++
	if p.depth > MaxNesting+1 {
		return p.reject(nestingTooDeep, p.at-1)
	}
	term.EaseStack(p.depth)
	first, floor := p.at, len(p.waiting)
	complete := false // the last thing read is an operand
	for p.at == first || !p.endsTerm(where) {
		p.limits.Poll()
		switch taken, ok := p.parseOperator(floor, &complete); {
		case !ok:
			return false
		case taken:
			continue
		case complete:
			return p.reject(operatorExpected, p.at)
		case !p.parseOperand():
			return false
		}
		complete = true
	}
	if !complete {
		if done, ok := p.demote(floor, MaxPriority); !ok {
			return false
		} else if !done {
			return p.reject(operatorBalance, p.at)
		}
	}
	p.depth--
	return p.reduce(floor, MaxPriority)
}

func (p *parser) endsTerm(where context) bool {
	t := &p.tokens[p.at]
	switch {
	case t.isLast(), t.closes():
		return true
	case t.is(','):
		return where != inBrackets
	}
	return t.is('|') && where == inList
}

// parseOperator takes the next token if it acts as an operator here.
func (p *parser) parseOperator(floor int, complete *bool) (taken, ok bool) {
	t := &p.tokens[p.at]
	switch {
	case t.is(','), t.is('|'):
	case t.kind == quotedToken && *complete && p.isQuotedOperator(t):
	case t.kind != nameToken, !*complete && p.startsOperand():
		return false, true
	}
	definitions := p.dialect.operators[t.name]
	if op, ok := definitions.get(t.name, Prefix); ok && !*complete {
		p.wait(op)
		return true, true
	}
	op, found := definitions.get(t.name, Infix)
	if !found {
		op, found = definitions.get(t.name, Postfix)
		if !found {
			return false, true
		}
	}
	if !*complete {
		if done, ok := p.demote(floor, op.Left()); !done {
			return false, ok
		}
	}
	if !p.reduce(floor, op.Left()) {
		return false, false
	}
	if op.Name == Dot {
		if !p.takesDot() {
			return false, p.reject(misplacedDot, p.at)
		}
		p.hasDots = true
	}
	p.wait(op)
	*complete = op.Specifier.Fixity() == Postfix
	return true, true
}

// isQuotedOperator reports whether t, the next token, may be an operator although it is in quotes.
func (p *parser) isQuotedOperator(t *token) bool {
	return t.name == term.Comma || t.name == term.Bar || p.atFunctor()
}

// startsOperand reports whether the name that comes next starts an operand, even if it is an operator.
func (p *parser) startsOperand() bool {
	if p.atFunctor() || p.atNegativeNumber() || p.atDotKey() {
		return true
	}
	return p.atTag() && p.looksLikeDict(p.at+1)
}

func (p *parser) wait(op Operator) {
	p.waiting = append(p.waiting, waitingOperator{op, p.at})
	p.at++
}

// demote completes the last operator, which turns out to have no right operand:
// a prefix operator whose priority is within limit is a plain atom after all,
// and an infix one may be postfix.
func (p *parser) demote(floor, limit int) (done, ok bool) {
	if len(p.waiting) == floor {
		return false, true
	}
	top := p.waiting[len(p.waiting)-1]
	if top.Specifier.Fixity() == Prefix {
		if top.Priority > limit {
			return false, true
		}
		p.waiting = p.waiting[:len(p.waiting)-1]
		p.push(top.Name, p.tokens[top.token].start)
		return true, true
	}
	op, found := p.dialect.Operator(top.Name, Postfix)
	if !found {
		return false, true
	}
	p.waiting = p.waiting[:len(p.waiting)-1]
	ok = p.apply(waitingOperator{op, top.token})
	return ok, ok
}

// reduce applies the waiting operators whose priority is at most limit.
func (p *parser) reduce(floor, limit int) bool {
	for len(p.waiting) > floor {
		top := p.waiting[len(p.waiting)-1]
		if top.Priority > limit {
			break
		}
		p.waiting = p.waiting[:len(p.waiting)-1]
		if !p.apply(top) {
			return false
		}
	}
	return true
}

func (p *parser) apply(op waitingOperator) bool {
	fixity, arity := op.Specifier.Fixity(), 1
	if fixity == Infix {
		arity = 2
	}
	left, right := &p.operands[len(p.operands)-arity], &p.operands[len(p.operands)-1]
	start := p.tokens[op.token].start
	if fixity != Prefix {
		start = left.layout.Pos
		if left.priority > op.Left() {
			return p.reject(operatorClash, op.token)
		}
	}
	if fixity != Postfix && right.priority > op.Right() {
		return p.reject(operatorClash, right.token)
	}
	p.build(op.Name, arity, start)
	result := &p.operands[len(p.operands)-1]
	result.priority, result.token = op.Priority, op.token
	return result.depth <= term.MaxDepth || p.reject(termTooDeep, op.token)
}

func (p *parser) push(t term.Term, start Pos) *Layout {
	if len(p.layouts) == 0 {
		p.layouts = make([]Layout, min(len(p.tokens)/2+1, 256))
	}
	layout := &p.layouts[0]
	layout.Pos, p.layouts = start, p.layouts[1:]
	p.operands = append(p.operands, operand{term: t, layout: layout})
	return layout
}

func (p *parser) pop() operand {
	top := p.operands[len(p.operands)-1]
	p.operands = p.operands[:len(p.operands)-1]
	return top
}

// build replaces the last operands with the compound that has them as arguments.
func (p *parser) build(name term.Atom, arity int, start Pos) {
	if len(p.links) < arity {
		p.links = make([]*Layout, max(arity, min(len(p.tokens)/2, 256)))
	}
	s, layouts := term.Blank(name, arity), p.links[:arity:arity]
	p.links = p.links[arity:]
	depth := 0
	for i := arity - 1; i >= 0; i-- {
		arg := p.pop()
		if i < arity-1 {
			arg.depth++
		}
		depth = max(depth, arg.depth)
		s.Args[i], layouts[i] = arg.term, arg.layout
	}
	p.push(s, start).Args = layouts
	p.operands[len(p.operands)-1].depth = depth
}
