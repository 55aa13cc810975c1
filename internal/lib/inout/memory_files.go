package inout

import (
	"fmt"
	"slices"
	"unicode/utf8"

	"chessprolog/internal/engine/machine"
	"chessprolog/internal/engine/stream"
	"chessprolog/internal/engine/syntax"
	"chessprolog/internal/engine/term"
	"chessprolog/internal/lib/textual"
	"chessprolog/internal/text"
)

var memoryFileBuiltins = []machine.Builtin{
	{
		Modes:   "new_memory_file(-File) is det",
		Doc:     "File is an empty file that lives in memory. The sandbox allows these.",
		Example: "new_memory_file(_F), size_memory_file(_F, N)",
		Output:  "N = 0",
		Func:    newMemoryFile,
	},
	{
		Modes:   "atom_to_memory_file(+Text, -File) is det",
		Doc:     "File is a memory file that holds Text, and can only be read.",
		Example: "atom_to_memory_file('e4.', _F), open_memory_file(_F, read, _S), read(_S, Move)",
		Output:  "Move = e4",
		Func:    atomToMemoryFile,
	},
	{
		Modes:   "free_memory_file(+File) is det",
		Doc:     "Closes any stream on File, and gives up its content.",
		Example: "new_memory_file(_F), free_memory_file(_F), X = done",
		Output:  "X = done",
		Func:    freeMemoryFile,
	},
	{
		Modes: "open_memory_file(+File, +Mode, -Stream) is det",
		Doc:   "Opens File to read, write, append, update or insert. It has one stream at a time.",
		Example: "new_memory_file(_F), open_memory_file(_F, write, _S), write(_S, e4), close(_S), " +
			"memory_file_to_atom(_F, A)",
		Output: "A = e4",
		Func:   openMemoryFile,
	},
	{
		Modes:   "open_memory_file(+File, +Mode, -Stream, +Options) is det",
		Doc:     "As open_memory_file/3, with the options encoding and free_on_close.",
		Example: "atom_to_memory_file(e4, _F), open_memory_file(_F, read, _S, [encoding(octet)]), get_byte(_S, B)",
		Output:  "B = 101",
		Func:    openMemoryFile,
	},
	{
		Modes:   "size_memory_file(+File, -Size) is det",
		Doc:     "File has that many characters.",
		Example: "atom_to_memory_file('♔e1', _F), size_memory_file(_F, N)",
		Output:  "N = 3",
		Func:    sizeMemoryFile,
	},
	{
		Modes:   "size_memory_file(+File, -Size, +Encoding) is det",
		Doc:     "As size_memory_file/2, if its bytes are read in Encoding.",
		Example: "atom_to_memory_file(e4, _F), size_memory_file(_F, Bytes, octet)",
		Output:  "Bytes = 2",
		Func:    sizeMemoryFile,
	},
	{
		Modes:   "memory_file_to_atom(+File, -Atom) is det",
		Doc:     "Atom is the content of File.",
		Example: "atom_to_memory_file(e4, _F), memory_file_to_atom(_F, A)",
		Output:  "A = e4",
		Func:    memoryFileToAtom,
	},
	{
		Modes:   "memory_file_to_atom(+File, -Atom, +Encoding) is det",
		Doc:     "As memory_file_to_atom/2, if its bytes are read in Encoding.",
		Example: "atom_to_memory_file(e4, _F), memory_file_to_atom(_F, A, octet)",
		Output:  "A = e4",
		Func:    memoryFileToAtom,
	},
	{
		Modes:   "memory_file_to_string(+File, -String) is det",
		Doc:     "String is the content of File.",
		Example: "atom_to_memory_file(e4, _F), memory_file_to_string(_F, S)",
		Output:  `S = "e4"`,
		Func:    memoryFileToString,
	},
	{
		Modes:   "memory_file_to_string(+File, -String, +Encoding) is det",
		Doc:     "As memory_file_to_string/2, if its bytes are read in Encoding.",
		Example: "atom_to_memory_file(e4, _F), memory_file_to_string(_F, S, octet)",
		Output:  `S = "e4"`,
		Func:    memoryFileToString,
	},
	{
		Modes:   "memory_file_to_codes(+File, -Codes) is det",
		Doc:     "Codes are the content of File.",
		Example: "atom_to_memory_file(e4, _F), memory_file_to_codes(_F, L)",
		Output:  "L = [101,52]",
		Func:    memoryFileToCodes,
	},
	{
		Modes:   "memory_file_to_codes(+File, -Codes, +Encoding) is det",
		Doc:     "As memory_file_to_codes/2, if its bytes are read in Encoding.",
		Example: "new_memory_file(_F), insert_memory_file(_F, 0, é), memory_file_to_codes(_F, Bytes, octet)",
		Output:  "Bytes = [195,169]",
		Func:    memoryFileToCodes,
	},
	{
		Modes: "insert_memory_file(+File, +Offset, +Text) is det",
		Doc:   "Puts Text into File, after that many characters.",
		Example: "new_memory_file(_F), insert_memory_file(_F, 0, f3), insert_memory_file(_F, 0, 'N'), " +
			"memory_file_to_atom(_F, A)",
		Output: "A = 'Nf3'",
		Func:   insertMemoryFile,
	},
	{
		Modes: "delete_memory_file(+File, +Offset, +Length) is det",
		Doc:   "Takes up to Length characters out of File, after the first Offset.",
		Example: "new_memory_file(_F), insert_memory_file(_F, 0, 'Nf3'), delete_memory_file(_F, 0, 1), " +
			"memory_file_to_atom(_F, A)",
		Output: "A = f3",
		Func:   deleteMemoryFile,
	},
	{
		Modes:   "memory_file_substring(+File, ?Before, ?Length, ?After, -String) is nondet",
		Doc:     "As sub_string/5, on the content of File.",
		Example: "atom_to_memory_file('Nf3', _F), memory_file_substring(_F, 1, 2, _, S)",
		Output:  `S = "f3"`,
		Control: memoryFileSubstring,
	},
}

