package inout

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"syscall"

	"chessprolog/internal/engine/machine"
	"chessprolog/internal/engine/term"
	"chessprolog/internal/lib/textual"
)

var fileBuiltins = []machine.Builtin{
	{
		Modes:   "exists_file(+File) is semidet",
		Doc:     "File exists, and is not a directory.",
		Example: "tmp_file(game, _F), tell(_F), told, exists_file(_F), writeln(yes)",
		Output:  "yes",
		Func:    existsFile,
	},
	{
		Modes:   "exists_directory(+Directory) is semidet",
		Doc:     "Directory exists.",
		Example: "exists_directory('.'), writeln(yes)",
		Output:  "yes",
		Func:    existsDirectory,
	},
	{
		Modes:   "access_file(+File, +Mode) is semidet",
		Doc:     "File may be opened in Mode, or is there if Mode is exist.",
		Example: "tmp_file(game, _F), access_file(_F, write), writeln(yes)",
		Output:  "yes",
		Func:    accessFile,
	},
	{
		Modes:   "size_file(+File, -Bytes) is det",
		Doc:     "File is that long.",
		Example: "tmp_file(game, _F), tell(_F), write(e4), told, size_file(_F, N)",
		Output:  "N = 2",
		Func:    sizeFile,
	},
	{
		Modes:   "time_file(+File, -Stamp) is det",
		Doc:     "File was last changed at that time, as get_time/1 counts it.",
		Example: "time_file('.', _T), Sign is sign(_T)",
		Output:  "Sign = 1.0",
		Func:    timeFile,
	},
	{
		Modes:   "same_file(+File1, +File2) is semidet",
		Doc:     "The two names are the same, or lead to the same file.",
		Example: "same_file('.', './'), writeln(yes)",
		Output:  "yes",
		Func:    sameFile,
	},
	{
		Modes:   "delete_file(+File) is det",
		Doc:     "Removes File.",
		Example: `tmp_file(game, _F), tell(_F), told, delete_file(_F), \+ exists_file(_F), writeln(gone)`,
		Output:  "gone",
		Func:    deleteFile,
	},
	{
		Modes:   "rename_file(+Old, +New) is det",
		Doc:     "Moves a file, replacing any that is named New.",
		Example: "tmp_file(a, _A), tmp_file(b, _B), tell(_A), told, rename_file(_A, _B), size_file(_B, N)",
		Output:  "N = 0",
		Func:    renameFile,
	},
	{
		Modes:   "make_directory(+Directory) is det",
		Doc:     "Creates Directory.",
		Example: "tmp_file(games, _D), make_directory(_D), exists_directory(_D), writeln(made)",
		Output:  "made",
		Func:    makeDirectory,
	},
	{
		Modes:   "delete_directory(+Directory) is det",
		Doc:     "Removes an empty directory.",
		Example: "tmp_file(games, _D), make_directory(_D), delete_directory(_D), writeln(gone)",
		Output:  "gone",
		Func:    deleteDirectory,
	},
	{
		Modes:   "directory_files(+Directory, -Names) is det",
		Doc:     "Names are the entries of Directory, with . and ..",
		Example: "tmp_file(games, _D), make_directory(_D), directory_files(_D, L)",
		Output:  "L = ['.',..]",
		Func:    directoryFiles,
	},
	{
		Modes:   "working_directory(-Old, +New) is det",
		Doc:     "Old is the directory that relative names start from, which then becomes New.",
		Example: "working_directory(_D, _D), exists_directory(_D), writeln(yes)",
		Output:  "yes",
		Func:    workingDirectory,
	},
	{
		Modes:   "tmp_file(+Base, -File) is det",
		Doc:     "File is a fresh name for a file that is removed when the program ends.",
		Example: `tmp_file(game, _F), \+ exists_file(_F), writeln(fresh)`,
		Output:  "fresh",
		Func:    temporaryFile,
	},
	{
		Modes:   "absolute_file_name(+File, -Path) is det",
		Doc:     "Path is File from the root, without . and ..",
		Example: "absolute_file_name('/games/../a.pgn', P)",
		Output:  "P = '/a.pgn'",
		Func:    absoluteFileName,
	},
	{
		Modes: "absolute_file_name(+File, -Path, +Options) is semidet",
		Doc: "As absolute_file_name/2, with the options relative_to, extensions, file_type, " +
			"access and file_errors.",
		Example: "absolute_file_name(a, P, [relative_to(/), extensions([pgn])])",
		Output:  "P = '/a.pgn'",
		Func:    absoluteFileName,
	},
	{
		Modes:   "is_absolute_file_name(+File) is semidet",
		Traits:  machine.NoEffects,
		Doc:     "File starts from the root.",
		Example: "is_absolute_file_name('/games'), writeln(yes)",
		Output:  "yes",
		Func:    isAbsoluteFileName,
	},
	{
		Modes:   "file_base_name(+Path, -Name) is det",
		Traits:  machine.NoEffects,
		Doc:     "Name is the last part of Path.",
		Example: "file_base_name('games/a.pgn', N)",
		Output:  "N = 'a.pgn'",
		Func:    fileBaseName,
	},
	{
		Modes:   "file_directory_name(+Path, -Directory) is det",
		Traits:  machine.NoEffects,
		Doc:     "Directory is Path without its last part.",
		Example: "file_directory_name('games/a.pgn', D)",
		Output:  "D = games",
		Func:    fileDirectoryName,
	},
	{
		Modes:   "file_name_extension(?Base, ?Extension, ?Name) is semidet",
		Traits:  machine.NoEffects,
		Doc:     "Name is Base.Extension.",
		Example: "file_name_extension(B, E, 'a.pgn')",
		Output:  "B = a, E = pgn",
		Func:    fileNameExtension,
	},
	{
		Modes:   "prolog_to_os_filename(?Path, ?SystemPath) is semidet",
		Traits:  machine.NoEffects,
		Doc:     "SystemPath is Path as other programs want it: on Windows, with a backslash for each slash.",
		Example: "prolog_to_os_filename('a.pgn', P)",
		Output:  "P = 'a.pgn'",
		Func:    prologToOSFilename,
	},
	{
		Modes:   "directory_file_path(?Directory, ?File, ?Path) is semidet",
		Traits:  machine.NoEffects,
		Doc:     "Path is Directory/File.",
		Example: "directory_file_path(games, 'a.pgn', P)",
		Output:  "P = 'games/a.pgn'",
		Func:    directoryFilePath,
	},
	{
		Modes:   "getenv(+Name, -Value) is semidet",
		Doc:     "The environment variable Name has Value.",
		Example: `\+ getenv('NO_SUCH_NAME', _), writeln(unset)`,
		Output:  "unset",
		Func:    getEnvironment,
	},
	{
		Modes:   "setenv(+Name, +Value) is det",
		Doc:     "Sets an environment variable.",
		Example: "setenv('SIDE', white), getenv('SIDE', V)",
		Output:  "V = white",
		Func:    setEnvironment,
	},
	{
		Modes:   "unsetenv(+Name) is det",
		Doc:     "Removes an environment variable.",
		Example: `unsetenv('SIDE'), \+ getenv('SIDE', _), writeln(unset)`,
		Output:  "unset",
		Func:    unsetEnvironment,
	},
}

