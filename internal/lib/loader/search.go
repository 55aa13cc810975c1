package loader

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"chessprolog/internal/engine/term"
	"chessprolog/internal/text"
)

// MaxFileSize is the size of the largest source file, in bytes.
const MaxFileSize = 64 << 20

// locate finds a source file. The extension may be left out, and a relative name starts from the file that is loading.
func (l *Loader) locate(name string) string {
	if l.Files != nil {
		return l.supplied(name)
	}
	if found, ok := l.search(name); ok {
		return found
	}
	missing := term.ExistenceError("source_sink", term.NewAtom(name))
	if info, err := os.Stat(name); err == nil && info.IsDir() {
		missing.Because(name + " is a folder, not a file")
	}
	panic(missing)
}

// search is locate for the disk.
func (l *Loader) search(name string) (found string, ok bool) {
	var tries []string
	if l.reading != nil && !filepath.IsAbs(name) {
		beside := filepath.Join(filepath.Dir(l.reading.file), name)
		tries = append(tries, beside+".pl", beside+".prolog", beside)
	}
	tries = append(tries, name+".pl", name+".prolog", name)
	for _, try := range tries {
		if _, ok := l.unsaved(try); ok {
			return try, true
		}
		if info, err := os.Stat(try); err == nil && !info.IsDir() {
			return try, true
		}
	}
	return "", false
}

func (l *Loader) unsaved(name string) (source string, ok bool) {
	if l.Overlay == nil {
		return "", false
	}
	return l.Overlay(absolute(name))
}

// supplied is locate for Files.
func (l *Loader) supplied(name string) (path string) {
	from := ""
	if l.reading != nil {
		from = l.reading.file
	}
	path, text, ok := l.Files(name, from)
	if !ok {
		panic(term.ExistenceError("source_sink", term.NewAtom(name)))
	}
	if l.texts == nil {
		l.texts = map[string]string{}
	}
	l.texts[path] = text
	return path
}

// pathOf gives a file that locate has found the one name by which it is known.
func (l *Loader) pathOf(name string) string {
	if l.Files != nil {
		return name
	}
	return absolute(name)
}

// read returns the text of a file of u, and notes when it was last changed.
func (l *Loader) read(u *unit, name string) string {
	if l.Files != nil {
		return text.Decode([]byte(l.texts[name]))
	}
	if source, ok := l.unsaved(name); ok {
		return text.Decode([]byte(source))
	}
	data, err := readLimited(name)
	var cause *fs.PathError
	switch {
	case errors.As(err, &cause):
		panic(term.PermissionError("open", "source_sink", term.NewAtom(name)).Because(cause.Err.Error()))
	case len(data) > MaxFileSize:
		why := fmt.Sprintf("%s is larger than the limit of %d MB", name, MaxFileSize>>20)
		panic(term.ResourceError("file_size").Because(why))
	}
	u.stamps[absolute(name)] = modified(name)
	if _, size := text.Marked(data); size > 0 && absolute(name) == u.path {
		u.encoding = text.UTF8 // a byte-order mark overrules the option and the flag
	}
	return text.Decode(data)
}

func readLimited(name string) ([]byte, error) {
	file, err := os.Open(name)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return io.ReadAll(io.LimitReader(file, MaxFileSize+1))
}

// absolute returns the path by which Prolog knows a file. It has / between its parts, on Windows too.
func absolute(name string) string {
	if path, err := filepath.Abs(name); err == nil {
		return filepath.ToSlash(path)
	}
	return name
}

func modified(name string) time.Time {
	if info, err := os.Stat(name); err == nil {
		return info.ModTime()
	}
	return time.Time{}
}
