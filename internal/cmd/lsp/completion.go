package lsp

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	protocol "github.com/tliron/glsp/protocol_3_16"

	"chessprolog/internal/engine/machine"
	"chessprolog/internal/engine/syntax"
	"chessprolog/internal/engine/term"
)

// completion is a request to finish a name.
type completion struct {
	cursor
	typed    string         // what stands before the cursor
	replaces protocol.Range // that text
	// bare says that no arguments are wanted, since they are there already.
	bare bool
}

func (s *server) complete(params protocol.TextDocumentPositionParams) (protocol.CompletionList, error) {
	// The list has only the names that start with what is typed, so the editor must ask again at each key.
	list := protocol.CompletionList{IsIncomplete: true, Items: []protocol.CompletionItem{}}
	at, err := s.cursor(params)
	if err != nil {
		return list, err
	}
	c, ok := newCompletion(at)
	switch {
	case !ok:
	case syntax.IsVariableName(c.typed):
		list.Items = append(list.Items, c.variables()...)
	default:
		list.Items = append(list.Items, s.predicates(c)...)
	}
	return list, nil
}

// newCompletion reports false if the cursor is in a comment, in quotes or in a number.
func newCompletion(at cursor) (c completion, ok bool) {
	c = completion{cursor: at, replaces: at.file.rangeOf(at.at, at.at)}
	all := c.file.tokensAndComments()
	i := search(all, c.at) - 1
	if i < 0 || compare(all[i].End, c.at) < 0 {
		return c, true
	}
	t := all[i]
	if t.Kind == syntax.PunctuationToken {
		return c, true
	}
	isName := t.Kind == syntax.AtomToken || t.Kind == syntax.VariableToken
	if !isName || t.Start.Line != c.at.Line {
		return c, false
	}
	c.typed = string([]rune(c.file.line(c.at.Line))[t.Start.Column-1 : c.at.Column-1])
	c.replaces = c.file.rangeOf(t.Start, c.at)
	c.bare = c.file.wordFrom(t.Start).hasArguments()
	return c, syntax.IsAlphanumeric([]rune(c.typed)[0])
}

func (c completion) variables() (items []protocol.CompletionItem) {
	typing := c.file.wordFrom(c.at).plus(-1)
	offered := map[string]bool{"_": true}
	for w, stop := typing.clause(); w != stop; w.index++ {
		t := w.token()
		isOther := t.Kind == syntax.VariableToken && w != typing && !offered[t.Text]
		if isOther && strings.HasPrefix(t.Text, c.typed) {
			offered[t.Text] = true
			items = append(items, protocol.CompletionItem{
				Label:    t.Text,
				Kind:     new(protocol.CompletionItemKindVariable),
				TextEdit: protocol.TextEdit{Range: c.replaces, NewText: t.Text},
			})
		}
	}
	return items
}

// mostItems keeps the answer quick when little has been typed.
const mostItems = 200

func (s *server) predicates(c completion) (items []protocol.CompletionItem) {
	scope := c.program.scopeAt(c.file, c.at)
	for _, name := range s.candidates(c, scope) {
		found, ok := s.pageOf(c.program, name.Target())
		if !ok || c.isTyping(name.Target()) {
			continue
		}
		found.Name = name.Name // an import may have renamed it
		item := s.itemFor(c, found, name.Target(), c.bare || scope.Syntax().IsOperator(name.Name))
		item.SortText = new(fmt.Sprintf("%03d", len(items)))
		items = append(items, item)
		if len(items) == mostItems {
			break
		}
	}
	return items
}

// candidates lists the scope's names that start with what is typed. Those for the user's own predicates come first.
func (s *server) candidates(c completion, scope *machine.Scope) []*machine.Proc {
	known := slices.Collect(maps.Keys(s.manual()))
	for _, module := range append(c.program.Machine().Modules(), scope) {
		for _, proc := range module.Known() {
			known = append(known, signature{proc.Name, proc.Arity})
		}
	}
	var own, library []*machine.Proc
	for _, key := range known {
		if !strings.HasPrefix(key.name.String(), c.typed) {
			continue
		}
		switch name := scope.Lookup(key.name, key.arity); {
		case name.Target().IsUsers():
			own = append(own, name)
		case name.Defined() && syntax.StartsName([]rune(key.name.String())[0]):
			library = append(library, name)
		}
	}
	byName := func(a, b *machine.Proc) int { return cmp.Or(term.Compare(a.Name, b.Name), a.Arity-b.Arity) }
	slices.SortFunc(own, byName)
	slices.SortFunc(library, byName)
	return slices.Compact(append(own, library...))
}

// isTyping reports whether proc exists only because the half-typed word reads as the head of a clause.
func (c completion) isTyping(proc *machine.Proc) bool {
	heads := c.program.definitions(proc)
	return c.typed != "" && len(heads) == 1 && heads[0].word == c.file.wordFrom(c.at).plus(-1)
}

func (s *server) itemFor(c completion, p page, proc *machine.Proc, bare bool) protocol.CompletionItem {
	name := syntax.QuoteAtom(p.Name.String())
	item := protocol.CompletionItem{
		Label:         p.Predicate.String(),
		Kind:          new(protocol.CompletionItemKindFunction),
		Detail:        &p.Modes[0],
		Documentation: s.render(p.describe(proc)),
		FilterText:    new(p.Name.String()),
	}
	parameters := p.parameters()
	if !bare && len(parameters) > 0 {
		if s.hasSnippets {
			item.InsertTextFormat = new(protocol.InsertTextFormatSnippet)
			name = strings.NewReplacer(`\`, `\\`, `$`, `\$`).Replace(name)
			for i, parameter := range parameters {
				parameters[i] = fmt.Sprintf("${%d:%s}", i+1, parameter)
			}
		}
		name += "(" + strings.Join(parameters, ", ") + ")"
	}
	item.TextEdit = protocol.TextEdit{Range: c.replaces, NewText: name}
	return item
}
