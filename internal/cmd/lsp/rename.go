package lsp

import (
	"slices"
	"strings"

	protocol "github.com/tliron/glsp/protocol_3_16"

	"chessprolog/internal/engine/syntax"
	"chessprolog/internal/engine/term"
	"chessprolog/internal/message"
)

// A rename keeps what the program does, or is refused with the place that stands in its way.

func (s *server) prepareRename(params protocol.TextDocumentPositionParams) (protocol.Range, error) {
	_, w, err := s.renamed(params)
	if err != nil {
		return protocol.Range{}, err
	}
	return w.extent(), nil
}

// renamed returns the word at the cursor, if that is a variable or one of the user's predicates.
func (s *server) renamed(params protocol.TextDocumentPositionParams) (*program, word, error) {
	c, err := s.cursor(params)
	if err != nil {
		return nil, word{}, err
	}
	w, ok := c.file.nameAt(c.at)
	if !ok {
		return nil, w, refusal("Only a predicate or a variable can be renamed.")
	}
	m, isPredicate := c.program.names().byWord[w]
	switch {
	case c.program.sentenceOf(w) == nil:
		err = refusal("The clause at %s cannot be read. Mend it first.", w.place())
	case w.token().Kind == syntax.VariableToken:
	case !isPredicate:
		err = refusal("%s is data here. Only a predicate or a variable can be renamed.", w.token().Text)
	case !m.Proc.Defined():
		err = refusal("%s has no clause and no declaration in this program.", m.Predicate)
	case !m.Proc.IsUsers():
		err = refusal("%s belongs to the library.", m.Predicate)
	case m.Name != m.Proc.Name:
		err = refusal("%s is an import's name for %s.", m.Predicate, m.Proc.Name)
	}
	return c.program, w, err
}

func (s *server) rename(params protocol.RenameParams) (*protocol.WorkspaceEdit, error) {
	s.forgetListing()
	p, w, err := s.renamed(params.TextDocumentPositionParams)
	if err != nil {
		return nil, err
	}
	var words []word
	name := strings.TrimSpace(params.NewName)
	if w.token().Kind == syntax.VariableToken {
		words, err = renameVariable(w, name)
	} else {
		words, err = s.renamePredicate(p, p.names().byWord[w], name)
	}
	if err != nil {
		return nil, err
	}
	changes := map[string][]protocol.TextEdit{}
	for _, w := range words {
		changes[w.file.uri] = append(changes[w.file.uri], protocol.TextEdit{Range: w.extent(), NewText: w.spaced(name)})
	}
	return &protocol.WorkspaceEdit{Changes: changes}, nil
}

// spaced keeps the name that replaces w from running into a word that touches it, as in `dynamic'a b'/1`.
func (w word) spaced(name string) string {
	before, after := w.plus(-1).token(), w.plus(1).token()
	isWord := func(t syntax.Token) bool { return strings.ContainsFunc(t.Text, syntax.IsAlphanumeric) }
	if before.End == w.token().Start && isWord(before) {
		name = " " + name
	}
	if after.Start == w.token().End && isWord(after) {
		name += " "
	}
	return name
}

func renameVariable(w word, name string) ([]word, error) {
	places := w.sameVariable()
	switch {
	case !syntax.IsVariableName(name):
		return nil, refusal("%q is no name for a variable. Start it with a capital letter.", name)
	case name == "_" && len(places) > 1:
		return nil, refusal("Each _ is a variable of its own, and %s appears %d times.", w.token().Text, len(places))
	case name != "_" && name != w.token().Text && len(w.variables(name)) > 0:
		return nil, refusal("This clause has a variable %s already.", name)
	}
	return places, nil
}

func (s *server) renamePredicate(home *program, start mention, written string) (words []word, err error) {
	name, ok := readName(written)
	switch {
	case !ok:
		return nil, refusal(
			"%q is no name for a predicate. Start it with a small letter, or put it in quotes.", written)
	case name == start.Name:
		return nil, nil
	}
	all := s.spreadOf(home, start)
	if s.listing.partial {
		return nil, refusal("This workspace is too large to search. Open only the folder of the program.")
	}
	r := renaming{from: start.Predicate, to: start.Predicate}
	r.to.Name = name
	for _, m := range all.meanings {
		if err := r.check(m); err != nil {
			return nil, err
		}
	}
	for _, other := range all.others { // it may be loaded with this one from the command line
		if calls := other.undefined(r.from); len(calls) > 0 {
			return nil, refusal("%s uses %s, and loads no file that defines it. "+
				"If it means this one, load this file there with ensure_loaded/1.", calls[0].place(), r.from)
		}
	}
	for _, m := range all.mentions {
		if m.Name == start.Name { // an import's own name for it stays
			words = append(words, m.word)
		}
	}
	return words, nil
}

