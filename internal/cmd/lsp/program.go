package lsp

import (
	"context"
	"slices"
	"time"

	protocol "github.com/tliron/glsp/protocol_3_16"

	"chessprolog/internal/engine/machine"
	"chessprolog/internal/engine/syntax"
	"chessprolog/internal/engine/term"
	"chessprolog/internal/explain/lint"
	"chessprolog/internal/host"
	"chessprolog/internal/lib/loader"
)

// patience bounds the work on one program, since the editor's other requests wait for it.
const patience = 10 * time.Second

// program is some files that are loaded together, as they were when they were examined.
type program struct {
	*host.Examination
	roots   []string         // the paths to load, in order
	sources map[string]*file // each path that the loader has tried, with what was there, or nil
	files   map[string]*file // those that it has read, by its name for them
	failure error            // why the examination is unfinished

	sentences map[*file][]*loader.Sentence
	index     *index // made on first use
}

// index is a lint.Index whose uses are tied to their words.
type index struct {
	*lint.Index
	mentions []mention
	byWord   map[word]mention
	byProc   map[*machine.Proc][]mention
	unplaced []lint.Use // their names are not where a name is expected, as with a postfix operator
}

// mention is a word that names a predicate.
type mention struct {
	word
	lint.Use
}

func (w *workspace) examine(roots ...string) *program {
	p := &program{
		roots:     roots,
		sources:   map[string]*file{},
		files:     map[string]*file{},
		sentences: map[*file][]*loader.Sentence{},
	}
	overlay := func(path string) (string, bool) {
		f, asked := p.sources[path]
		if !asked {
			f = w.file(path)
			p.sources[path] = f
		}
		if f == nil {
			return "", false
		}
		return f.text, true
	}
	ctx, cancel := context.WithTimeout(context.Background(), patience)
	defer cancel()
	p.Examination, p.failure = w.interpreter.Examine(ctx, overlay, roots...)
	for _, t := range p.Texts {
		p.files[t.Name] = p.sources[t.Path]
		if p.files[t.Name] == nil {
			p.files[t.Name] = newFile(t.Path, addressOf(t.Path), t.Source)
		}
	}
	for i, s := range p.Sentences {
		f := p.files[s.File]
		p.sentences[f] = append(p.sentences[f], &p.Sentences[i])
	}
	for _, inFile := range p.sentences { // a file that is included twice is read twice
		slices.SortStableFunc(inFile, func(a, b *loader.Sentence) int { return compare(a.Layout.Pos, b.Layout.Pos) })
	}
	return p
}

func (p *program) isCurrent(w *workspace) bool {
	for path, f := range p.sources {
		if w.file(path) != f {
			return false
		}
	}
	return true
}

func (p *program) has(f *file) bool {
	for _, own := range p.files {
		if own.key == f.key {
			return true
		}
	}
	return false
}

// names returns the index. It is empty if the program could not be examined.
func (p *program) names() *index {
	if p.index != nil {
		return p.index
	}
	p.index = &index{Index: new(lint.Index), byWord: map[word]mention{}, byProc: map[*machine.Proc][]mention{}}
	if p.failure != nil {
		return p.index
	}
	ctx, cancel := context.WithTimeout(context.Background(), patience)
	defer cancel()
	found, err := p.Index(ctx)
	if err != nil {
		p.failure = err
		return p.index
	}
	p.index.Index = found
	for _, use := range found.Uses {
		p.index.add(mention{nameOf(p.files[use.File], use.Layout), use})
	}
	return p.index
}

func (x *index) add(m mention) {
	if !m.is(syntax.AtomToken, m.Name.String()) {
		x.unplaced = append(x.unplaced, m.Use)
		return
	}
	x.mentions = append(x.mentions, m)
	x.byWord[m.word] = m
	x.byProc[m.Proc] = append(x.byProc[m.Proc], m)
}

// nameOf returns the name of the term with that layout: its first word, or the operator between its arguments.
func nameOf(f *file, layout *syntax.Layout) word {
	isInfix := len(layout.Args) == 2 && layout.Args[0].Pos == layout.Pos
	if !isInfix {
		return f.wordFrom(layout.Pos)
	}
	name := f.wordFrom(layout.Args[1].Pos).plus(-1)
	for name.is(syntax.PunctuationToken, "(") {
		name.index--
	}
	return name
}

