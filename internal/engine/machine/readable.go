package machine

import (
	"path/filepath"
	"strings"
)

// readable has the files that the sandbox lets a program read, by their names without folders.
type readable struct{ paths map[string]string }

// AllowReading lets a program in the sandbox read the file at path. It finds the file by its name, in whatever folder.
func (m *Machine) AllowReading(path string) {
	r := State[readable](m)
	if r.paths == nil {
		r.paths = map[string]string{}
	}
	r.paths[filepath.Base(path)] = path
}

// Readable returns the path of the file that AllowReading has given for name.
func (m *Machine) Readable(name string) (path string, ok bool) {
	path, ok = State[readable](m).paths[name[strings.LastIndexAny(name, `/\`)+1:]]
	return path, ok
}
