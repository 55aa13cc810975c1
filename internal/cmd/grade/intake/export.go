package intake

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"chessprolog/internal/text"
)

// export is a folder or a zip that holds a class.
type export struct {
	name   string // without its folder or its extension
	tops   []top
	zipped bool
}

// top is an entry at the top of an export.
type top struct {
	name       string
	file       entry                   // if it is a file
	list       func() ([]entry, error) // if it is a folder: all the files below it
	inside     func() ([]top, error)   // if it is a folder: the folder as an export
	repository bool                    // it is a folder that git keeps
}

func (t top) isFolder() bool { return t.list != nil }

// part is an entry of an export, with what its name says.
type part struct {
	top
	claim
}

// readExport lists the submissions in an export, with notes on how it was read.
func readExport(name string, own []string) (Class, error) {
	e, err := openExport(name, own)
	if err != nil {
		return Class{}, err
	}
	e, err = unwrap(e)
	if err != nil {
		return Class{}, err
	}
	site, claims, err := recognise(e)
	if err != nil {
		return Class{}, err
	}
	class := join(e.tops, claims)
	if site == Gradescope {
		class = append(class, absentFromGradescope(e)...)
	}
	if len(class) == 0 {
		return Class{}, errors.New("it holds no submission")
	}
	isAlone := site == "" && len(class) == 1
	if isAlone && mayBeClass(class[0]) {
		return Class{}, fmt.Errorf("its only entry, %s, may be one student's work or a whole class; "+
			"for a class, give that entry to --each, and for one student, name it without --each", class[0].Name)
	}
	notes := describe(site, class)
	if isAlone && (e.tops[0].isFolder() || isZip(class[0].Name)) {
		notes = append(notes, "if "+class[0].Name+" holds the whole class, give that to --each")
	}
	return Class{class, notes}, nil
}

func openExport(name string, own []string) (export, error) {
	info, err := os.Stat(name)
	if err != nil {
		return export{}, err
	}
	e := export{name: baseName(name), zipped: !info.IsDir()}
	if info.IsDir() {
		e.tops, err = folderTops(name, own)
		return e, err
	}
	file, err := os.Open(name)
	if err != nil {
		return export{}, err
	}
	entries, err := zipEntries(file, info.Size())
	if err != nil {
		_ = file.Close() // it was only read
		return export{}, errors.New("it is neither a folder nor a whole zip; download it again, or unpack it yourself")
	}
	e.name, e.tops = bare(e.name), zipTops(entries)
	return e, nil
}

// baseName is the last part of a path, also when the path is . or ..
func baseName(path string) string {
	whole, err := filepath.Abs(path)
	if err == nil {
		path = whole
	}
	return text.DecodeName(filepath.Base(path))
}

func diskTop(path string) top {
	t := top{name: baseName(path)}
	info, err := os.Stat(path)
	if err != nil || !info.IsDir() {
		t.file = diskEntry(t.name, path)
		return t
	}
	t.list = func() ([]entry, error) { return folderEntries(path) }
	t.repository = slices.ContainsFunc(gitFolders, func(name string) bool {
		_, err := os.Lstat(filepath.Join(path, name))
		return err == nil
	})
	return t
}

var gitFolders = []string{".git", ".github"}

func folderTops(folder string, own []string) ([]top, error) {
	listed, err := os.ReadDir(folder)
	var tops []top
	for _, d := range listed {
		path := filepath.Join(folder, d.Name())
		isOwn := slices.ContainsFunc(own, func(file string) bool { return SameFile(file, path) })
		if isOwn || isLitterAtTop(d.Name()) {
			continue
		}
		t := diskTop(path)
		if t.isFolder() {
			t.inside = func() ([]top, error) { return folderTops(path, own) }
		} else if !d.Type().IsRegular() {
			t.file = linkedEntry(t.name, path)
		}
		tops = append(tops, t)
	}
	return tops, err
}

// zipTops sorts the entries of a zip, which are in the order of their paths, into its files and folders.
func zipTops(entries []entry) []top {
	var tops []top
	for len(entries) > 0 {
		name, _, isFolder := strings.Cut(entries[0].path, "/")
		t, size := top{name: name, file: entries[0]}, 1
		if isFolder {
			for size < len(entries) && strings.HasPrefix(entries[size].path, name+"/") {
				size++
			}
			t = zipFolder(name, entries[:size])
		}
		entries = entries[size:]
		if !isLitterAtTop(name) {
			tops = append(tops, t)
		}
	}
	return tops
}