// allowedPath returns the text of a file's name, if the sandbox allows the action on it.
func allowedPath(m *machine.Machine, action, kind string, file term.Term) string {
	m.CheckAccess(action, kind, file)
	return textual.MustStrict(file)
}

func checkFile(action, kind string, file term.Term, err error) bool {
	if err != nil {
		panic(fileError(action, kind, file, err))
	}
	return true
}

func isDirectoryPath(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

func existsFile(m *machine.Machine, args []term.Term) bool {
	_, isPlain, _ := sizeOf(m, args[0])
	return isPlain
}

func existsDirectory(m *machine.Machine, args []term.Term) bool {
	return isDirectoryPath(allowedPath(m, "access", "directory", args[0]))
}

func mustAccessMode(t term.Term) string {
	return mustBeOneOf(t, "io_mode", "none", "exist", "read", "write", "append", "execute")
}

func accessFile(m *machine.Machine, args []term.Term) bool {
	written, mode := scratchOf(m), mustAccessMode(args[1])
	switch {
	case written.mayWrite == nil:
		return mayAccess(allowedPath(m, "access", "file", args[0]), mode)
	case mode == "write", mode == "append":
		return written.allows(textual.MustStrict(args[0]))
	}
	return mode == "none" || (mode != "execute" && existsFile(m, args))
}

func mayAccess(path, mode string) bool {
	info, err := os.Stat(path)
	writing := mode == "write" || mode == "append"
	switch {
	case mode == "none":
		return true
	case err != nil:
		return writing && isDirectoryPath(filepath.Dir(path))
	case mode == "execute":
		return info.Mode()&0o111 != 0
	case mode == "exist" || !info.Mode().IsRegular():
		return true
	}
	flag := os.O_RDONLY
	if writing {
		flag = os.O_WRONLY
	}
	file, err := os.OpenFile(path, flag, 0)
	return err == nil && file.Close() == nil
}

func sizeFile(m *machine.Machine, args []term.Term) bool {
	size, _, err := sizeOf(m, args[0])
	return checkFile("access", "file", args[0], err) && m.Unify(args[1], term.Int(size))
}

func timeFile(m *machine.Machine, args []term.Term) bool {
	info, err := os.Stat(allowedPath(m, "access", "file", args[0]))
	return checkFile("access", "file", args[0], err) && m.Unify(args[1], term.Float(info.ModTime().UnixMicro())/1e6)
}

func sameFile(m *machine.Machine, args []term.Term) bool {
	one, other := allowedPath(m, "access", "file", args[0]), textual.MustStrict(args[1])
	a, errA := os.Stat(one)
	b, errB := os.Stat(other)
	bothExist := errA == nil && errB == nil
	return one == other || (bothExist && os.SameFile(a, b))
}

func deleteFile(m *machine.Machine, args []term.Term) bool {
	if written, name := scratchOf(m), textual.MustStrict(args[0]); written.allows(name) {
		_, err := written.remove(m, name)
		return checkFile("delete", "file", args[0], err)
	}
	return checkFile("delete", "file", args[0], os.Remove(allowedPath(m, "delete", "file", args[0])))
}

func renameFile(m *machine.Machine, args []term.Term) bool {
	from, to := textual.MustStrict(args[0]), textual.MustStrict(args[1])
	if written := scratchOf(m); written.allows(from) && written.allows(to) {
		return checkFile("rename", "file", args[0], written.rename(m, from, to))
	}
	err := os.Rename(allowedPath(m, "rename", "file", args[0]), to)
	return checkFile("rename", "file", args[0], err)
}

func makeDirectory(m *machine.Machine, args []term.Term) bool {
	path := allowedPath(m, "create", "directory", args[0])
	return checkFile("create", "directory", args[0], os.Mkdir(path, fs.ModePerm))
}

func deleteDirectory(m *machine.Machine, args []term.Term) bool {
	return checkFile("delete", "directory", args[0], syscall.Rmdir(allowedPath(m, "delete", "directory", args[0])))
}

func directoryFiles(m *machine.Machine, args []term.Term) bool {
	entries, err := os.ReadDir(allowedPath(m, "access", "directory", args[0]))
	checkFile("access", "file", args[0], err)
	names := []term.Term{term.NewAtom("."), term.NewAtom("..")}
	for _, entry := range entries {
		names = append(names, term.NewAtom(entry.Name()))
	}
	return m.Unify(args[1], term.List(names...))
}

func workingDirectory(m *machine.Machine, args []term.Term) bool {
	if scratchOf(m).mayWrite != nil && term.Compare(args[0], args[1]) == 0 { // it only asks
		return m.Unify(args[0], term.NewAtom("./"))
	}
	m.CheckAccess("access", "directory", term.NewAtom("."))
	old, err := os.Getwd()
	checkFile("access", "directory", term.NewAtom("."), err)
	if !m.Unify(args[0], term.NewAtom(strings.TrimSuffix(filepath.ToSlash(old), "/")+"/")) {
		return false
	}
	path := textual.MustStrict(term.Deref(args[1]))
	return path == "" || checkFile("access", "directory", args[1], os.Chdir(path))
}

func temporaryFile(m *machine.Machine, args []term.Term) bool {
	if written := scratchOf(m); written.mayWrite != nil {
		return m.Unify(args[1], term.NewAtom(written.temporaryName(textual.MustStrict(args[0]))))
	}
	path, err := m.Streams.TempName(allowedPath(m, "create", "file", args[0]))
	return checkFile("create", "file", args[0], err) && m.Unify(args[1], term.NewAtom(filepath.ToSlash(path)))
}

func getEnvironment(m *machine.Machine, args []term.Term) bool {
	m.CheckAccess("access", "environment", args[0])
	value, found := os.LookupEnv(textual.MustAny("text", args[0]))
	return found && m.Unify(args[1], term.NewAtom(value))
}

func setEnvironment(m *machine.Machine, args []term.Term) bool {
	m.CheckAccess("modify", "environment", args[0])
	if os.Setenv(textual.MustAny("text", args[0]), textual.MustAny("text", args[1])) != nil {
		panic(term.DomainError("variable_name", args[0]))
	}
	return true
}

func unsetEnvironment(m *machine.Machine, args []term.Term) bool {
	m.CheckAccess("modify", "environment", args[0])
	return os.Unsetenv(textual.MustAny("text", args[0])) == nil
}
