// Package intake finds out whose work is whose, in what a teacher has: files, folders, zips, and the
// exports of course sites.
//
// Start with [Gather], which lists a class, and go on to [Submission.Read], which reads one student's files.
// Neither guesses. Where names leave it open whose a file is, Gather fails and says what settles it.
// Where work cannot be read, Read gives a [Hold].
package intake

import (
	"fmt"
	"os"
	"path/filepath"

	"chessprolog/internal/text"
)

// Site is a course site whose way of naming entries is known.
type Site string

// The sites.
const (
	Moodle      Site = "Moodle"
	Canvas      Site = "Canvas"
	Blackboard  Site = "Blackboard"
	Brightspace Site = "Brightspace"
	Gradescope  Site = "Gradescope"
	Classroom   Site = "GitHub Classroom"
)

// Identity is what an export tells of the student, or the group, that handed in a submission.
type Identity struct {
	Student    string
	ID         string   // the site's number or user name for the student; empty without a Site
	Site       Site     // empty for a plain file, folder or zip
	Attachment string   // Canvas's number for one of the files
	Members    []Member // those whom Gradescope lists for the submission
}

// Member is one of the students who handed in a submission to Gradescope.
type Member struct{ Name, ID, Email string }

// Submission is one student's work. Its files stay where they are until [Submission.Read].
type Submission struct {
	Name string // the argument, or the entry of the export
	Identity
	parts  []part // the entries that make it up
	chosen bool   // it is one file that the teacher named, and so Prolog whatever it is called
}

// Class is the submissions of one run.
type Class struct {
	Submissions []Submission
	Notes       []string // for the teacher: how each export was read
}

// Gather lists the submissions in some exports, and then those that are named one by one.
// In an export, it passes over the teacher's own files. A zip stays open for as long as the class is in use.
func Gather(exports, named, own []string) (Class, error) {
	var class Class
	for _, name := range exports {
		found, err := readExport(name, own)
		if err != nil {
			return Class{}, fmt.Errorf("%s: %w", name, causeOf(err))
		}
		class.Submissions = append(class.Submissions, found.Submissions...)
		for _, note := range found.Notes {
			class.Notes = append(class.Notes, name+": "+note)
		}
	}
	single, err := readNamed(named)
	if err != nil {
		return Class{}, err
	}
	class.Submissions = append(class.Submissions, single...)
	tellApart(class.Submissions)
	return class, nil
}

// One returns the submission in a file, a folder or a zip. It reads nothing from the name.
func One(name string) Submission {
	t := diskTop(name)
	return Submission{
		Name:     name,
		Identity: Identity{Student: studentIn(t)},
		parts:    []part{{top: t}},
		chosen:   !t.isFolder() && !isZip(name),
	}
}

// readNamed gives each name a submission of its own. The names may still be a site's, as after export/*.
func readNamed(names []string) ([]Submission, error) {
	all := make([]Submission, len(names))
	tops := make([]top, len(names))
	for i, name := range names {
		all[i] = One(name)
		tops[i] = all[i].parts[0].top
	}
	_, claims, err := recognise(export{tops: tops})
	if err != nil {
		return all, nil // the teacher has said what is a submission, so the names need not
	}
	first := map[string]string{}
	for i, c := range claims {
		if c == nil || c.sitesOwn {
			continue
		}
		other, twice := first[c.key]
		if twice && filepath.Dir(other) == filepath.Dir(names[i]) && other != names[i] {
			return nil, fmt.Errorf("%s and %s are one student's, going by %s's names; give their folder to --each",
				other, names[i], c.Site)
		}
		first[c.key] = names[i]
		all[i].Identity = c.Identity
		all[i].parts[0].claim = *c
	}
	return all, nil
}

// tellApart gives namesakes, such as ann/hw.pl and bo/hw.pl, their whole names.
func tellApart(class []Submission) {
	namesakes := map[string]int{}
	for _, s := range class {
		namesakes[s.Student]++
	}
	for i, s := range class {
		if s.Site == "" && namesakes[s.Student] > 1 {
			class[i].Student = text.DecodeName(s.Name)
		}
	}
}

// SameFile reports whether two paths lead to one file.
func SameFile(a, b string) bool {
	first, err := os.Stat(a)
	if err != nil {
		return false
	}
	second, err := os.Stat(b)
	return err == nil && os.SameFile(first, second)
}

// ReadFile reads one of the teacher's files.
func ReadFile(name string) (File, error) {
	data, fits, err := diskEntry(name, name).read(MaxFileSize)
	if err != nil {
		return File{Name: name}, fmt.Errorf("cannot read %s: %w", name, causeOf(err))
	}
	if !fits {
		return File{Name: name}, fmt.Errorf("%s is larger than the limit of %d MB", name, MaxFileSize>>20)
	}
	return File{name, data}, nil
}
