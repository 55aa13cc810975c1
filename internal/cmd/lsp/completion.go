package lsp

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	protocol "github.com/tliron/glsp/protocol_3_16"

	"chessprolog/internal/engine/machine"
	"chessprolog/internal/engine/syntax"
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

// predicates offers those that can be called at the cursor. The user's own come first.
func (s *server) predicates(c completion) (items []protocol.CompletionItem) {
	scope := c.program.scopeAt(c.file, c.at)
	names := map[signature]bool{}
	for key := range s.manual() {
		names[key] = true
	}
	for _, module := range append(c.program.Machine().Modules(), scope) {
		for _, proc := range module.Known() {
			names[signature{proc.Name, proc.Arity}] = true
		}
	}
	for key := range names {
		name := key.name.String()
		if !strings.HasPrefix(name, c.typed) || strings.HasPrefix(name, "$") {
			continue
		}
		proc := scope.Lookup(key.name, key.arity).Target()
		if !proc.Defined() || c.isTyping(proc) {
			continue
		}
		if found, ok := s.pageOf(c.program, proc); ok {
			found.Name = key.name // an import may have renamed it
			isOperator := scope.Syntax().IsOperator(key.name)
			items = append(items, s.itemFor(c, found, proc, c.bare || isOperator))
		}
	}
	slices.SortFunc(items, func(a, b protocol.CompletionItem) int { return cmp.Compare(*a.SortText, *b.SortText) })
	return items
}

// isTyping reports whether proc exists only because the half-typed word reads as the head of a clause.
func (c completion) isTyping(proc *machine.Proc) bool {
	heads := c.program.definitions(proc)
	return c.typed != "" && len(heads) == 1 && heads[0].word == c.file.wordFrom(c.at).plus(-1)
}

func (s *server) itemFor(c completion, p page, proc *machine.Proc, bare bool) protocol.CompletionItem {
	name, rank := syntax.QuoteAtom(p.Name.String()), 1
	if proc.IsUsers() {
		rank = 0
	}
	item := protocol.CompletionItem{
		Label:         p.Predicate.String(),
		Kind:          new(protocol.CompletionItemKindFunction),
		Detail:        &p.Modes[0],
		Documentation: s.render(p.describe(proc)),
		FilterText:    new(p.Name.String()),
		SortText:      new(fmt.Sprintf("%d %s %03d", rank, p.Name, p.Arity)),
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