// memoryFile is the handle of a file in memory.
type memoryFile struct {
	term.Opaque
	id       int
	data     []byte
	encoding text.Encoding
	stream   *stream.Stream // the one that is open on it, or nil
	readOnly bool
	freed    bool
}

func (f *memoryFile) String() string { return fmt.Sprintf("<memory_file>(0x%06x)", f.id) }

type memoryFileCount int

func makeMemoryFile(m *machine.Machine) *memoryFile {
	count := machine.State[memoryFileCount](m)
	*count++
	return &memoryFile{id: int(*count), encoding: text.UTF8}
}

func mustMemoryFile(t term.Term) *memoryFile {
	f, ok := t.(*memoryFile)
	if !ok {
		panic(term.TypeError("memory_file", t))
	}
	if f.freed {
		panic(term.ExistenceError("memory_file", t).Because("it has been freed"))
	}
	return f
}

// mustBeClosed expects a memory file with no stream on it.
func mustBeClosed(action string, t term.Term) *memoryFile {
	f := mustMemoryFile(t)
	if f.stream != nil {
		panic(term.PermissionError(action, "memory_file", t).Because("close its stream first"))
	}
	return f
}

func (f *memoryFile) mustBeWritable(action string) {
	if f.readOnly {
		panic(term.PermissionError(action, "memory_file", f).
			Because("a file from atom_to_memory_file/2 can only be read"))
	}
}

func newMemoryFile(m *machine.Machine, args []term.Term) bool {
	return m.Unify(args[0], makeMemoryFile(m))
}

func atomToMemoryFile(m *machine.Machine, args []term.Term) bool {
	f, content := makeMemoryFile(m), textual.MustAny("text", args[0])
	// As in SWI-Prolog, each character is one byte if all of them can be.
	if !slices.ContainsFunc([]rune(content), func(r rune) bool { return r > 0xFF }) {
		f.encoding = text.Latin1
	}
	f.data, f.readOnly = f.encode(m, content), true
	return m.Unify(args[1], f)
}

