package lsp

import (
	"cmp"
	"slices"
	"strings"

	protocol "github.com/tliron/glsp/protocol_3_16"

	"chessprolog/internal/engine/machine"
	"chessprolog/internal/engine/syntax"
	"chessprolog/internal/explain/lint"
	"chessprolog/internal/message"
)

// definition leads from a predicate to its first clause in each file, from a variable to its first place,
// and from the name of a file to that file.
func (s *server) definition(params protocol.TextDocumentPositionParams) ([]protocol.Location, error) {
	c, err := s.cursor(params)
	if err != nil {
		return nil, err
	}
	w, ok := c.file.nameAt(c.at)
	if !ok {
		return nil, nil
	}
	if w.token().Kind == syntax.VariableToken {
		return []protocol.Location{w.sameVariable()[0].location()}, nil
	}
	m, ok := c.program.meaning(w)
	if !ok {
		return c.program.filesNamed(w), nil
	}
	var found []protocol.Location
	inSameFile := func(a, b mention) bool { return a.file == b.file }
	for _, first := range slices.CompactFunc(c.program.definitions(m.Proc), inSameFile) {
		found = append(found, first.location())
	}
	return found, nil
}

// labels returns the words that name a file, a module or a test.
func (p *program) labels() map[word]bool {
	labels := map[word]bool{}
	for _, place := range p.names().Labels {
		labels[p.files[place.File].wordFrom(place.Pos)] = true
	}
	return labels
}

func (p *program) filesNamed(w word) (found []protocol.Location) {
	if !p.labels()[w] {
		return nil
	}
	for _, t := range p.Texts {
		if f := p.files[t.Name]; f != w.file && stem(f.path) == stem(w.token().Text) {
			found = append(found, protocol.Location{URI: f.uri})
		}
	}
	return found
}

func (s *server) references(params protocol.ReferenceParams) ([]protocol.Location, error) {
	s.forgetListing()
	c, err := s.cursor(params.TextDocumentPositionParams)
	if err != nil {
		return nil, err
	}
	w, ok := c.file.nameAt(c.at)
	if !ok {
		return nil, nil
	}
	found := []protocol.Location{}
	if w.token().Kind == syntax.VariableToken {
		for _, each := range w.sameVariable() {
			found = append(found, each.location())
		}
	} else if m, ok := c.program.meaning(w); ok {
		for _, each := range s.spreadOf(c.program, m).mentions {
			if params.Context.IncludeDeclaration || each.Role != lint.Defined {
				found = append(found, each.location())
			}
		}
	}
	return found, nil
}

// spread is a predicate as the whole workspace has it.
type spread struct {
	mentions []mention // in the order of the files, and each word once
	// meanings has each program that shares one of those words, with what it takes them to mean.
	meanings []meaning
	// others are the programs that have the name, and share no such word.
	others []*program
}

type meaning struct {
	*program
	proc *machine.Proc
}

// spreadOf follows a predicate from program to program. Two that share a file share the words in it,
// so whatever either takes one of those words to mean is part of the same predicate.
func (w *workspace) spreadOf(home *program, start mention) (s spread) {
	programs := w.programsWith(home, start.Proc.Name.String())
	found := map[word]bool{}
	join := func(p *program, proc *machine.Proc) {
		s.meanings = append(s.meanings, meaning{p, proc})
		for _, m := range p.mentionsOf(proc) {
			if !found[m.word] {
				found[m.word] = true
				s.mentions = append(s.mentions, m)
			}
		}
	}
	join(home, start.Proc)
	for next := 0; next < len(s.mentions); next++ {
		for _, p := range programs {
			m, isShared := p.names().byWord[s.mentions[next].word]
			if isShared && !slices.Contains(s.meanings, meaning{p, m.Proc}) {
				join(p, m.Proc)
			}
		}
	}
	s.others = slices.DeleteFunc(programs, func(p *program) bool {
		return slices.ContainsFunc(s.meanings, func(m meaning) bool { return m.program == p })
	})
	slices.SortFunc(s.mentions, func(a, b mention) int { return cmp.Or(byPath(a.file, b.file), a.index-b.index) })
	return s
}

// mentionsOf lists the words that mean proc. Each module has its own Proc for a name that is undefined.
func (p *program) mentionsOf(proc *machine.Proc) []mention {
	if proc.Defined() {
		return p.names().byProc[proc]
	}
	return p.undefined(message.Predicate{Name: proc.Name, Arity: proc.Arity})
}

func (p *program) undefined(named message.Predicate) (found []mention) {
	for _, m := range p.names().mentions {
		if m.Name == named.Name && m.Arity == named.Arity && !m.Proc.Defined() {
			found = append(found, m)
		}
	}
	return found
}

// programsWith lists home, and each other program that has a file with that name in it.
func (w *workspace) programsWith(home *program, name string) []*program {
	programs := []*program{home}
	seen := map[string]bool{home.last(): true}
	needsEscapes := strings.ContainsAny(name, "'\\")
	files := w.files()
	for _, f := range home.files { // they may lie outside the workspace
		files = append(files, f)
	}
	for _, f := range files {
		if (!needsEscapes && !strings.Contains(f.text, name)) || len(f.atoms(name)) == 0 {
			continue
		}
		for p := range w.programsOf(f) {
			if !seen[p.last()] {
				seen[p.last()] = true
				programs = append(programs, p)
			}
		}
	}
	return programs
}

// last returns the path of the file that p was made for.
func (p *program) last() string { return p.roots[len(p.roots)-1] }
