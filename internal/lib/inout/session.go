package inout

import (
	"cmp"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"

	"chessprolog/internal/engine/machine"
	"chessprolog/internal/engine/stream"
	"chessprolog/internal/engine/term"
)

// The rest of the commands for a person at the top level are in library/pl/shell.pl.
var sessionBuiltins = []machine.Builtin{
	{
		Modes:   "protocol(+File) is det",
		Doc:     "From now on, copies the session to File: what is typed, the output and the messages.",
		Example: "tmp_file(log, _F), protocol(_F), write(e4), noprotocol, read_file_to_string(_F, S, [])",
		Output:  "e4\nS = \"e4\"",
		Func:    func(m *machine.Machine, args []term.Term) bool { return startProtocol(m, args[0], stream.Write) },
	},
	{
		Modes:   "protocola(+File) is det",
		Doc:     "As protocol/1, but adds to the end of File.",
		Example: "tmp_file(log, _F), protocola(_F), noprotocol, size_file(_F, N)",
		Output:  "N = 0",
		Func:    func(m *machine.Machine, args []term.Term) bool { return startProtocol(m, args[0], stream.Append) },
	},
	{
		Modes:   "noprotocol is det",
		Doc:     "Stops copying the session, and closes the file.",
		Example: "noprotocol, X = done",
		Output:  "X = done",
		Func:    stopProtocol,
	},
	{
		Modes:   "protocolling(-File) is semidet",
		Doc:     "The session is being copied to File.",
		Example: `\+ protocolling(_), X = off`,
		Output:  "X = off",
		Func:    protocolling,
	},
	{Modes: "'$run_editor'(+File, +Line) is det", Func: runEditor},
}

func startProtocol(m *machine.Machine, file term.Term, mode stream.Mode) bool {
	stopProtocol(m, nil)
	m.Streams.SetProtocol(openFile(m, file, mode, []ioOption{{name: "encoding", value: term.NewAtom("utf8")}}))
	return true
}

func stopProtocol(m *machine.Machine, _ []term.Term) bool {
	if s := m.Streams.Protocol(); s != nil {
		checkIO("write", s, m.Streams.CloseStream(s))
	}
	return true
}

func protocolling(m *machine.Machine, args []term.Term) bool {
	s := m.Streams.Protocol()
	return s != nil && m.Unify(args[0], term.NewAtom(s.FileName))
}

// runEditor waits while the user edits a file, whose path is absolute and so cannot pass for an option.
func runEditor(m *machine.Machine, args []term.Term) bool {
	path, line := allowedPath(m, "edit", "file", args[0]), term.MustInt(args[1])
	words := editorCommand()
	if line > 1 && takesLineNumber(words[0]) {
		words = append(words, "+"+strconv.Itoa(line))
	}
	words = append(words, filepath.FromSlash(path))

	checkIO("write", m.Streams.UserOut, m.Streams.UserOut.Flush())
	editor := exec.CommandContext(m.Context(), words[0], words[1:]...)
	editor.Stdin, editor.Stdout, editor.Stderr = os.Stdin, os.Stdout, os.Stderr
	if err := editor.Run(); err != nil {
		m.Poll() // a time limit is not the editor's fault
		panic(term.PermissionError("edit", "file", args[0]).
			Because("the editor " + words[0] + " failed (" + err.Error() + "); check the variable EDITOR"))
	}
	return true
}

// editorCommand returns the program that the environment names, and its options. No shell reads them.
func editorCommand() []string {
	command := strings.TrimSpace(cmp.Or(os.Getenv("EDITOR"), os.Getenv("VISUAL")))
	if command == "" && runtime.GOOS == "windows" {
		command = "notepad"
	}
	if command == "" {
		panic(term.ExistenceError("editor", term.NewAtom("EDITOR")).
			Because("no editor is set: name one in the environment variable EDITOR, or with setenv('EDITOR', nano)"))
	}
	if quoted, ok := strings.CutPrefix(command, `"`); ok {
		program, options, _ := strings.Cut(quoted, `"`)
		return append([]string{program}, strings.Fields(options)...)
	}
	if _, err := exec.LookPath(command); err == nil { // a path with spaces in it
		return []string{command}
	}
	return strings.Fields(command)
}

// takesLineNumber reports whether an editor is known to read +12 as a line. Another would open a file of that name.
func takesLineNumber(program string) bool {
	switch strings.TrimSuffix(filepath.Base(program), ".exe") {
	case "vi", "vim", "nvim", "gvim", "nano", "pico", "emacs", "emacsclient", "gedit", "joe", "micro":
		return true
	}
	return false
}
