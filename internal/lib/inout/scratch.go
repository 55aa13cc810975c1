package inout

import (
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strconv"
	"syscall"

	"chessprolog/internal/engine/machine"
	"chessprolog/internal/engine/stream"
	"chessprolog/internal/engine/term"
	"chessprolog/internal/lib/textual"
	"chessprolog/internal/text"
)

// scratch has the files that a program in the sandbox has written. They are in memory, so they count towards its
// limit, never touch the disk, and end with the machine.
type scratch struct {
	mayWrite  func(name string) bool // nil if the program may write nothing
	files     map[string]*memoryFile // nil for a file that has been deleted
	temporary int                    // how many names tmp_file/2 has given
}

// AllowWriting lets a program in the sandbox write and delete the files for which mayWrite reports true.
func AllowWriting(m *machine.Machine, mayWrite func(name string) bool) {
	*scratchOf(m) = scratch{mayWrite: mayWrite, files: map[string]*memoryFile{}}
}

// Written returns the text of a file that a program in the sandbox has written.
func Written(m *machine.Machine, name string) (content string, exists bool) {
	f, _ := scratchOf(m).find(name)
	if f == nil {
		return "", false
	}
	return text.Decode(f.data), true
}

func scratchOf(m *machine.Machine) *scratch { return machine.State[scratch](m) }

func scratchKey(name string) string { return path.Clean(filepath.ToSlash(name)) }

// find reports whether the program has changed a file, and returns it unless it is deleted.
func (s *scratch) find(name string) (f *memoryFile, isChanged bool) {
	f, isChanged = s.files[scratchKey(name)]
	return f, isChanged
}

func (s *scratch) allows(name string) bool { return s.mayWrite != nil && s.mayWrite(name) }

// has reports whether a file that is opened in that mode is one of those in memory.
func (s *scratch) has(name string, mode stream.Mode) bool {
	_, isChanged := s.find(name)
	return isChanged || (mode != stream.Read && s.allows(name))
}

// current returns a file as the program sees it: as it has written it, or as it was given. It is nil if there is none.
func (s *scratch) current(m *machine.Machine, name string) *memoryFile {
	if f, isChanged := s.find(name); isChanged {
		return f
	}
	given, _ := m.Readable(name)
	data, err := os.ReadFile(given)
	if err != nil {
		return nil
	}
	return &memoryFile{data: data}
}

func noSuchFile(name string) error { return &fs.PathError{Op: "open", Path: name, Err: syscall.ENOENT} }

func (s *scratch) open(m *machine.Machine, name string, mode stream.Mode) (*stream.Stream, error) {
	var f *memoryFile
	if mode != stream.Write {
		f = s.current(m, name)
	}
	if f == nil && mode == stream.Read {
		return nil, noSuchFile(name)
	}
	if f == nil {
		f = new(memoryFile)
	}
	s.files[scratchKey(name)] = f
	device := &memoryDevice{file: f}
	if mode == stream.Append {
		device.at = len(f.data)
	}
	opened := m.Streams.OpenInMemory(device, mode)
	opened.FileName, opened.Encoding = name, m.Streams.Encoding
	return opened, nil
}

// remove deletes a file, and returns what it was.
func (s *scratch) remove(m *machine.Machine, name string) (*memoryFile, error) {
	f := s.current(m, name)
	if f == nil {
		return nil, noSuchFile(name)
	}
	s.files[scratchKey(name)] = nil
	return f, nil
}

func (s *scratch) rename(m *machine.Machine, from, to string) error {
	f, err := s.remove(m, from)
	if err == nil {
		s.files[scratchKey(to)] = f
	}
	return err
}

func (s *scratch) temporaryName(base string) string {
	s.temporary++
	return "tmp/" + path.Base(base+"_"+strconv.Itoa(s.temporary))
}

// sizeOf returns the length of a file, in memory or on the disk, and whether it is a plain file.
func sizeOf(m *machine.Machine, file term.Term) (size int64, isPlain bool, err error) {
	name := textual.MustStrict(file)
	f, isChanged := scratchOf(m).find(name)
	if f != nil {
		return int64(len(f.data)), true, nil
	}
	if isChanged {
		return 0, false, noSuchFile(name)
	}
	place, isGiven := m.Readable(name)
	if !isGiven {
		place = allowedPath(m, "access", "file", file)
	}
	info, err := os.Stat(place)
	if err != nil {
		return 0, false, err
	}
	return info.Size(), info.Mode().IsRegular(), nil
}
