package inout

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf8"

	"chessprolog/internal/engine/machine"
	"chessprolog/internal/engine/term"
	"chessprolog/internal/lib/textual"
)

var wildcardBuiltins = []machine.Builtin{
	{
		Modes: "expand_file_name(+Pattern, -Files) is det",
		Doc: "Files are those that match Pattern, in order. " +
			"It may hold *, ?, [a-z], {this,that}, $NAME and a leading ~. " +
			"A name without wildcards is given back, whether or not the file exists.",
		Example: "expand_file_name('no such folder/*.pgn', L)",
		Output:  "L = []",
		Func:    expandFileName,
	},
	{
		Modes:   "wildcard_match(+Pattern, +Text) is semidet",
		Traits:  machine.NoEffects,
		Doc:     "Text matches Pattern, in which *, ?, [a-z] and {this,that} are wildcards.",
		Example: "member(F, ['a.txt','b.pgn']), wildcard_match('*.{pgn,fen}', F)",
		Output:  "F = 'b.pgn'",
		Func:    wildcardMatch,
	},
}

func expandFileName(m *machine.Machine, args []term.Term) bool {
	pattern := expandVariables(filepath.ToSlash(allowedPath(m, "access", "file", args[0])))
	paths := []string{pattern}
	if first := strings.IndexAny(pattern, wildcards); first >= 0 {
		fixed := strings.LastIndexByte(pattern[:first], '/') + 1
		paths = matchingPaths(m, pattern[:fixed], pattern[fixed:])
	}
	slices.Sort(paths)
	files := make([]term.Term, len(paths))
	for i, path := range paths {
		files[i] = term.NewAtom(path)
	}
	return m.Unify(args[1], term.List(files...))
}

const wildcards = "*?[{"

func expandVariables(pattern string) string {
	if home, err := os.UserHomeDir(); err == nil && (pattern == "~" || strings.HasPrefix(pattern, "~/")) {
		pattern = filepath.ToSlash(home) + pattern[1:]
	}
	return os.Expand(pattern, func(name string) string {
		value, found := os.LookupEnv(name)
		if !found {
			panic(term.ExistenceError("variable", term.NewAtom(name)).Because("no environment variable has this name"))
		}
		return filepath.ToSlash(value)
	})
}

// matchingPaths lists what matches pattern inside directory, which is "" or ends in a slash.
func matchingPaths(m *machine.Machine, directory, pattern string) (paths []string) {
	part, rest, _ := strings.Cut(pattern, "/")
	names := []string{part}
	if strings.ContainsAny(part, wildcards) {
		mustBeBalanced(part)
		entries, _ := os.ReadDir(cmp.Or(directory, ".")) // what cannot be read has no matches
		names = []string{".", ".."}
		for _, entry := range entries {
			names = append(names, entry.Name())
		}
		names = slices.DeleteFunc(names, func(name string) bool {
			isHidden := name[0] == '.' && part[0] != '.'
			return isHidden || !matchesWildcards(m, part, name)
		})
	}
	for _, name := range names {
		m.Poll()
		switch _, err := os.Lstat(directory + name); {
		case err != nil:
		case rest == "":
			paths = append(paths, directory+name)
		default:
			paths = append(paths, matchingPaths(m, directory+name+"/", strings.TrimLeft(rest, "/"))...)
		}
	}
	return paths
}

func wildcardMatch(m *machine.Machine, args []term.Term) bool {
	pattern := textual.MustAny("text", args[0])
	mustBeBalanced(pattern)
	return matchesWildcards(m, pattern, textual.MustAny("text", args[1]))
}

// mustBeBalanced checks that the brackets of a pattern close, and that it is short enough to match by recursion.
func mustBeBalanced(pattern string) {
	const longest = 1000
	if len(pattern) > longest {
		panic(term.RepresentationError("max_pattern_length"))
	}
	for _, pair := range [...]string{"[]", "{}"} {
		if strings.LastIndexByte(pattern, pair[0]) > strings.LastIndexByte(pattern, pair[1]) {
			panic(term.SyntaxError("Unmatched '" + pair[:1] + "'"))
		}
	}
}

func matchesWildcards(m *machine.Machine, pattern, text string) bool {
	m.Poll()
	if pattern == "" {
		return text == ""
	}
	wanted, size := utf8.DecodeRuneInString(pattern)
	rest := pattern[size:]
	next, size := utf8.DecodeRuneInString(text)
	switch wanted {
	case '*':
		for at := range text {
			if matchesWildcards(m, rest, text[at:]) {
				return true
			}
		}
		return matchesWildcards(m, rest, "")
	case '{':
		choices, rest, _ := strings.Cut(rest, "}")
		return slices.ContainsFunc(strings.Split(choices, ","), func(choice string) bool {
			return matchesWildcards(m, choice+rest, text)
		})
	case '[':
		set, rest, _ := strings.Cut(rest, "]")
		return size > 0 && inCharacterSet([]rune(set), next) && matchesWildcards(m, rest, text[size:])
	case '\\':
		if escaped, length := utf8.DecodeRuneInString(rest); length > 0 {
			wanted, rest = escaped, rest[length:]
		}
	case '?':
		wanted = next
	}
	return size > 0 && next == wanted && matchesWildcards(m, rest, text[size:])
}

func inCharacterSet(set []rune, r rune) bool {
	for i := 0; i < len(set); i++ {
		low, high := set[i], set[i]
		if i+2 < len(set) && set[i+1] == '-' {
			i, high = i+2, set[i+2]
		}
		if low <= r && r <= high {
			return true
		}
	}
	return false
}
