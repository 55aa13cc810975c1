package site

import (
	"cmp"
	"fmt"
	"html"
	"regexp"
	"slices"
	"strings"
)

// This file has the HTML that people type in Markdown. A tag is never copied: a harmless one is written anew,
// and any other is shown as text.

// plainTags only shape text. They lose their attributes.
const plainTags = "b blockquote br center code dd del details div dl dt em figcaption figure hr i ins kbd li mark " +
	"ol p pre s small span strong sub summary sup table tbody td th thead tr u ul"

// tagReader has the patterns, so that only a build compiles them.
type tagReader struct {
	comment, tag, attribute *regexp.Regexp
}

func newTagReader() tagReader {
	const attribute = `\s+([\w:-]+)(?:\s*=\s*("[^"]*"|'[^']*'|[^\s"'>]+))?`
	return tagReader{
		comment:   regexp.MustCompile(`(?s)<!--.*?(-->|$)`),
		tag:       regexp.MustCompile(`<(/?\w+)(?:` + attribute + `)*\s*/?>`),
		attribute: regexp.MustCompile(attribute),
	}
}

func (r tagReader) attributesOf(tag string) map[string]string {
	all := map[string]string{}
	for _, match := range r.attribute.FindAllStringSubmatch(tag, -1) {
		all[strings.ToLower(match[1])] = html.UnescapeString(strings.Trim(match[2], `"'`))
	}
	return all
}

// safeHTML rewrites a lesson's own HTML, less its comments.
func (p *page) safeHTML(source string) string {
	source = p.tags.comment.ReplaceAllString(source, "")
	var out strings.Builder
	done := 0
	for _, at := range p.tags.tag.FindAllStringSubmatchIndex(source, -1) {
		tag, name := source[at[0]:at[1]], source[at[2]:at[3]]
		out.WriteString(asText(source[done:at[0]]))
		out.WriteString(p.safeTag(tag, name))
		done = at[1]
	}
	out.WriteString(asText(source[done:]))
	return out.String()
}

// asText keeps the meaning of an entity such as &nbsp;.
func asText(source string) string { return html.EscapeString(html.UnescapeString(source)) }

// safeTag knows only names in lower case, since <B> or <Table> in a lesson on Prolog more likely stands for a value.
func (p *page) safeTag(tag, name string) string {
	isPlain := slices.Contains(strings.Fields(plainTags), strings.TrimPrefix(name, "/"))
	switch {
	case isPlain, name == "/a":
		return "<" + name + ">"
	case name == "a":
		return p.linkTag(p.tags.attributesOf(tag))
	case name == "img":
		return p.imageTag(p.tags.attributesOf(tag))
	}
	return asText(tag)
}

func (p *page) linkTag(given map[string]string) string {
	address := ""
	if written := given["href"]; written != "" {
		address = p.links.link(p, written)
	}
	anchor := strings.ToLower(cmp.Or(given["id"], given["name"]))
	if anchor != "" {
		p.anchors[anchor] = true
	}
	return "<a" + attribute("href", address) + attribute("data-anchor", anchor) + ">"
}

func (p *page) imageTag(given map[string]string) string {
	address := p.links.image(p, given["src"])
	words := html.EscapeString(given["alt"])
	if address == "" {
		return words
	}
	return fmt.Sprintf(`<img%s alt="%s"%s>`, attribute("src", address), words, attribute("width", given["width"]))
}

// attribute returns nothing for an empty value.
func attribute(name, value string) string {
	if value == "" {
		return ""
	}
	return fmt.Sprintf(` %s="%s"`, name, html.EscapeString(value))
}
