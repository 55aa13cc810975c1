package syntax

import (
	"fmt"
	"io"
	"sync"

	"chessprolog/internal/engine/term"
)

// MaxNesting is how deeply brackets may nest in text. The length of a list does not count,
// and a chain of operators meets only term.MaxDepth.
const MaxNesting = min(100_000, term.MaxDepth)

// Sentence is a term as it was read.
type Sentence struct {
	Term   term.Term
	Names  []Name // the named variables, in order of first appearance
	Layout *Layout
	Start  Offset // of its first token
	// Placeholders counts each ? that stands for an argument of Parse.
	Placeholders int
	// HasDots says that it has functional notation, as in Dict.key.
	HasDots bool
	// Doubt, if set, is a likely mistake in text that is valid all the same. A loader can warn of it.
	Doubt *Error
}

// Offset is a Pos, with how much text lies between it and where reading began.
type Offset struct {
	Pos
	Chars, Bytes int
}

// Name is a variable with a name other than _.
type Name struct {
	Text  string
	Var   *term.Var
	Count int // how often it appears
	Pos   Pos // where it first does
}

// Layout says where a term starts, inside any brackets that only group it.
// Args is parallel to the term's arguments, and nil for a string. It is nil for a list too, except after [PlaceItems].
type Layout struct {
	Pos  Pos
	Args []*Layout
}

// Error is a fault in the text.
type Error struct {
	Pos        Pos
	Kind       string    // SWI-Prolog's name for it, such as operator_expected
	Message    string    // what is wrong
	Hint       string    // what to try; may be empty
	Incomplete bool      // the input ended inside the term
	Overran    bool      // a quote at Pos has swallowed the lines after it
	Missing    bool      // the text is valid in SWI-Prolog, and Message names the feature that it needs
	detail     term.Term // the argument of Kind, if it takes one
}

func (e *Error) Error() string {
	return fmt.Sprintf("%d:%d: %s%s", e.Pos.Line, e.Pos.Column, e.heading(), e.Explanation())
}

func (e *Error) heading() string {
	if e.Missing {
		return ""
	}
	return "syntax error: "
}

// Summary is the message as a report starts: it calls the fault a syntax error, unless a feature is missing.
func (e *Error) Summary() string { return e.heading() + e.Message }

// Explanation is the message with its hint.
func (e *Error) Explanation() string {
	if e.Hint == "" {
		return e.Message
	}
	return e.Message + ": " + e.Hint
}

// Exception returns the error as Prolog sees it.
func (e *Error) Exception() *term.Exception {
	exception := term.SyntaxError(e.Kind).Because(e.Explanation())
	if e.detail != nil {
		exception.Formal = term.Make("syntax_error", term.Make(e.Kind, e.detail))
	}
	return exception
}

// parsers keeps the buffers of one Read for the next.
var parsers = sync.Pool{New: func() any { return &parser{lexer: lexer{tokens: make([]token, 0, 128)}} }}

// Read reads the next term and its full stop, and leaves what follows unread.
// It returns io.EOF if only layout remains. After an *Error, src stands past
// the full stop of the bad clause.
func (d *Dialect) Read(src Source, store *term.Store) (*Sentence, error) {
	p := newParser(d, src, store)
	defer p.release()
	sentence, err := p.sentence(false)
	if err == nil {
		obeyEncoding(src, sentence.Term)
	}
	return sentence, err
}

// Parse reads text as exactly one term, whose full stop is optional.
// If there are arguments, each bare ? stands for the next of them.
func (d *Dialect) Parse(text string, store *term.Store, arguments ...term.Term) (*Sentence, error) {
	p := newParser(d, TextSource(text), store)
	p.arguments = arguments
	defer p.release()
	sentence, err := p.sentence(true)
	if err == io.EOF {
		return nil, &Error{Pos: p.pos, Kind: "end_of_file", Message: "there is nothing to read", Incomplete: true}
	}
	if fault, ok := err.(*Error); ok && fault.Kind == notText {
		fault.Hint = "set the terminal, or whatever wrote this text, to UTF-8" // there is no file to save
	}
	if err != nil {
		return nil, err
	}
	p.skipLayout()
	if p.fault != nil {
		return nil, p.fault
	}
	if p.peek(0) != eof {
		return nil, &Error{Pos: p.pos, Kind: "end_of_clause_expected",
			Message: "there is more text after the full stop", Hint: "join goals with a comma"}
	}
	return sentence, nil
}

// ReadLast is Read for which the end of the input can stand for the full stop, as in term_to_atom/2.
func (d *Dialect) ReadLast(src Source, store *term.Store) (*Sentence, error) {
	p := newParser(d, src, store)
	defer p.release()
	return p.sentence(true)
}

func newParser(d *Dialect, src Source, store *term.Store) *parser {
	p := parsers.Get().(*parser)
	p.dialect, p.store = d, store
	p.start(src)
	return p
}

// release returns p to the pool, unless a huge clause has bloated it.
func (p *parser) release() {
	if cap(p.tokens) <= 4096 && cap(p.text) <= 1<<16 {
		p.src, p.limits, p.dialect, p.store, p.arguments = nil, nil, nil, nil, nil
		parsers.Put(p)
	}
}

// scanClause fills tokens. It parses the start of a huge clause on trial,
// so as not to keep the rest of one that nests too deeply.
func (p *parser) scanClause() {
	p.startClause()
	for most := 2*term.MaxDepth + 1000; !p.scanTokens(most); most *= 4 {
		p.tokens = append(p.tokens, token{kind: endToken, start: p.pos, end: p.pos})
		_, ok := p.parseClause()
		p.tokens = p.tokens[:most]
		if !ok && (p.failure == nestingTooDeep || p.failure == termTooDeep) {
			p.skipClause()
			return
		}
	}
}

func (p *parser) sentence(stopOptional bool) (*Sentence, error) {
	p.scanClause()
	last := &p.tokens[len(p.tokens)-1]
	unfinished := last.kind == endToken && !stopOptional
	switch {
	case p.err != nil:
		return nil, p.err
	case p.fault != nil:
		p.fault.Incomplete = p.fault.Incomplete || unfinished
		return nil, p.explainLexical()
	case last.kind == endToken && len(p.tokens) == 1:
		return nil, io.EOF
	}
	whole, ok := p.parseClause()
	if ok && !unfinished {
		return &Sentence{
			Term: whole.term, Names: p.names, Layout: whole.layout, Start: p.first,
			Placeholders: p.placeholders, HasDots: p.hasDots, Doubt: p.doubt(),
		}, nil
	}
	var err *Error
	if ok {
		err = missingStop(&p.tokens[len(p.tokens)-2])
	} else {
		err = p.explain()
	}
	if unfinished {
		err.Kind = "end_of_file"
	}
	err.Incomplete = unfinished || (last.kind == endToken && p.culprit == len(p.tokens)-1)
	return nil, err
}
