package lsp

import (
	"strings"
	"unicode"

	protocol "github.com/tliron/glsp/protocol_3_16"

	"chessprolog/internal/engine/machine"
)

func (s *server) hover(params protocol.TextDocumentPositionParams) (*protocol.Hover, error) {
	c, err := s.cursor(params)
	if err != nil {
		return nil, err
	}
	w, ok := c.file.nameAt(c.at)
	if !ok {
		return nil, nil
	}
	m, ok := c.program.meaning(w)
	if !ok {
		return nil, nil
	}
	found, ok := s.pageOf(c.program, m.Proc)
	if !ok {
		return nil, nil
	}
	content := s.render(part{strings.Join(found.Modes, "\n"), true}, found.describe(m.Proc), found.example())
	return &protocol.Hover{Contents: content, Range: new(w.extent())}, nil
}

// part is a paragraph, or a block of Prolog.
type part struct {
	text   string
	isCode bool
}

func (p page) describe(proc *machine.Proc) part {
	switch {
	case proc.IsUsers() && p.Section != "":
		text := p.Doc + "\n\n" + p.Predicate.String() + " is defined at " + p.Section + "."
		return part{text: strings.TrimSpace(text)}
	case !proc.Defined():
		return part{text: p.Doc + "\n\nIt needs :- use_module(library(" + p.Module + "))."}
	}
	return part{text: p.Doc}
}

func (p page) example() part {
	if p.Example == "" {
		return part{}
	}
	return part{strings.TrimRight("?- "+p.Example+".\n"+p.Output, "\n"), true}
}

// render lays the parts out as the editor wants. Whatever a comment holds stays text.
func (s *server) render(parts ...part) protocol.MarkupContent {
	kind := protocol.MarkupKindPlainText
	if s.hasMarkdown {
		kind = protocol.MarkupKindMarkdown
	}
	var texts []string
	for _, p := range parts {
		switch {
		case p.text == "":
		case !s.hasMarkdown:
			texts = append(texts, p.text)
		case p.isCode:
			texts = append(texts, fenced(p.text))
		default:
			texts = append(texts, escapeMarkdown(p.text))
		}
	}
	return protocol.MarkupContent{Kind: kind, Value: strings.Join(texts, "\n\n")}
}

func fenced(code string) string {
	fence := "```"
	for strings.Contains(code, fence) {
		fence += "`"
	}
	return fence + "prolog\n" + code + "\n" + fence
}

func escapeMarkdown(text string) string {
	var out strings.Builder
	last := '\n'
	for _, r := range text {
		inWord := unicode.IsLetter(last) || unicode.IsDigit(last)
		marksLine := last == '\n' && strings.ContainsRune("#>=-+", r)
		startsEmphasis := r == '_' && !inWord
		if strings.ContainsRune("\\`*[<&|~", r) || startsEmphasis || marksLine {
			out.WriteByte('\\')
		}
		out.WriteRune(r)
		last = r
	}
	return out.String()
}