// readName reads a name that is a word or is in quotes. One made of symbols could run into its neighbours.
func readName(written string) (name term.Atom, ok bool) {
	sentence, err := syntax.NewDialect().Parse(written, new(term.Store))
	if err != nil || len(syntax.Tokens(written)) != 1 {
		return name, false
	}
	name, isAtom := sentence.Term.(term.Atom)
	first := []rune(written)[0]
	return name, isAtom && (first == '\'' || syntax.StartsName(first))
}

// renaming is a new name for a predicate.
type renaming struct{ from, to message.Predicate }

// check returns the reason why one program would not stay the same, or nil.
func (r renaming) check(m meaning) error {
	names := m.names()
	switch {
	case m.failure != nil:
		return refusal("%s could not be checked: %v", m.last(), m.failure)
	case names.Rewrites:
		return refusal("This program rewrites its own text with term_expansion/2 or goal_expansion/2.")
	case !m.proc.Defined():
		return r.checkUndefined(m)
	case !m.proc.IsUsers():
		return refusal("%s means the library's %s when %s is loaded.",
			names.byProc[m.proc][0].place(), r.from, m.last())
	}
	for _, either := range []message.Predicate{r.from, r.to} {
		if m.isHook(either) {
			return refusal("Prolog itself calls %s by that name.", either)
		}
	}
	for _, use := range names.unplaced {
		if use.Proc == m.proc {
			return refusal("The name of %s cannot be found at %s.", r.from, m.files[use.File].place(use.Layout.Pos))
		}
	}
	if err := r.checkFree(m); err != nil {
		return err
	}
	return r.checkData(m.program)
}

// checkUndefined is for a program that shares a file in which the predicate is called, and lacks its definition.
func (r renaming) checkUndefined(m meaning) error {
	return refusal("%s uses %s, which is not defined there when %s is loaded.",
		m.mentionsOf(m.proc)[0].place(), r.from, m.last())
}

// isHook reports whether the system would look for the predicate under that name.
func (m meaning) isHook(named message.Predicate) bool {
	named.Grammar = false
	switch named.String() {
	case "main/1":
		return len(m.names().byProc[m.Machine().LibraryProc(named.Name, 0)]) > 0
	case "test/1", "test/2":
		return !m.proc.Scope.IsModule()
	case "message/3":
		return m.proc.Scope.String() == "prolog"
	case "portray/1", "message_hook/3", "file_search_path/2", "library_directory/1", "attr_unify_hook/2",
		"attribute_goals/3", "term_expansion/2", "term_expansion/4", "goal_expansion/2", "goal_expansion/4":
		return true
	}
	return false
}

// checkFree makes sure that the new name has no meaning yet, and that neither name changes how a text is read.
func (r renaming) checkFree(m meaning) error {
	for _, s := range m.Sentences {
		taken := s.Scope.Lookup(r.to.Name, r.to.Arity).Target()
		switch {
		case s.Scope.Syntax().IsOperator(r.from.Name):
			return refusal("%s is an operator.", r.from.Name)
		case s.Scope.Syntax().IsOperator(r.to.Name):
			return refusal("%s is an operator.", r.to.Name)
		case taken.Defined() && !taken.IsUsers():
			return refusal("The library has %s already.", r.to)
		}
	}
	for _, other := range m.names().mentions {
		if other.Name == r.to.Name && other.Arity == r.to.Arity {
			return refusal("%s is in use already, at %s.", r.to, other.place())
		}
	}
	return nil
}

// checkData looks at each place where either name is not known to be a predicate's. Data stays as it is,
// which is right only if it can never be taken for the predicate.
func (r renaming) checkData(p *program) error {
	names, labels := p.names(), p.labels()
	mayCallData := names.Computes || !p.isWhollyRead()
	for _, t := range p.Texts {
		f := p.files[t.Name]
		for _, w := range slices.Concat(f.atoms(r.from.Name.String()), f.atoms(r.to.Name.String())) {
			_, isPredicate := names.byWord[w]
			next := w.plus(1)
			isIndicator := next.is(syntax.AtomToken, "/") || next.is(syntax.AtomToken, "//")
			switch {
			case isPredicate, labels[w]:
			case p.sentenceOf(w) == nil:
				return refusal("%s has %s in a clause that cannot be read. Mend it first.", w.place(), w.token().Text)
			case isIndicator || mayCallData:
				return refusal("%s has %s as data, and this program may use that as a predicate. "+
					"Only a run could tell, so rename it by hand.", w.place(), w.token().Text)
			}
		}
	}
	return nil
}

// isWhollyRead reports whether each full stop ends a sentence that the index has seen.
func (p *program) isWhollyRead() bool {
	for _, f := range p.files {
		for i, t := range f.tokens() {
			if t.Kind == syntax.StopToken && p.sentenceOf(word{f, i}) == nil {
				return false
			}
		}
	}
	return true
}