func freeMemoryFile(m *machine.Machine, args []term.Term) bool {
	if f, ok := args[0].(*memoryFile); ok && f.freed {
		return true
	}
	f := mustMemoryFile(args[0])
	if f.stream != nil {
		m.Streams.Discard(f.stream)
	}
	f.data, f.freed = nil, true
	return true
}

func (f *memoryFile) encode(m *machine.Machine, content string) (data []byte) {
	m.Reserve(2 * len(content))
	for _, r := range content {
		longer, ok := f.encoding.Append(data, r)
		if !ok {
			panic(term.RepresentationError("encoding").Because(fmt.Sprintf("the encoding %s has no %c", f.encoding, r)))
		}
		data = longer
	}
	return data
}

// contentOf decodes a memory file, in the encoding that is a third argument or else in its own.
func contentOf(m *machine.Machine, action string, args []term.Term) string {
	f := mustBeClosed(action, args[0])
	s := stream.NewText(string(f.data))
	s.Encoding = f.encoding
	if len(args) == 3 {
		s.Encoding = MustEncoding(args[2])
	}
	content, _ := inputPort{m, s}.until("")
	return content
}

func sizeMemoryFile(m *machine.Machine, args []term.Term) bool {
	return m.Unify(args[1], term.Int(utf8.RuneCountInString(contentOf(m, "size", args))))
}

func memoryFileToAtom(m *machine.Machine, args []term.Term) bool {
	return m.Unify(args[1], term.NewAtom(contentOf(m, "to_atom", args)))
}

func memoryFileToString(m *machine.Machine, args []term.Term) bool {
	return m.Unify(args[1], term.String(contentOf(m, "to_atom", args)))
}

func memoryFileToCodes(m *machine.Machine, args []term.Term) bool {
	return m.Unify(args[1], spellAs(m, syntax.AsCodes, contentOf(m, "to_atom", args), term.Nil))
}

func memoryFileSubstring(m *machine.Machine, args []term.Term) *machine.Step {
	content := term.String(contentOf(m, "substring", args[:1]))
	return m.CallTerm(term.Make("sub_string", content, args[1], args[2], args[3], args[4]))
}

// skip returns the byte that is count characters after the byte at, and whether the file has that many.
func (f *memoryFile) skip(at, count int) (end int, enough bool) {
	for ; count > 0 && at < len(f.data); count-- {
		_, size := f.encoding.DecodeRune(f.data[at:])
		at += size
	}
	return at, count == 0
}

// placeToChange returns the file and the byte that the first two arguments name.
func placeToChange(action string, args []term.Term) (f *memoryFile, at int) {
	f = mustBeClosed(action, args[0])
	f.mustBeWritable("modify")
	at, enough := f.skip(0, term.MustNatural(args[1]))
	if !enough {
		panic(term.DomainError("offset", args[1]).Because("the memory file is shorter than that"))
	}
	return f, at
}

func insertMemoryFile(m *machine.Machine, args []term.Term) bool {
	f, at := placeToChange("insert", args)
	added := f.encode(m, textual.MustAny("text", args[2]))
	f.reserve(m, len(added))
	f.data = slices.Insert(f.data, at, added...)
	return true
}

func deleteMemoryFile(_ *machine.Machine, args []term.Term) bool {
	f, at := placeToChange("delete", args)
	end, _ := f.skip(at, term.MustNatural(args[2]))
	f.data = slices.Delete(f.data, at, end)
	return true
}

// reserve checks the memory limit before the file grows by n bytes.
func (f *memoryFile) reserve(m *machine.Machine, n int) {
	if size := len(f.data) + n; size > cap(f.data) {
		m.Reserve(2 * size)
		f.data = slices.Grow(f.data, size)
	}
}
