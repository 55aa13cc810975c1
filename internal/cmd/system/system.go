// Package system holds what differs between Unix and Windows.
package system

import (
	"errors"
	"path/filepath"
	"slices"
	"strings"
	"unicode"
)

// ClosedPipe reports whether a write failed because nobody reads the pipe any more.
func ClosedPipe(err error) bool {
	return slices.ContainsFunc(closedPipeErrors, func(closed error) bool { return errors.Is(err, closed) })
}

// ExpandWildcards does for the arguments what a Unix shell has done already, and a Windows one does not.
func ExpandWildcards(args []string) []string {
	if shellExpands {
		return args
	}
	return expand(args)
}

// expand replaces each argument that has * or ? with the files that it matches, if there are any. A goal is left alone.
func expand(args []string) (expanded []string) {
	for i, arg := range args {
		var files []string
		isGoal := i > 0 && slices.Contains([]string{"-q", "-g", "--query", "--goal"}, args[i-1])
		if !isGoal && strings.ContainsAny(arg, "*?") {
			files, _ = filepath.Glob(patternOf(arg)) // a malformed pattern matches nothing
		}
		if len(files) == 0 {
			files = []string{arg}
		}
		expanded = append(expanded, files...)
	}
	return expanded
}

// patternOf gives a path the meaning that it has on Windows: a bracket is itself, and case does not count.
func patternOf(path string) string {
	var pattern strings.Builder
	for _, name := range strings.SplitAfter(filepath.ToSlash(path), "/") {
		wild := strings.ContainsAny(name, "*?")
		for _, r := range name {
			switch lower, upper := unicode.ToLower(r), unicode.ToUpper(r); {
			case r == '[':
				pattern.WriteString("[[]")
			case wild && lower != upper:
				pattern.WriteString("[" + string(lower) + string(upper) + "]")
			default:
				pattern.WriteRune(r)
			}
		}
	}
	return filepath.FromSlash(pattern.String())
}
