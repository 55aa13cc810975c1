package inout

import (
	"path/filepath"

	"chessprolog/internal/engine/machine"
	"chessprolog/internal/engine/syntax"
	"chessprolog/internal/engine/term"
)

// PathText reads an atom, a string, or a path written as lib/util.
func PathText(m *machine.Machine, spec term.Term) string {
	const maxPath = 4096
	name := ""
	for parts, path := term.Match(spec, term.Slash, 2); path; parts, path = term.Match(spec, term.Slash, 2) {
		spec = parts[0]
		if !term.IsAtomic(parts[1]) || len(name) > maxPath {
			panic(term.TypeError("file_path", parts[1]))
		}
		name = "/" + m.Syntax.Format(parts[1], syntax.Plain) + name
	}
	if !term.IsAtomic(spec) {
		panic(term.TypeError("file_path", spec))
	}
	return m.Syntax.Format(spec, syntax.Plain) + name
}

// IsAlias reports whether spec is written Alias(Path).
func IsAlias(spec term.Term) bool {
	_, args, _ := term.Callable(spec)
	return len(args) == 1
}

// ExpandAlias lists the paths that spec may mean. For Alias(Path), those come from the program's file_search_path/2.
func ExpandAlias(m *machine.Machine, spec term.Term) []string { return expandAlias(m, spec, 0) }

func expandAlias(m *machine.Machine, spec term.Term, depth int) (paths []string) {
	if !IsAlias(spec) {
		return []string{PathText(m, spec)}
	}
	const maxDepth = 32
	alias, args, _ := term.Callable(spec)
	if depth > maxDepth {
		panic(term.DomainError("file_alias", alias).Because("file_search_path/2 defines it in terms of itself"))
	}
	rest, folder := PathText(m, args[0]), m.NewVar()
	goals := []term.Term{term.Make("file_search_path", alias, folder)}
	if alias.String() == "library" {
		goals = append(goals, term.Make("library_directory", folder))
	}
	for _, goal := range goals {
		folders := m.NewVar()
		if p, _ := m.Resolve(goal); !p.Defined() || !m.Once(term.Make("findall", folder, goal, folders)) {
			continue
		}
		for _, folder := range term.MustList(folders) {
			for _, path := range expandAlias(m, folder, depth+1) {
				paths = append(paths, filepath.ToSlash(filepath.Join(path, rest)))
			}
		}
	}
	return paths
}
