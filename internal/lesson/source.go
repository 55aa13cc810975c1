package lesson

import (
	"strings"
	"unicode"
)

// testSource is a test as its author wrote it. An explanation quotes it, so it is kept as text.
type testSource struct {
	options []string
	body    string
}

// option returns the argument of an option such as set(...), and whether the test has that option.
func (t testSource) option(name string) (argument string, ok bool) {
	for _, option := range t.options {
		if rest, found := strings.CutPrefix(option, name+"("); found {
			return strings.TrimSuffix(rest, ")"), true
		} else if option == name {
			return "", true
		}
	}
	return "", false
}

// findTest returns the nth test of that name, counted from 0, and the names of the file's other predicates.
// next splits off one clause.
func findTest(text, name string, nth int, next func(string) (clause, rest string)) (found testSource, helpers []string) {
	for {
		var clause string
		if clause, text = next(text); clause == "" {
			return found, helpers
		}
		parts := split(strings.TrimSuffix(strings.TrimSpace(withoutComments(clause)), "."), ":-")
		arguments, isTest := strings.CutPrefix(parts[0], "test(")
		if !isTest {
			helpers = append(helpers, firstName(parts[0]))
			continue
		}
		head := split(strings.TrimSuffix(arguments, ")"), ",")
		if len(parts) != 2 || strings.ReplaceAll(strings.Trim(head[0], `'"`), `\'`, "'") != name {
			continue
		}
		if nth--; nth == -1 {
			found = testSource{options: head[1:], body: parts[1]}
			if options, isList := items(head[len(head)-1]); isList {
				found.options = options
			}
		}
	}
}

func isNamePart(r rune) bool { return r == '_' || unicode.IsLetter(r) || unicode.IsDigit(r) }

func firstName(text string) string {
	return text[:len(text)-len(strings.TrimLeftFunc(text, isNamePart))]
}

func withoutComments(text string) string {
	var kept strings.Builder
	for i := 0; i < len(text); {
		end := tokenEnd(text, i)
		if text[i] != '%' && !strings.HasPrefix(text[i:], "/*") {
			kept.WriteString(text[i:end])
		}
		i = end
	}
	return kept.String()
}

// tokenEnd returns where the comment, quoted text or character code at i ends. Anything else is one byte long.
func tokenEnd(text string, i int) int {
	past := func(closer string) int {
		if at := strings.Index(text[i+1:], closer); at >= 0 {
			return i + 1 + at + len(closer)
		}
		return len(text)
	}
	switch rest := text[i:]; {
	case rest[0] == '%':
		return max(past("\n")-1, i+1)
	case strings.HasPrefix(rest, "/*"):
		return past("*/")
	case strings.HasPrefix(rest, `0'\`), strings.HasPrefix(rest, "0'''"):
		return min(i+4, len(text))
	case strings.HasPrefix(rest, "0'"):
		return min(i+3, len(text))
	case strings.ContainsRune("'\"`", rune(rest[0])):
		for j := 1; j < len(rest); j++ {
			if rest[j] == '\\' {
				j++
			} else if rest[j] == rest[0] {
				return i + j + 1
			}
		}
		return len(text)
	}
	return i + 1
}

// split cuts Prolog text at each separator that is outside brackets and quotes.
func split(text, separator string) (parts []string) {
	start, depth := 0, 0
	for i := 0; i < len(text); i = max(tokenEnd(text, i), start) {
		switch {
		case strings.ContainsRune("([{", rune(text[i])):
			depth++
		case strings.ContainsRune(")]}", rune(text[i])):
			depth--
		case depth == 0 && strings.HasPrefix(text[i:], separator):
			parts, start = append(parts, strings.TrimSpace(text[start:i])), i+len(separator)
		}
	}
	return append(parts, strings.TrimSpace(text[start:]))
}

// items returns the items of a list that is written out in full.
func items(list string) (all []string, ok bool) {
	if len(list) < 2 || list[0] != '[' || list[len(list)-1] != ']' || strings.Contains(list, "...") {
		return nil, false
	}
	if list == "[]" {
		return nil, true
	}
	return split(list[1:len(list)-1], ","), true
}
