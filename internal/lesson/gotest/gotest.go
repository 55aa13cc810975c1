// Package gotest checks a student's answers to the exercises in Go. It builds a lesson's tests with the
// student's own go command, and runs those of one exercise under a time limit. Start with [Folder.Check].
package gotest

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"regexp"
	"strings"
	"time"

	"chessprolog/internal/lesson"
)

// Missing says what to do when [Installed] is false.
const Missing = `This exercise is in Go, and there is no go command on your PATH. Install Go 1.23 or later
from https://go.dev/dl/, and open a new terminal. The exercises in Prolog work without it.
`

// Installed reports whether there is a go command.
func Installed() bool {
	_, err := exec.LookPath("go")
	return err == nil
}

// buildFolder keeps the test programs between runs, so that Go builds only what has changed.
const buildFolder = ".build"

// Folder is a student's copy of a course.
type Folder struct {
	// Limit is the time for one test.
	Limit time.Duration

	path   string
	course *lesson.Course
	faults map[string]string // what Go said of each lesson that has been built; "" if it compiled
}

// Open returns the copy of course that is at path. It sees the files as they are when a lesson is first checked.
func Open(path string, course *lesson.Course) (*Folder, error) {
	path, err := filepath.Abs(path)
	return &Folder{Limit: 10 * time.Second, path: path, course: course, faults: map[string]string{}}, err
}

// Check runs the tests of an exercise in order, up to the first that does not pass.
// An error means that the tests themselves are faulty, or that they could not be run.
func (f *Folder) Check(ctx context.Context, e *lesson.Exercise) (lesson.Result, error) {
	if !Installed() {
		return lesson.Result{Explanation: Missing}, nil
	}
	tests := regexp.MustCompile(`(?m)^func (Test\w*)\(\w+ \*testing\.T\)`).FindAllStringSubmatch(e.Tests, -1)
	if tests == nil {
		return lesson.Result{}, fmt.Errorf("%s/%s_test.go:1:1: the file has no test", e.Folder, e.Name)
	}
	if err := f.build(ctx, e.Folder); err != nil {
		return lesson.Result{}, err
	}
	if fault := f.faults[e.Folder]; fault != "" {
		return lesson.Result{Explanation: "Go cannot build this lesson:\n\n" + excerpt(fault)}, nil
	}
	for _, test := range tests {
		explanation, err := f.run(ctx, e.Folder, test[1])
		if explanation != "" || err != nil {
			return lesson.Result{Explanation: explanation}, err
		}
	}
	return lesson.Result{Passed: true}, nil
}

// Blames reports whether the compiler has found fault with the answer to e. That stops the tests of its
// whole lesson, and of those that import it.
func (f *Folder) Blames(e *lesson.Exercise) bool {
	for _, fault := range f.faults {
		if strings.Contains(filepath.ToSlash(fault), e.Folder+"/"+e.File()+":") {
			return true
		}
	}
	return false
}

func (f *Folder) program(folder string) string {
	return filepath.Join(f.path, buildFolder, folder+".test.exe") // Windows needs the ending, and no system minds it
}

// build compiles the tests of a lesson, once.
func (f *Folder) build(ctx context.Context, folder string) error {
	if _, done := f.faults[folder]; done {
		return nil
	}
	overlay, err := f.writeOverlay()
	if err != nil {
		return err
	}
	cmd := exec.CommandContext(ctx, "go", "test", "-c", "-vet=off", "-ldflags=-s", "-overlay", overlay,
		"-o", f.program(folder), "./"+folder)
	cmd.Dir, cmd.Env = f.path, append(os.Environ(), "GOWORK=off")
	said, err := cmd.CombinedOutput()
	switch {
	case err == nil:
		f.faults[folder] = ""
	case errors.As(err, new(*exec.ExitError)) && len(said) > 0 && ctx.Err() == nil:
		f.faults[folder] = string(said)
	default:
		return fmt.Errorf("cannot run go: %w", err)
	}
	return nil
}

// writeOverlay has Go take the tests, and the Prolog that they embed, from the course. Students are free to try
// things in their own copies, and that must not change a verdict.
func (f *Folder) writeOverlay() (name string, err error) {
	replace := map[string]string{}
	for _, l := range f.course.Lessons {
		for _, file := range l.Files {
			if !f.isChangedCheck(l, file) {
				continue
			}
			original := filepath.Join(f.path, buildFolder, l.Folder, file.Name)
			replace[filepath.Join(l.Folder, file.Name)] = original
			err = errors.Join(err, write(original, []byte(file.Text)))
		}
	}
	data, _ := json.Marshal(map[string]map[string]string{"Replace": replace}) // strings always encode
	name = filepath.Join(f.path, buildFolder, "overlay.json")
	return name, errors.Join(err, write(name, data))
}

// isChangedCheck reports whether file is a part of the check, and the student's copy of it differs.
func (f *Folder) isChangedCheck(l *lesson.Lesson, file lesson.File) bool {
	hasGo := false
	for _, e := range l.Exercises() {
		if e.File() == file.Name {
			return false
		}
		hasGo = hasGo || e.Language == lesson.Go
	}
	isCheck := strings.HasSuffix(file.Name, "_test.go") || path.Ext(file.Name) == ".pl"
	if !hasGo || !isCheck {
		return false
	}
	students, _ := os.ReadFile(filepath.Join(f.path, l.Folder, file.Name)) // a missing file differs
	return string(students) != file.Text
}

func write(name string, data []byte) error {
	return errors.Join(os.MkdirAll(filepath.Dir(name), 0o777), os.WriteFile(name, data, 0o666))
}