// sentenceUpTo returns the last sentence of f that starts at or before a place, or nil.
func (p *program) sentenceUpTo(f *file, at syntax.Pos) *loader.Sentence {
	all := p.sentences[f]
	i, exact := slices.BinarySearchFunc(all, at, func(s *loader.Sentence, at syntax.Pos) int {
		return compare(s.Layout.Pos, at)
	})
	switch {
	case exact:
		return all[i]
	case i > 0:
		return all[i-1]
	}
	return nil
}

// sentenceOf returns the sentence that has w, or nil if that could not be read.
func (p *program) sentenceOf(w word) *loader.Sentence {
	first, stop := w.clause()
	s := p.sentenceUpTo(w.file, stop.token().Start)
	if s == nil || compare(s.Layout.Pos, first.token().Start) < 0 {
		return nil
	}
	return s
}

// scopeAt returns the module or the unit of tests that is open at a place. The clause there may be half typed.
func (p *program) scopeAt(f *file, at syntax.Pos) *machine.Scope {
	s := p.sentenceUpTo(f, at)
	if s == nil {
		return p.Machine().User
	}
	name, args, _ := term.Callable(s.Term)
	if !s.Directive || name.String() != "module" || len(args) != 2 {
		return s.Scope
	}
	scope, _ := s.Scope.Strip(term.Pair(term.Colon, args[0], term.True))
	return scope
}

// cursor is where a request points.
type cursor struct {
	file    *file
	at      syntax.Pos
	program *program
}

func (w *workspace) cursor(params protocol.TextDocumentPositionParams) (cursor, error) {
	f := w.file(pathOf(params.TextDocument.URI))
	if f == nil {
		return cursor{}, refusal("%s is not open, and cannot be read", params.TextDocument.URI)
	}
	return cursor{f, f.pos(params.Position), w.home(f)}, nil
}

// meaning returns the predicate that w names. In a clause that cannot be read, it goes by the name alone.
func (p *program) meaning(w word) (m mention, ok bool) {
	m, ok = p.names().byWord[w]
	t := w.token()
	if ok || t.Kind != syntax.AtomToken {
		return m, ok
	}
	name := term.NewAtom(t.Text)
	isControl := machine.IsControl(name, 1) || machine.IsControl(name, 2) || name == term.Cut || t.Text == "not"
	if !isControl && p.sentenceOf(w) != nil {
		return m, false
	}
	const mostArguments = 16
	scope, written := p.scopeAt(w.file, t.Start), w.countArguments()
	for more := range mostArguments { // those that are still to be typed
		arity := min((written+more)%mostArguments, machine.MaxArity)
		if proc := scope.Lookup(name, arity).Target(); proc.Defined() {
			m.word, m.Proc, m.Name, m.Arity = w, proc, name, arity
			return m, true
		}
	}
	return m, false
}

// countArguments counts what stands between the brackets after w, or up to the end of the clause.
func (w word) countArguments() int {
	if !w.hasArguments() {
		return 0
	}
	count, depth := 1, 1
	for next := w.plus(2); depth > 0 && !next.isStop(); next.index++ {
		if next.token().Kind != syntax.PunctuationToken {
			continue
		}
		switch next.token().Text {
		case "(", "[", "{":
			depth++
		case ")", "]", "}":
			depth--
		case ",":
			if depth == 1 {
				count++
			}
		}
	}
	return count
}

// definitions lists the heads of the clauses of proc, or else its declarations.
func (p *program) definitions(proc *machine.Proc) []mention {
	all := p.names().byProc[proc]
	heads := slices.DeleteFunc(slices.Clone(all), func(m mention) bool { return m.Role != lint.Defined })
	if len(heads) > 0 || (proc.Defined() && !proc.IsUsers()) {
		return heads
	}
	return slices.DeleteFunc(slices.Clone(all), func(m mention) bool { return m.Role != lint.Declared })
}
