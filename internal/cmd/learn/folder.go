package learn

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"chessprolog/docs/course"
	"chessprolog/internal/lesson"
	"chessprolog/internal/text"
)

const defaultFolder = "prolog-course"

// findFolder lets a student who is in the course's folder, or in a lesson's, go on without naming it.
func findFolder(c *lesson.Course) string {
	for _, folder := range []string{".", ".."} {
		if hasCourse(folder, c) {
			return folder
		}
	}
	return defaultFolder
}

// hasCourse reports whether the lessons have been written into a folder.
func hasCourse(folder string, c *lesson.Course) bool {
	_, err := os.Stat(filepath.Join(folder, c.Lessons[0].Folder, c.Lessons[0].Page))
	return err == nil
}

func sameFolder(one, other string) bool {
	a, err := os.Stat(one)
	b, otherErr := os.Stat(other)
	return err == nil && otherErr == nil && os.SameFile(a, b)
}

// writeMissing writes the files of the course that folder lacks, and counts them.
func writeMissing(c *lesson.Course, folder string) (count int, err error) {
	contents := &lesson.Lesson{Files: []lesson.File{{Name: "README.md", Text: "# " + c.Title + "\n\n" + c.Intro + "\n"}}}
	contents.Files = slices.Concat(contents.Files, c.Shared, moduleFiles(c))
	for _, l := range append([]*lesson.Lesson{contents}, c.Lessons...) {
		for _, f := range l.Files {
			if err := create(filepath.Join(folder, l.Folder, f.Name), f.Text); err == nil {
				count++
			} else if !errors.Is(err, fs.ErrExist) {
				return count, err
			}
		}
	}
	return count, nil
}

// moduleFiles makes a course with Go exercises a module, unless it has a go.mod of its own.
func moduleFiles(c *lesson.Course) []lesson.File {
	hasGo := slices.ContainsFunc(c.Exercises(), func(e *lesson.Exercise) bool { return e.Language == lesson.Go })
	hasModule := slices.ContainsFunc(c.Shared, func(f lesson.File) bool { return f.Name == "go.mod" })
	if !hasGo || hasModule {
		return nil
	}
	return []lesson.File{{Name: "go.mod", Text: course.GoMod}, {Name: "go.sum", Text: course.GoSum}}
}

// create never touches a file that exists. It leaves no half of a file, which would pass for the student's work.
func create(path, text string) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	_, err = file.WriteString(text)
	if err = errors.Join(err, file.Close()); err != nil {
		_ = os.Remove(path) // the first error is the one to report
	}
	return err
}

// readAnswer reads just enough of a file that is too large for the check to refuse it.
func readAnswer(path string) (string, error) {
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		return "", fmt.Errorf("%s is not a file", path)
	}
	file, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer file.Close()
	data, err := io.ReadAll(io.LimitReader(file, lesson.MaxFile+1))
	if len(data) > lesson.MaxFile {
		return string(data), err
	}
	return text.Decode(data), err
}
