package intake

import (
	"errors"
	"io"
	"path"
	"slices"
	"strings"
	"unicode/utf8"

	"chessprolog/internal/engine/syntax"
	"chessprolog/internal/engine/term"
	"chessprolog/internal/text"
)

// This file tells what a file holds, where its name does not or may mislead.

// isArchive reports whether a file is packed in another way than as a zip.
func isArchive(name string) bool {
	const extensions = ".rar .7z .tar .gz .tgz .bz2 .tbz .tbz2 .xz .txz .zst .zipx .z .lzh .alz .egg .cab .sitx"
	return slices.Contains(strings.Fields(extensions), extensionOf(name))
}

// isDocument reports whether a file is a report, a picture or the like, which there is no use in reading.
func isDocument(name string) bool {
	const extensions = ".pdf .doc .docx .odt .pages .ppt .pptx .xls .xlsx .png .jpg .jpeg .gif .heic .bmp " +
		".mp4 .mov .mkv .exe .dll .jar .qlf"
	return slices.Contains(strings.Fields(extensions), extensionOf(name))
}

// isReadme reports whether a file is prose by its name. Any Prolog in it is an example.
func isReadme(name string) bool {
	return strings.HasPrefix(strings.ToLower(path.Base(name)), "readme")
}

// formatOf names what a file is, if it is not plain text. Renaming such a file to .pl does not make it Prolog.
func formatOf(data []byte) string {
	start := strings.TrimSpace(text.Decode(data[:min(len(data), 1024)]))
	lower := strings.ToLower(start)
	switch {
	case strings.HasPrefix(start, `{\rtf`):
		return "rich text (RTF)"
	case strings.HasPrefix(start, "%PDF-"):
		return "a PDF"
	case strings.HasPrefix(start, "PK\x03\x04"):
		return "a zip or a Word document"
	case strings.HasPrefix(lower, "<!doctype html") || strings.HasPrefix(lower, "<html"):
		return "a web page"
	case strings.HasPrefix(start, "version https://git-lfs."):
		return "a pointer into Git LFS"
	case strings.ContainsRune(start, 0):
		return "binary"
	}
	return ""
}

var (
	// A line that starts a clause, or that is a fact.
	clauseStart = text.Pattern{Source: `(?m)^[ \t]*([a-z]\w*)(?:\(.*\)\.[ \t]*(?:%.*)?\r?$|(?:\(.*\))?\s*(?::-|-->))`}
	// The end of a rule's head, wherever in a line it is.
	neck = text.Pattern{Source: `(?m)^[^%\n]*\w\]*\)+\s*:-`}
	// A directive after which two files can define one name.
	sharesNames = text.Pattern{Source: `(?m)^:-\s*(module|multifile)\b`}
	// HTML's tags and RTF's control words and braces.
	markup = text.Pattern{Source: `<[a-zA-Z/!][^>]*>|\\[a-z]+-?\d* ?|\\\n`}
)

// ownHeadsIn returns the name of each clause that is plain to see in a program, unless it is one whose names
// another file may rightly have too. It is only a glance, with no parser, and never decides a mark.
func ownHeadsIn(data []byte) []string {
	source := text.Decode(data)
	if sharesNames.Match(source) != nil {
		return nil
	}
	var heads []string
	for _, m := range clauseStart.Regexp().FindAllStringSubmatch(source, -1) {
		if strings.HasPrefix(m[0], m[1]) { // one that is indented may be the last goal of a body
			heads = append(heads, m[1])
		}
	}
	return heads
}

// isMisencoded reports whether a program cannot be read for a byte that is not UTF-8. In a comment, one is harmless.
func isMisencoded(program File) bool {
	source := text.Decode(program.Text)
	if utf8.ValidString(source) || strings.Contains(source, "encoding(") { // a directive may name another
		return false
	}
	dialect, clauses := syntax.NewDialect(), syntax.TextSource(source)
	for {
		_, err := dialect.Read(clauses, new(term.Store))
		var fault *syntax.Error
		if errors.As(err, &fault) && fault.IsMisencoded() {
			return true
		}
		if err == io.EOF {
			return false
		}
	}
}

// showsClauses reports whether a text, a web page or rich text seems to have Prolog in it.
func showsClauses(data []byte) bool {
	whole := strings.ReplaceAll(text.Decode(data), "\x00", "")
	shown := markup.Regexp().ReplaceAllString(whole, "\n")
	shown = strings.NewReplacer("&nbsp;", " ", "\u00a0", " ", "&gt;", ">").Replace(shown)
	return slices.ContainsFunc([]string{whole, shown}, func(s string) bool {
		return clauseStart.Regexp().MatchString(s) || neck.Regexp().MatchString(s)
	})
}
