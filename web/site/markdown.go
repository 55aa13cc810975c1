package site

import (
	"fmt"
	"io"
	"io/fs"
	"slices"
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

// page renders the parts of one README.md. The result is safe to insert: see tags.go.
type page struct {
	links  *linker
	lesson *lesson.Lesson // nil for the course's front page
	file   string
	source string

	parser      parser.Parser
	renderer    html.Renderer
	tags        tagReader
	headings    []string                // those that no exercise has yet claimed
	definitions []parser.LinkDefinition // of links by reference, which may stand in another part than their use
	anchors     map[string]bool
	warned      map[string]bool
}

func newPage(links *linker, l *lesson.Lesson, file string) *page {
	data, _ := fs.ReadFile(links.files, file) // a course needs no front page, and the others have just been read
	p := &page{
		links: links, lesson: l, file: file, source: text.Decode(data),
		anchors: map[string]bool{}, warned: map[string]bool{}, tags: newTagReader(),
	}
	p.parser = parser.New(parser.WithExtensions(extension.NewGFMParser()))
	p.renderer = html.New(
		html.WithExtensions(extension.NewGFMHTMLRenderer()),
		html.WithNodeRenderer(ast.KindHTMLBlock, html.NodeRendererFunc(p.renderTags)),
		html.WithNodeRenderer(ast.KindRawHTML, html.NodeRendererFunc(p.renderTags)),
	)
	whole := parser.NewContext()
	source := []byte(p.source)
	for _, node := range nodesOf(p.parser.Parse(source, parser.WithContext(whole))) {
		if heading, ok := node.(*ast.Heading); ok {
			p.headings = append(p.headings, textOf(heading, source))
		}
	}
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
	p.warnOfOpenComment(document, source)
	return out.String()
}

// warnOfOpenComment finds a comment that Markdown takes for text, since it goes on past the end of its paragraph.
func (p *page) warnOfOpenComment(document ast.Node, source []byte) {
	var prose strings.Builder
	for _, node := range nodesOf(document) {
		if n, ok := node.(*ast.Text); ok {
			prose.WriteString(n.Value.Str(source))
			if n.SoftLineBreak() || n.NextSibling() == nil {
				prose.WriteString("\n")
			}
		}
	}
	if _, rest, found := strings.Cut(prose.String(), "<!--"); found {
		start, _, _ := strings.Cut(rest, "\n")
		p.warn("<!--"+start, "this comment is shown, since it has a blank line; start it on a line of its own")
	}
}

// plainTitle returns the words of a title, without its markup.
func (p *page) plainTitle(markdown string) string {
	source := []byte("# " + markdown)
	return textOf(p.parser.Parse(source), source)
}

// exerciseAnchor returns the anchor of the heading that has an exercise's title. It may have a number too.
func (p *page) exerciseAnchor(title string) string {
	at := slices.IndexFunc(p.headings, func(heading string) bool {
		return strings.HasPrefix(strings.ToLower(heading), "exercise") && strings.HasSuffix(heading, title)
	})
	if at < 0 {
		return p.addAnchor("Exercise: " + title)
	}
	heading := p.headings[at]
	p.headings = p.headings[at+1:]
	return p.addAnchor(heading)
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
	return strings.TrimSpace(all.String())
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

func (p *page) renderTags(
	w io.Writer, source []byte, node ast.Node, entering bool, _ renderer.Context,
) (ast.WalkStatus, error) {
	if !entering {
		return ast.WalkContinue, nil
	}
	var tags string
	switch n := node.(type) {
	case *ast.RawHTML:
		tags = n.Value.Str(source)
	case *ast.HTMLBlock:
		tags = n.Value.Str(source)
	}
	_, err := io.WriteString(w, p.safeHTML(tags))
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
