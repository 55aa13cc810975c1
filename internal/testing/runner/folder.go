package runner

import (
	"cmp"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"

	"chessprolog/internal/testing/shield"
	"chessprolog/internal/text"
)

// folder is the empty folder of the rule, once the teacher's files and the student's are in it.
type folder struct {
	entries []*entry
	// programs are the student's entries that must be loaded, and handOuts the teacher's.
	programs, handOuts []*entry
	tests              *entry
	// standIn is the student's only program, if it stands for the one file that the tests ask for and nobody has.
	standIn *entry
	wanted  string
	// replaced names the hand-outs that a different file of the student's has replaced.
	replaced []string
}

// entry is a file in the folder.
type entry struct {
	File
	author shield.Author
	label  string // what messages and the loader call it; no two entries have the same
	copy   string // where a program can open it, once one has
}

func (e *entry) source() string { return text.Decode(e.content()) }

func (f File) content() []byte {
	if f.Text == nil && f.Path != "" {
		data, _ := os.ReadFile(f.Path) // whoever named it has checked that it can be read
		return data
	}
	return f.Text
}

// Label is what messages call the file.
func (f File) Label() string { return cmp.Or(f.Path, f.Name) }

func newFolder(exam *Exam, answer Answer, keepHandOuts bool) *folder {
	f := new(folder)
	own := slices.Concat(answer.Programs, answer.Data)
	isDropped := make([]bool, len(own))
	// A student's copy of the tests gives way, even if it is an old one. Other work by that name stays.
	for _, tests := range append([]File{exam.Tests}, exam.MoreTests...) {
		f.add(tests, shield.Tests)
		if i := Find(own, tests.Name, ""); i >= 0 {
			isDropped[i] = sameText(own[i], tests) || len(answer.Programs) > 1 && hasUnit(own[i].content())
		}
	}
	f.tests = f.entries[0]

	for n, given := range slices.Concat(exam.HandOuts, exam.Available) {
		isLoadedFirst := n < len(exam.HandOuts)
		i := Find(own, given.Name, "")
		switch {
		case i < 0:
		case sameText(own[i], given): // the student has handed it back
			isDropped[i] = true
		case exam.isReplaceable(given, isLoadedFirst):
			continue
		case keepHandOuts:
			isDropped[i] = i >= len(answer.Programs) // two programs can both be loaded
		default:
			f.replaced = append(f.replaced, given.Name)
			continue
		}
		e := f.add(given, shield.HandOut)
		if isLoadedFirst {
			f.handOuts = append(f.handOuts, e)
		}
	}

	for i, file := range own {
		if isDropped[i] {
			continue
		}
		e := f.add(file, shield.Student)
		if i < len(answer.Programs) {
			f.programs = append(f.programs, e)
		}
	}
	f.findStandIn(exam.Asked)
	return f
}

func sameText(a, b File) bool { return text.Decode(a.content()) == text.Decode(b.content()) }

func (f *folder) add(file File, author shield.Author) *entry {
	e := &entry{File: file, author: author, label: file.Label()}
	if f.labelled(e.label) != nil {
		e.label += " (submitted)"
	}
	f.entries = append(f.entries, e)
	return e
}

// findStandIn lets a file such as ann.pl be the hw.pl of the tests. With one file on each side there is no choice.
func (f *folder) findStandIn(asked []string) {
	if len(f.programs) != 1 {
		return
	}
	var missing []string
	for _, name := range asked {
		switch f.find(name, "") {
		case f.programs[0]:
			return
		case nil:
			missing = append(missing, keyOf(name))
		}
	}
	if len(slices.Compact(missing)) == 1 {
		f.standIn, f.wanted = f.programs[0], missing[0]
	}
}

func (f *folder) labelled(label string) *entry {
	if i := slices.IndexFunc(f.entries, func(e *entry) bool { return e.label == label }); i >= 0 {
		return f.entries[i]
	}
	return nil
}

// find returns the entry that a name means in the file with the label from, or nil.
func (f *folder) find(name, from string) *entry {
	// The student's come first, since one may have the name of the tests.
	e := cmp.Or(
		f.findAmong(name, from, func(e *entry) bool { return e.author == shield.Student }),
		f.findAmong(name, from, func(e *entry) bool { return e.author != shield.Student }),
	)
	if e == nil && keyOf(name) == f.wanted {
		return f.standIn
	}
	return e
}

func (f *folder) findAmong(name, from string, isCandidate func(*entry) bool) *entry {
	if asker := f.labelled(from); asker != nil {
		from = asker.Name
	}
	var entries []*entry
	var files []File
	for _, e := range f.entries {
		if isCandidate(e) {
			entries, files = append(entries, e), append(files, e.File)
		}
	}
	if i := Find(files, name, from); i >= 0 {
		return entries[i]
	}
	return nil
}

// Find returns the index of the file that a name means in the file from, or -1.
//
// That is the file at that path, or else the only one of that name in any folder and any case, since a path is
// often one on the student's own computer. The number that a site adds to a second upload is passed over.
func Find(files []File, name, from string) int {
	place := withoutExtension(path.Join(path.Dir(from), strings.ReplaceAll(name, `\`, "/")))
	key := keyOf(name)
	for _, matches := range []func(string) bool{
		func(file string) bool { return withoutExtension(file) == place },
		func(file string) bool { return keyOf(file) == key },
		func(file string) bool { return isCopy(keyOf(file), key) },
	} {
		var found []int
		for i, file := range files {
			if matches(file.Name) {
				found = append(found, i)
			}
		}
		if len(found) == 1 {
			return found[0]
		}
	}
	return -1
}

// keyOf is the name of a file, whatever its folder and its case, and without an extension that says Prolog.
func keyOf(name string) string {
	return strings.ToLower(withoutExtension(name[strings.LastIndexAny(name, `/\`)+1:]))
}

func withoutExtension(name string) string {
	for _, extension := range []string{".pl", ".pro", ".prolog", ".pl.txt", ".pro.txt", ".prolog.txt"} {
		if stem := len(name) - len(extension); stem > 0 && strings.EqualFold(name[stem:], extension) {
			return name[:stem]
		}
	}
	return name
}

var copyNumber = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^(-\d{1,2}| ?\(\d{1,2}\))+$`) })

// isCopy reports whether key is original with a number such as -1 or (1) before its extension.
func isCopy(key, original string) bool {
	extension := path.Ext(original)
	rest, hasStart := strings.CutPrefix(key, strings.TrimSuffix(original, extension))
	number, hasEnd := strings.CutSuffix(rest, extension)
	return hasStart && hasEnd && number != "" && copyNumber().MatchString(number)
}
