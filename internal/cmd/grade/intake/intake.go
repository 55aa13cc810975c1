// Package intake finds students' Prolog in what a teacher has: files, folders, zips, and a course site's export.
package intake

import (
	"errors"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"
)

// Submission is one student's work. It is read only when Files is called.
type Submission struct {
	Name string // the argument, or the entry of the export
	Identity
	list   func() ([]entry, error)
	chosen bool // it is one file that the teacher named, and so Prolog whatever it is called
}

// File is a Prolog file.
type File struct {
	Name string
	Text []byte
}

// One returns the submission in a file, a folder or a zip.
func One(name string) Submission {
	base := norm.NFC.String(filepath.Base(name))
	s := Submission{Name: name}
	s.Identity, _, _ = identify(base)
	if info, err := os.Stat(name); err == nil && info.IsDir() {
		s.list = func() ([]entry, error) { return folderEntries(name) }
	} else {
		s.chosen = !isZip(name)
		s.list = func() ([]entry, error) { return []entry{diskEntry(name, name)}, nil }
	}
	return s
}

// Each returns the submissions in an export, which is a folder or a zip. It passes over the teacher's own files.
// A zip stays open for as long as its submissions are in use.
func Each(export string, own []string) ([]Submission, error) {
	info, err := os.Stat(export)
	var tops []top
	switch {
	case err != nil:
	case info.IsDir():
		tops, err = folderTops(export, own)
	default:
		tops, err = zipTops(export, info.Size())
	}
	if err == nil {
		tops, err = unwrapped(tops)
	}
	if err == nil && len(tops) == 0 {
		err = errors.New("it holds no submission")
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", export, causeOf(err))
	}
	return gather(tops), nil
}

// top is an entry at the top of an export.
type top struct {
	name   string
	file   entry                   // if it is one
	folder func() ([]entry, error) // otherwise
}

func folderTops(folder string, own []string) (tops []top, err error) {
	listed, err := os.ReadDir(folder)
	for _, d := range listed {
		name, disk := norm.NFC.String(d.Name()), filepath.Join(folder, d.Name())
		switch info, err := os.Stat(disk); {
		case isLitter(name) || slices.ContainsFunc(own, func(file string) bool { return SameFile(file, disk) }):
		case err == nil && info.IsDir():
			tops = append(tops, top{name: name, folder: func() ([]entry, error) { return folderEntries(disk) }})
		case err != nil || info.Mode().IsRegular():
			tops = append(tops, top{name: name, file: diskEntry(name, disk)})
		}
	}
	return tops, err
}

func zipTops(name string, size int64) ([]top, error) {
	file, err := os.Open(name)
	if err != nil {
		return nil, err
	}
	entries, err := zipEntries(file, size)
	if err != nil {
		return nil, errors.Join(err, file.Close())
	}
	return topsOf(entries), nil
}

func topsOf(entries []entry) (tops []top) {
	folders := map[string][]entry{}
	for _, e := range entries {
		name, rest, inFolder := strings.Cut(e.path, "/")
		if !inFolder {
			tops = append(tops, top{name: name, file: e})
			continue
		}
		if folders[name] == nil {
			tops = append(tops, top{name: name, folder: func() ([]entry, error) { return folders[name], nil }})
		}
		e.path = rest
		folders[name] = append(folders[name], e)
	}
	return tops
}

// unwrapped looks inside the one folder of an export that was unpacked and packed again.
func unwrapped(tops []top) ([]top, error) {
	if len(tops) != 1 || tops[0].folder == nil {
		return tops, nil
	}
	if who, _, _ := identify(tops[0].name); who.Site != "" {
		return tops, nil
	}
	entries, err := tops[0].folder()
	inside := topsOf(slices.DeleteFunc(slices.Clone(entries), func(e entry) bool { return e.open == nil }))
	for _, t := range inside {
		if who, _, _ := identify(t.name); who.Site != "" {
			if len(entries) > MaxEntries && entries[0].disk != "" { // the listing of a folder has stopped there
				return nil, fmt.Errorf("give --each the folder %s inside it", tops[0].name)
			}
			return inside, err
		}
	}
	return tops, err
}

// gather joins the entries that have the same student's name and number.
func gather(tops []top) (all []Submission) {
	known := map[Identity]int{}
	for _, t := range tops {
		who, label, file := identify(t.name)
		list := t.folder
		if list == nil {
			t.file.path = file
			list = func() ([]entry, error) { return []entry{t.file}, nil }
		}
		if i, seen := known[who]; seen && who.ID != "" {
			earlier := all[i].list
			all[i].list = func() ([]entry, error) {
				first, err := earlier()
				second, later := list()
				return slices.Concat(first, second), errors.Join(err, later)
			}
			continue
		}
		known[who] = len(all)
		all = append(all, Submission{Name: label, Identity: who, list: list})
	}
	return all
}

// SameFile reports whether two paths lead to one file.
func SameFile(a, b string) bool {
	first, err := os.Stat(a)
	second, later := os.Stat(b)
	return err == nil && later == nil && os.SameFile(first, second)
}

// ReadFile reads one of the teacher's files.
func ReadFile(name string) (File, error) {
	u := unpacker{left: MaxSubmissionSize}
	text, err := u.take(diskEntry(name, name), MaxFileSize)
	return File{name, text}, err
}

// Files reads the submission's Prolog files. The error says why there is none.
func (s Submission) Files() (files []File, err error) {
	u := unpacker{left: MaxSubmissionSize}
	entries, err := s.list()
	if err == nil {
		err = u.add(entries, 0)
	}
	if err != nil {
		return nil, err
	}
	if s.Site == "" && !s.chosen && holdsClass(u.found) {
		return nil, errors.New("this is an export with several students' work; give it to --each")
	}
	programs := u.found
	if !s.chosen {
		programs = prologAmong(u.found)
	}
	for _, e := range programs {
		text, err := u.take(e, MaxFileSize)
		if err != nil {
			return nil, err
		}
		files = append(files, File{e.path, text})
	}
	switch {
	case len(files) > 0:
		return files, nil
	case len(u.found) == 0:
		return nil, errors.New("the submission is empty")
	case len(u.found) == 1:
		return nil, fmt.Errorf("there is no Prolog file, only %s", u.found[0].path)
	}
	return nil, fmt.Errorf("there is no Prolog file among %s and %d more", u.found[0].path, len(u.found)-1)
}

func holdsClass(entries []entry) bool {
	students := map[string]bool{}
	for _, e := range entries {
		for part := range strings.SplitSeq(e.path, "/") {
			if who, _, _ := identify(part); who.Site == Moodle {
				students[who.ID] = true
			}
		}
	}
	return len(students) > 1
}

// prologAmong picks the files that are named as Prolog. Failing that, it takes plain text that is no README.
func prologAmong(entries []entry) []entry {
	for _, extensions := range [][]string{prologExtensions, {".txt", ""}} {
		picked := slices.DeleteFunc(slices.Clone(entries), func(e entry) bool {
			name := strings.ToLower(path.Base(e.path))
			if isProlog := slices.Contains(prologExtensions, path.Ext(strings.TrimSuffix(name, ".txt"))); isProlog {
				return false
			}
			return !slices.Contains(extensions, path.Ext(name)) || strings.HasPrefix(name, "readme")
		})
		if len(picked) > 0 {
			return picked
		}
	}
	return nil
}