func zipFolder(name string, entries []entry) top {
	t := top{name: name}
	var below []entry
	for _, e := range entries {
		e.path = strings.TrimPrefix(e.path, name+"/")
		if e.path == "" {
			continue // the folder itself
		}
		first, _, _ := strings.Cut(e.path, "/")
		t.repository = t.repository || slices.Contains(gitFolders, first)
		below = append(below, e)
	}
	t.list = func() ([]entry, error) { return filesAmong(below), nil }
	t.inside = func() ([]top, error) { return zipTops(below), nil }
	return t
}

// unwrap goes into the one folder that an export has around it, once it has been zipped or unzipped.
func unwrap(e export) (export, error) {
	if len(e.tops) != 1 || !e.tops[0].isFolder() || isFromSite(e) {
		return e, nil
	}
	tops, err := e.tops[0].inside()
	if err != nil {
		return e, err
	}
	inner := export{name: e.tops[0].name, tops: tops}
	isWrapper := e.zipped || inner.name == e.name
	deeper, err := unwrap(inner)
	if isWrapper || isFromSite(deeper) {
		return deeper, err
	}
	return e, nil
}

func isFromSite(e export) bool {
	site, _, _ := recognise(e)
	return site != ""
}

// mayBeClass reports whether the only entry of an export could as well be the export itself:
// two of its files answer the same question, and neither is named as a version of the other, like hw_old.pl.
func mayBeClass(s Submission) bool {
	work, hold := s.Read()
	if hold != nil {
		return hold.Cause == holdsClass || hold.Cure == keepOne // as with ann.zip and bo.zip, each of hw.pl
	}
	definer := map[string]string{}
	for _, file := range work.Programs {
		name := bare(file.Name)
		for _, head := range ownHeadsIn(file.Text) {
			other, isDefined := definer[head]
			if isDefined && !strings.HasPrefix(name, other) && !strings.HasPrefix(other, name) {
				return true
			}
			definer[head] = name
		}
	}
	return false
}

// join makes one submission of the entries that a site gives to one student. Any other entry is its own.
func join(tops []top, claims []*claim) []Submission {
	var class []Submission
	place := map[string]int{}
	for i, t := range tops {
		c := claims[i]
		if c == nil {
			class = append(class, Submission{Name: t.name, Identity: Identity{Student: studentIn(t)}, parts: []part{{top: t}}})
			continue
		}
		if c.sitesOwn {
			continue
		}
		if _, seen := place[c.key]; !seen {
			place[c.key] = len(class)
			class = append(class, Submission{})
		}
		s := &class[place[c.key]]
		s.parts = append(s.parts, part{t, *c})
		if s.Attachment == "" {
			s.Attachment = c.Attachment
		}
	}
	for _, i := range place {
		s := &class[i]
		slices.SortStableFunc(s.parts, func(a, b part) int { return b.when.Compare(a.when) })
		last := s.parts[0].claim
		last.Attachment = s.Attachment
		s.Name, s.Identity = last.label, last.Identity
	}
	return class
}

// studentIn names the student of an entry that is no site's.
func studentIn(t top) string {
	if t.isFolder() {
		return t.name
	}
	return bare(t.name)
}

// describe says how an export was read, so that a teacher who knows the size of the class sees a misreading.
func describe(site Site, class []Submission) []string {
	var strays, repeaters []string
	students := 0
	for _, s := range class {
		if s.Site != site {
			strays = append(strays, s.Name)
			continue
		}
		students += max(1, len(s.Members))
		if len(s.parts) > 0 && s.parts[0].attempt != s.parts[len(s.parts)-1].attempt {
			repeaters = append(repeaters, s.Student)
		}
	}
	kind := fmt.Sprintf("a %s export", site)
	if site == "" {
		kind = "a plain folder"
	}
	count := fmt.Sprintf("%d students", students)
	if students == 1 {
		count = "1 student"
	}
	notes := []string{kind + " with " + count}
	if strays != nil {
		notes = append(notes, fmt.Sprintf("not named as %s does, so each has a row of its own: %s", site, some(strays)))
	}
	if repeaters != nil {
		notes = append(notes, "the last of several attempts counts for "+some(repeaters))
	}
	return notes
}

// some lists the first few names.
func some(names []string) string {
	const shown = 10
	if len(names) > shown {
		return fmt.Sprintf("%s and %d more", strings.Join(names[:shown], ", "), len(names)-shown)
	}
	return strings.Join(names, ", ")
}
