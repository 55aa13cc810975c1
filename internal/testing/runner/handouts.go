package runner

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// MaxSource is the most bytes that a Prolog file of the teacher's may have.
const MaxSource = 16 << 20

// ReadFile reads a Prolog file of the teacher's.
func ReadFile(path string) (File, error) {
	file := File{Name: filepath.Base(path), Path: path}
	info, err := os.Stat(path)
	if err == nil && info.Size() > MaxSource {
		return file, fmt.Errorf("%s is larger than the limit of %d MB", path, MaxSource>>20)
	}
	file.Text, err = os.ReadFile(path)
	if cause, ok := err.(*fs.PathError); ok {
		return file, fmt.Errorf("cannot read %s: %w", path, cause.Err)
	}
	return file, err
}

// ReadTests reads a file of tests with its rules, or a folder of cases whose usual goal is given.
func (r *Runner) ReadTests(path, goal string) (err error) {
	if info, err := os.Stat(path); err == nil && info.IsDir() {
		r.Cases, err = readCases(path, goal)
		r.Tests = File{Path: path, Text: []byte{}}
		return err
	}
	r.Tests, err = ReadFile(path)
	if err != nil {
		return err
	}
	return r.ReadRules(r.Tests)
}

// AddHandOuts adds a file, or all the files in a folder but those for which isSecret reports true.
// A Prolog file is loaded before the answer, and any other can be opened or loaded by its name.
func (e *Exam) AddHandOuts(given string, isSecret func(path string) bool) error {
	root, err := filepath.EvalSymlinks(given)
	if err != nil {
		return fmt.Errorf("cannot read %s: there is no such file or folder", given)
	}
	return filepath.WalkDir(root, func(found string, d fs.DirEntry, err error) error {
		name, _ := filepath.Rel(root, found) // found is under root
		path, isNamed := filepath.Join(given, name), found == root
		isLitter := !isNamed && (strings.HasPrefix(filepath.Base(name), ".") || name == "__MACOSX" || isSecret(path))
		switch {
		case err != nil:
			return err
		case isLitter && d.IsDir():
			return filepath.SkipDir
		case isLitter || d.IsDir():
			return nil
		case isNamed:
			name = filepath.Base(given)
		}
		name = filepath.ToSlash(name)
		isProlog := withoutExtension(name) != name || isNamed && slices.Contains([]string{"", ".plt"}, filepath.Ext(name))
		if !isProlog {
			e.Available = append(e.Available, File{Name: name, Path: path})
			return canRead(path)
		}
		file, err := ReadFile(path)
		file.Name = name
		e.HandOuts = append(e.HandOuts, file)
		return err
	})
}

func canRead(path string) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	return file.Close()
}
