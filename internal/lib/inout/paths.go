package inout

import (
	"cmp"
	"path"
	"path/filepath"
	"strings"

	"chessprolog/internal/engine/machine"
	"chessprolog/internal/engine/term"
	"chessprolog/internal/lib/textual"
)

// fileSearch holds the options of absolute_file_name/3.
type fileSearch struct {
	directory     string
	extensions    []string
	access        string
	wantDirectory bool
	quiet         bool
}

func fileSearchFrom(options []ioOption) fileSearch {
	search := fileSearch{extensions: []string{""}, access: "none"}
	for _, option := range options {
		switch option.name {
		case "relative_to":
			search.directory = textual.MustStrict(option.value)
		case "extensions":
			search.extensions = nil
			for _, extension := range term.MustList(option.value) {
				search.extensions = append(search.extensions, textual.MustStrict(extension))
			}
			search.extensions = append(search.extensions, "")
		case "file_type":
			switch term.MustAtom(option.value).String() {
			case "prolog", "source":
				search.extensions = []string{"pl", "prolog", ""}
			case "directory":
				search.wantDirectory = true
			}
		case "access":
			search.access = mustAccessMode(option.value)
		case "file_errors":
			search.quiet = mustBeOneOf(option.value, option.name, "error", "fail") == "fail"
		}
	}
	return search
}

func absoluteFileName(m *machine.Machine, args []term.Term) bool {
	if scratchOf(m).mayWrite != nil {
		return nameInFolder(m, args)
	}
	var names []string
	if IsAlias(args[0]) {
		m.CheckAccess("access", "file", args[0])
		names = ExpandAlias(m, args[0])
	} else {
		names = []string{allowedPath(m, "access", "file", args[0])}
	}
	var options []ioOption
	if len(args) == 3 {
		options = ioOptions(args[2])
	}
	search := fileSearchFrom(options)
	if search.directory != "" && !isDirectoryPath(search.directory) {
		search.directory = filepath.Dir(search.directory)
	}
	for _, name := range names {
		if !isAbsolute(name) {
			name = filepath.Join(search.directory, name)
		}
		name, err := filepath.Abs(name)
		checkFile("access", "file", args[0], err)
		for _, extension := range search.extensions {
			candidate := withExtension(name, extension)
			anyKind := search.access == "none" && !search.wantDirectory
			if mayAccess(candidate, search.access) && (anyKind || isDirectoryPath(candidate) == search.wantDirectory) {
				return m.Unify(args[1], term.NewAtom(filepath.ToSlash(candidate)))
			}
		}
	}
	if !search.quiet {
		panic(term.ExistenceError("source_sink", args[0]))
	}
	return false
}

// nameInFolder is absolute_file_name/2,3 for the folder of a sandbox. That has no place on the disk, and its files
// are found by their names, so the name stays as it is.
func nameInFolder(m *machine.Machine, args []term.Term) bool {
	spec := args[0]
	if IsAlias(spec) {
		spec = term.MustStruct(spec).Args[0]
	}
	var options []ioOption
	if len(args) == 3 {
		options = ioOptions(args[2])
	}
	search, name := fileSearchFrom(options), PathText(m, spec)
	for _, extension := range search.extensions {
		candidate := term.NewAtom(withExtension(name, extension))
		if accessFile(m, []term.Term{candidate, term.NewAtom(search.access)}) {
			return m.Unify(args[1], candidate)
		}
	}
	if !search.quiet {
		panic(term.ExistenceError("source_sink", args[0]))
	}
	return false
}

func withExtension(base, extension string) string {
	if extension == "" {
		return base
	}
	extension = "." + strings.TrimPrefix(extension, ".")
	return strings.TrimSuffix(base, extension) + extension
}

func isAbsoluteFileName(_ *machine.Machine, args []term.Term) bool {
	_, isAlias := args[0].(*term.Struct) // such as library(lists)
	name, ok := textual.Any(args[0])
	if !ok && !isAlias {
		panic(term.InstantiationError())
	}
	return isAbsolute(name)
}

// isAbsolute also holds for /games on Windows, which starts from the root of the current drive.
func isAbsolute(name string) bool {
	return filepath.IsAbs(name) || strings.HasPrefix(filepath.ToSlash(name), "/")
}

// splitPath returns what comes before and after the last slash that is not at the end.
// On Windows a backslash counts as a slash, and a drive stays with the directory.
func splitPath(name string) (directory, base string) {
	name = filepath.ToSlash(name)
	drive := filepath.ToSlash(filepath.VolumeName(name))
	name = name[len(drive):]
	trimmed := strings.TrimRight(name, "/")
	if trimmed == "" && name != "" {
		return drive + "/", "/"
	}
	directory, base = path.Split(trimmed)
	if directory == "" {
		return cmp.Or(drive, "."), base
	}
	return drive + cmp.Or(strings.TrimRight(directory, "/"), "/"), base
}

func fileBaseName(m *machine.Machine, args []term.Term) bool {
	_, base := splitPath(textual.MustAny("text", args[0]))
	return unifyPath(m, args[1], base)
}

func fileDirectoryName(m *machine.Machine, args []term.Term) bool {
	directory, _ := splitPath(textual.MustAny("text", args[0]))
	return unifyPath(m, args[1], directory)
}

func unifyPath(m *machine.Machine, t term.Term, text string) bool {
	return textual.Unify(m, t, text, textual.AtomForm)
}

func fileNameExtension(m *machine.Machine, args []term.Term) bool {
	if term.IsVar(args[2]) {
		return unifyPath(m, args[2], withExtension(textual.MustAny("text", args[0]), textual.MustAny("text", args[1])))
	}
	name := textual.MustAny("text", args[2])
	extension := filepath.Ext(name)
	if extension == "" && term.IsVar(args[0]) {
		return unifyPath(m, args[1], "") && m.Unify(args[0], args[2])
	}
	matches := !term.IsVar(args[1]) && textual.MustAny("text", args[1]) == extension
	return (matches || unifyPath(m, args[1], strings.TrimPrefix(extension, "."))) &&
		unifyPath(m, args[0], strings.TrimSuffix(name, extension))
}

func directoryFilePath(m *machine.Machine, args []term.Term) bool {
	if term.IsVar(args[0]) || term.IsVar(args[1]) {
		whole := filepath.ToSlash(textual.MustStrict(args[2]))
		if !term.IsVar(args[0]) {
			directory := filepath.ToSlash(textual.MustStrict(args[0]))
			file, inside := strings.CutPrefix(whole, strings.TrimSuffix(directory, "/")+"/")
			return inside && unifyPath(m, args[1], file)
		}
		directory, file := splitPath(whole)
		return unifyPath(m, args[0], directory) && unifyPath(m, args[1], file)
	}
	directory, file := textual.MustAny("text", args[0]), textual.MustAny("text", args[1])
	if !isAbsolute(file) && directory != "." {
		file = strings.TrimSuffix(directory, "/") + "/" + file
	}
	return unifyPath(m, args[2], filepath.ToSlash(file))
}

// prologToOSFilename converts between Prolog's paths and the system's, which differ only on Windows.
func prologToOSFilename(m *machine.Machine, args []term.Term) bool {
	if term.IsVar(args[0]) {
		return unifyPath(m, args[0], filepath.ToSlash(textual.MustStrict(args[1])))
	}
	return unifyPath(m, args[1], filepath.FromSlash(textual.MustStrict(args[0])))
}
