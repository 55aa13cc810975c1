package intake

import (
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
)

// Site is a course site whose way of naming entries is known.
type Site string

// The sites.
const (
	Moodle Site = "Moodle"
	Canvas Site = "Canvas"
)

// Identity is what the name of a submission tells of its student.
type Identity struct {
	Student string
	ID      string // the site's number for the student; empty without a Site
	Site    Site
}

type patterns struct{ moodle, canvas, copy *regexp.Regexp }

var compiled = sync.OnceValue(func() patterns {
	return patterns{
		// Name_123_assignsubmission_file is a folder, with or without a last _, or else the start of a file's name.
		moodle: regexp.MustCompile(`^((.*)_(\d+)_assignsubmission_[a-z0-9]+_?)(.*)$`),
		// name_LATE_123_456_file.pl has the student's number and then the file's.
		// Anonymous marking has anon_x7Yz2 for the first two.
		canvas: regexp.MustCompile(`^((?:LATE_)?(anon)_([A-Za-z0-9]{5})|(.+?)(?:_LATE|_late)?_(\d+))` +
			`_(?:\d+_(.+)|((?:text|link)\.html))$`),
		// Canvas adds -1 to a file that is handed in again, and a browser (1) to one that is saved again.
		copy: regexp.MustCompile(`(-\d{1,2}| ?\(\d{1,2}\))+$`),
	}
})

// identify reads the name of an entry. The label names the submission, and file is the name that the student gave.
func identify(name string) (who Identity, label, file string) {
	if m := compiled().moodle.FindStringSubmatch(name); m != nil {
		return Identity{m[2], m[3], Moodle}, m[1], m[4]
	}
	if m := compiled().canvas.FindStringSubmatch(name); m != nil {
		return Identity{m[2] + m[4], m[3] + m[5], Canvas}, m[1], m[6] + m[7]
	}
	return Identity{Student: bare(name)}, name, name
}

var prologExtensions = []string{".pl", ".pro", ".prolog"}

// IsData reports whether a file of the teacher's is one to read, such as words.txt, and not one to load.
func IsData(name string) bool {
	name = strings.ToLower(name)
	extension := filepath.Ext(strings.TrimSuffix(name, ".txt"))
	return filepath.Ext(name) != "" && extension != ".plt" && !slices.Contains(prologExtensions, extension)
}

// bare is a file's name without its extensions, which may be two, as in .pl.txt.
func bare(name string) string {
	for {
		extension := path.Ext(name)
		lower := strings.ToLower(extension)
		if extension == name || !slices.Contains(prologExtensions, lower) && lower != ".txt" && lower != ".zip" {
			return name
		}
		name = strings.TrimSuffix(name, extension)
	}
}

// Stem is what a file is called, whatever its folder, its extension and its case. A directive finds a file by it.
func Stem(name string) string {
	name = name[strings.LastIndexAny(name, `/\`)+1:]
	if _, _, file := identify(name); file != "" {
		name = file
	}
	return strings.ToLower(bare(name))
}

// Original is the Stem without the number that marks a copy.
func Original(name string) string { return compiled().copy.ReplaceAllString(Stem(name), "") }

// Find returns the file that a directive in the file from means by name, or -1.
// The path on the student's own computer matters only as far as it tells two files apart.
func Find(files []File, name, from string) int {
	wanted := strings.ToLower(bare(path.Join(path.Dir(from), strings.ReplaceAll(name, `\`, "/"))))
	for _, matches := range []func(File) bool{
		func(f File) bool { return strings.ToLower(bare(f.Name)) == wanted },
		func(f File) bool { return Stem(f.Name) == Stem(name) },
		func(f File) bool { return Original(f.Name) == Stem(name) },
	} {
		if i := slices.IndexFunc(files, matches); i >= 0 {
			return i
		}
	}
	return -1
}
