package lsp

import (
	"cmp"
	"path/filepath"
	"strings"

	protocol "github.com/tliron/glsp/protocol_3_16"

	"chessprolog/internal/engine/machine"
	"chessprolog/internal/engine/syntax"
	"chessprolog/internal/engine/term"
	"chessprolog/internal/lib/loader"
	"chessprolog/internal/message"
)

// outline lists each run of clauses for one predicate, and each unit with its tests and helpers inside it.
func (s *server) outline(params protocol.DocumentSymbolParams) ([]protocol.DocumentSymbol, error) {
	c, err := s.cursor(protocol.TextDocumentPositionParams{TextDocument: params.TextDocument})
	if err != nil {
		return nil, err
	}
	symbols := []protocol.DocumentSymbol{}
	var unit *machine.Scope // that the last symbol stands for
	for _, run := range c.program.runs(c.file) {
		if run.scope.IsModule() {
			symbols, unit = append(symbols, run.DocumentSymbol), nil
			continue
		}
		if run.scope != unit {
			unit = run.scope
			symbols = append(symbols, protocol.DocumentSymbol{
				Name: visible(unit.String()), Detail: new("tests"), Kind: protocol.SymbolKindNamespace,
				Range: run.Range, SelectionRange: run.SelectionRange,
			})
		}
		last := &symbols[len(symbols)-1]
		last.Children, last.Range.End = append(last.Children, run.DocumentSymbol), run.Range.End
	}
	return symbols, nil
}

// run is a test, or clauses of one predicate that stand together.
type run struct {
	protocol.DocumentSymbol
	scope *machine.Scope
	proc  *machine.Proc // nil for a test
}

func (p *program) runs(f *file) (runs []run) {
	for _, s := range p.sentences[f] {
		if s.Directive {
			continue
		}
		name := f.wordFrom(s.Layout.Pos)
		first, stop := name.clause()
		extent := f.rangeOf(first.token().Start, cmp.Or(stop.token().End, name.token().End))
		if last := len(runs) - 1; last >= 0 && !s.Test && runs[last].proc == s.Proc {
			runs[last].Range.End = extent.End
			continue
		}
		symbol := protocol.DocumentSymbol{
			Kind: protocol.SymbolKindFunction, Range: extent, SelectionRange: name.extent(),
		}
		if s.Test {
			symbol.Name, symbol.Kind = visible(testName(s)), protocol.SymbolKindEvent
		} else {
			symbol.Name = message.Predicate{Name: s.Proc.Name, Arity: s.Proc.Arity, Grammar: s.Lists != nil}.String()
		}
		runs = append(runs, run{symbol, s.Scope, s.Proc})
	}
	return runs
}

// visible puts a blank name in quotes, since editors refuse it.
func visible(name string) string {
	if strings.TrimSpace(name) == "" {
		return syntax.QuoteAtom(name)
	}
	return name
}

func testName(s *loader.Sentence) string {
	_, head, _ := s.Scope.Split(s.Term)
	_, args, _ := term.Callable(head)
	return s.Scope.Syntax().Format(args[0], syntax.Plain)
}

// testFile is one answer to the request chessprolog/tests.
type testFile struct {
	URI string `json:"uri"`
	// Load has the files to give to `chessprolog test`.
	Load  []string `json:"load"`
	Tests []test   `json:"tests"`
}

type test struct {
	Unit  string         `json:"unit"`
	Name  string         `json:"name"`
	Range protocol.Range `json:"range"`
}

// tests lists the plunit tests in the workspace.
func (s *server) tests() []testFile {
	s.forgetListing()
	files := []testFile{}
	for _, f := range s.files() {
		if !f.hasTests() {
			continue
		}
		p, found := s.programFrom(f), testFile{URI: f.uri}
		for _, path := range p.roots {
			found.Load = append(found.Load, filepath.FromSlash(path))
		}
		for _, run := range p.runs(f) {
			if run.proc == nil {
				found.Tests = append(found.Tests, test{run.scope.String(), run.Name, run.Range})
			}
		}
		if len(found.Tests) > 0 {
			files = append(files, found)
		}
	}
	return files
}
