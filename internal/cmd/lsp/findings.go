package lsp

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"strings"

	"github.com/sourcegraph/jsonrpc2"
	protocol "github.com/tliron/glsp/protocol_3_16"

	"chessprolog/internal/explain/lint"
)

// publish sends the findings that have changed. It holds no lock while it writes, since the editor may be writing too.
func (s *server) publish(editor *jsonrpc2.Conn) {
	reports, err := s.changedReports()
	if err != nil {
		fmt.Fprintln(os.Stderr, "error:", err)
	}
	for _, report := range reports {
		// It fails only if the editor has left.
		_ = editor.Notify(context.Background(), "textDocument/publishDiagnostics", report)
	}
}

func (s *server) changedReports() (changed []protocol.PublishDiagnosticsParams, err error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	defer survive(&err)
	published := map[string]string{}
	for f, p := range s.judged() {
		report := protocol.PublishDiagnosticsParams{URI: f.uri, Diagnostics: p.diagnostics(f)}
		version, isOpen := s.versions[f.key]
		if isOpen {
			report.Version = new(protocol.UInteger(version))
		} else if len(report.Diagnostics) == 0 {
			continue
		}
		sent, _ := json.Marshal(report) // every field can be encoded
		published[f.uri] = string(sent)
		if s.published[f.uri] != string(sent) {
			changed = append(changed, report)
		}
	}
	var cleared []protocol.PublishDiagnosticsParams
	for uri := range s.published {
		if published[uri] == "" {
			cleared = append(cleared, protocol.PublishDiagnosticsParams{URI: uri, Diagnostics: []protocol.Diagnostic{}})
		}
	}
	s.published = published
	return append(cleared, changed...), nil // a file that has just been opened may have a new spelling of its URI
}

// judged returns each open file and the other files of its program, with the program that judges it.
func (s *server) judged() map[*file]*program {
	judges := map[*file]*program{}
	open := s.openFiles()
	for _, f := range open {
		judges[f] = s.home(f)
	}
	for _, f := range open {
		for _, other := range judges[f].files {
			if judges[other] == nil {
				judges[other] = judges[f]
			}
		}
	}
	return judges
}

func (p *program) findings(f *file) (found []lint.Finding) {
	for _, finding := range p.Findings {
		if p.files[finding.File] == f {
			found = append(found, finding)
		}
	}
	return found
}

func (p *program) diagnostics(f *file) []protocol.Diagnostic {
	all := []protocol.Diagnostic{}
	if p.failure != nil {
		all = append(all, protocol.Diagnostic{
			Severity: new(protocol.DiagnosticSeverityError),
			Source:   new("chessprolog"),
			Message:  "this program could not be checked: " + p.failure.Error(),
		})
	}
	for _, finding := range p.findings(f) {
		all = append(all, diagnosticOf(f, finding))
	}
	return all
}

func diagnosticOf(f *file, finding lint.Finding) protocol.Diagnostic {
	d := protocol.Diagnostic{
		Range:    f.rangeOf(finding.Pos, finding.End),
		Severity: new(protocol.DiagnosticSeverityError),
		Code:     &protocol.IntegerOrString{Value: finding.Cause},
		Source:   new("chessprolog"),
		Message:  finding.Text,
	}
	if finding.Warning {
		d.Severity = new(protocol.DiagnosticSeverityWarning)
	}
	if finding.Hint != "" {
		d.Message += "\nhint: " + finding.Hint
	}
	return d
}

// selection has the fields of a request for code actions that the server reads.
type selection struct {
	TextDocument protocol.TextDocumentIdentifier
	Range        protocol.Range
}

// quickFixes offers the cures of the findings on the selected lines.
func (s *server) quickFixes(params selection) ([]protocol.CodeAction, error) {
	c, err := s.cursor(protocol.TextDocumentPositionParams{TextDocument: params.TextDocument})
	if err != nil {
		return nil, err
	}
	actions := []protocol.CodeAction{}
	for _, finding := range c.program.findings(c.file) {
		fix, diagnostic := finding.Fix, diagnosticOf(c.file, finding)
		isSelected := diagnostic.Range.Start.Line <= params.Range.End.Line &&
			params.Range.Start.Line <= diagnostic.Range.End.Line
		if fix == nil || !isSelected {
			continue
		}
		edit := protocol.TextEdit{Range: c.file.rangeOf(fix.From, fix.To), NewText: fix.Text}
		if c.file.hasCRLF {
			edit.NewText = strings.ReplaceAll(fix.Text, "\n", "\r\n")
		}
		actions = append(actions, protocol.CodeAction{
			Title:       fix.Title,
			Kind:        new(protocol.CodeActionKindQuickFix),
			Diagnostics: []protocol.Diagnostic{diagnostic},
			Edit:        &protocol.WorkspaceEdit{Changes: map[string][]protocol.TextEdit{c.file.uri: {edit}}},
		})
	}
	return actions, nil
}
