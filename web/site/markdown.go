package site

import (
	"fmt"
	"io"
	"io/fs"
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/yuin/goldmark/v2/ast"
	"github.com/yuin/goldmark/v2/extension"
	"github.com/yuin/goldmark/v2/parser"
	"github.com/yuin/goldmark/v2/renderer"
	"github.com/yuin/goldmark/v2/renderer/html"
	mdtext "github.com/yuin/goldmark/v2/text"

	"chessprolog/internal/lesson"
	"chessprolog/internal/text"
)

// page renders the parts of one README.md. No HTML of the page's own gets through, so the result is safe to insert.
type page struct {
	links  *linker
	lesson *lesson.Lesson // nil for the course's front page
	file   string
	source string

	parser      parser.Parser
	renderer    html.Renderer
	definitions []parser.LinkDefinition // of links by reference, which may stand in another part than their use
	anchors     map[string]bool
	warned      map[string]bool
}

func newPage(links *linker, l *lesson.Lesson, file string) *page {
	data, _ := fs.ReadFile(links.files, file) // a course needs no front page, and the others have just been read
	p := &page{
		links: links, lesson: l, file: file, source: text.Decode(data),
		anchors: map[string]bool{}, warned: map[string]bool{},
	}
	p.parser = parser.New(parser.WithExtensions(extension.NewTableParser(), extension.NewStrikethroughParser()))
	p.renderer = html.New(
		html.WithExtensions(extension.NewTableHTMLRenderer(), extension.NewStrikethroughHTMLRenderer()),
		html.WithNodeRenderer(ast.KindHTMLBlock, html.NodeRendererFunc(p.renderTags)),
		html.WithNodeRenderer(ast.KindRawHTML, html.NodeRendererFunc(p.renderTags)),
	)
	whole := parser.NewContext()
	p.parser.Parse([]byte(p.source), parser.WithContext(whole))
	for _, d := range whole.LinkDefinitions() { // copies, since these point into the whole source
		p.definitions = append(p.definitions, parser.NewLinkDefinition(d.Label(), d.Destination(), d.Title()))
	}
	links.pages[l] = p
	return p
}

// html renders a part of the page.
func (p *page) html(markdown string) string {
	source := []byte(markdown)
	known := parser.NewContext()
	for _, definition := range p.definitions {
		known.AddLinkDefinition(definition)
	}
	document := p.parser.Parse(source, parser.WithContext(known))
	for _, node := range nodesOf(document) {
		switch n := node.(type) {
		case *ast.Heading:
			anchor := p.addAnchor(textOf(n, source))
			n.SetAttribute("data-anchor", mdtext.NewMultiLineValueFromString(anchor, mdtext.IdentityDecoder))
		case *ast.Link:
			redirect(n, &n.Destination, p.links.link(p, n.Destination.Value(source)))
		case *ast.Image:
			redirect(n, &n.Destination, p.links.image(p, n.Destination.Value(source)))
		}
	}
	var out strings.Builder
	_ = p.renderer.Render(&out, source, document) // writing to memory cannot fail
	return out.String()
}

// nodesOf lists a node and all under it, so that the caller may move them.
func nodesOf(root ast.Node) []ast.Node {
	nodes := []ast.Node{root}
	for child := range root.Children() {
		nodes = append(nodes, nodesOf(child)...)
	}
	return nodes
}

func textOf(root ast.Node, source []byte) string {
	var all strings.Builder
	for _, node := range nodesOf(root) {
		switch n := node.(type) {
		case *ast.Text:
			all.WriteString(n.Value.Value(source))
		case *ast.CodeSpan:
			all.WriteString(n.Value.Value(source))
		}
	}
	return all.String()
}

// redirect gives a link or an image its address on the site. Without one, only its words are left.
func redirect(n ast.Node, destination *mdtext.SingleLineValue, address string) {
	if address != "" {
		*destination = mdtext.NewSingleLineValueFromString(address, mdtext.IdentityDecoder)
		return
	}
	parent := n.Parent()
	for n.HasChildren() {
		child := n.FirstChild()
		n.RemoveChild(child)
		parent.InsertBefore(n, child)
	}
	parent.RemoveChild(n)
}

// renderTags shows HTML as text, less its comments.
func (p *page) renderTags(
	w io.Writer, source []byte, node ast.Node, entering bool, _ renderer.Context,
) (ast.WalkStatus, error) {
	if !entering {
		return ast.WalkContinue, nil
	}
	tags, layout := "", "%s"
	switch n := node.(type) {
	case *ast.RawHTML:
		tags = n.Value.Str(source)
	case *ast.HTMLBlock:
		tags, layout = n.Value.Str(source), "<p>%s</p>\n"
	}
	tags = strings.TrimSpace(regexp.MustCompile(`(?s)<!--.*?(-->|$)`).ReplaceAllString(tags, ""))
	if tags == "" {
		return ast.WalkContinue, nil
	}
	if tag := regexp.MustCompile(`(?i)<(img|a)\s.*`).FindString(tags); tag != "" {
		p.warn(tag, "HTML is shown as text; write an image as ![words](file), and a link as [words](file)")
	}
	_, err := fmt.Fprintf(w, layout, strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;").Replace(tags))
	return ast.WalkContinue, err
}

// addAnchor returns the anchor of the page's next heading, as GitHub makes it.
func (p *page) addAnchor(heading string) string {
	stem := strings.Map(func(r rune) rune {
		switch {
		case r == ' ', r == '-':
			return '-'
		case r == '_', unicode.In(r, unicode.Letter, unicode.Number, unicode.Mark):
			return unicode.ToLower(r)
		}
		return -1
	}, heading)
	anchor := stem
	for n := 1; p.anchors[anchor]; n++ {
		anchor = fmt.Sprintf("%s-%d", stem, n)
	}
	p.anchors[anchor] = true
	return anchor
}

// warn reports a fault once, at the first place where the page has the culprit.
func (p *page) warn(culprit, message string) {
	if p.warned[culprit] {
		return
	}
	p.warned[culprit] = true
	at := strings.Index(p.source, "]("+culprit+")") + len("](")
	if at < len("](") {
		at = max(0, strings.Index(p.source, culprit))
	}
	before := p.source[:at]
	line := 1 + strings.Count(before, "\n")
	column := 1 + utf8.RuneCountInString(before[strings.LastIndexByte(before, '\n')+1:])
	warning := fmt.Sprintf("%s:%d:%d: warning: %s", p.file, line, column, message)
	p.links.site.Warnings = append(p.links.site.Warnings, text.Printable(warning))
}
