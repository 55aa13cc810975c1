package learn

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"chessprolog/docs/course"
	"chessprolog/internal/fixture"
	"chessprolog/internal/lesson"
	"chessprolog/internal/lesson/gotest"
)

// student is a folder that learn has written.
type student struct {
	*testing.T
	course *lesson.Course
	folder string
	inGo   []*lesson.Exercise
}

func newStudent(t *testing.T) student {
	c, err := lesson.Read(course.Files)
	if err != nil {
		t.Fatal(err)
	}
	s := student{T: t, course: c, folder: t.TempDir()}
	if _, err := writeMissing(c, s.folder); err != nil {
		t.Fatal(err)
	}
	for _, e := range c.Exercises() {
		if e.Language == lesson.Go {
			s.inGo = append(s.inGo, e)
		}
	}
	return s
}

func (s student) write(e *lesson.Exercise, file, text string) {
	if err := os.WriteFile(filepath.Join(s.folder, e.Folder, file), []byte(text), 0o644); err != nil {
		s.Fatal(err)
	}
}

func (s student) open() *gotest.Folder {
	folder, err := gotest.Open(s.folder, s.course)
	if err != nil {
		s.Fatal(err)
	}
	return folder
}

func (s student) check(folder *gotest.Folder, e *lesson.Exercise) lesson.Result {
	result, err := folder.Check(s.Context(), e)
	if err != nil {
		s.Fatal(err)
	}
	return result
}

// TestGoExercises goes through the course: the starters, then the solutions, and then wrong answers.
func TestGoExercises(t *testing.T) {
	s := newStudent(t)
	folder := s.open()
	for _, e := range s.inGo {
		if said := s.check(folder, e).Explanation; !strings.Contains(said, "not written yet") || len(e.Hints) < 2 {
			t.Errorf("%s should have two hints, and a starter that compiles and fails:\n%s", e.Name, said)
		}
	}
	for _, e := range s.inGo {
		s.write(e, e.File(), e.Solution)
	}
	folder = s.open()
	for _, e := range s.inGo {
		if result := s.check(folder, e); !result.Passed {
			t.Errorf("the solution of %s does not pass:\n%s", e.Name, result.Explanation)
		}
	}
	s.runOwnProlog()
	s.tryWrongAnswers()
}

// runOwnProlog runs the command that ends lesson 23.
func (s student) runOwnProlog() {
	ask := exec.Command("go", "run", "./ask", "-cut", "23-cut/board.pl", "queens(6, _Pieces), !, show(6, _Pieces)")
	ask.Dir = s.folder
	out, err := ask.CombinedOutput()
	page, _ := course.Files.ReadFile("23-cut/README.md")
	if err != nil || !strings.Contains(string(page), "```text\n"+string(out)+"```") {
		s.Errorf("the lesson does not show this, %v:\n%s", err, out)
	}
}

// tryWrongAnswers makes each case of wrong.txtar. Its lines are a part of the solution,
// what a student writes in its place, and then what they must be told.
func (s student) tryWrongAnswers() {
	tried := map[string]bool{}
	for _, c := range fixture.Read(s, "testdata/wrong.txtar") {
		name, _, _ := strings.Cut(c.Name, " ")
		e, lines := s.course.Exercise(name), strings.Split(strings.TrimSpace(c.Text), "\n")
		tried[name] = true
		s.write(e, e.File(), strings.Replace(e.Solution, lines[0], lines[1], 1))
		said := s.check(s.open(), e).Explanation
		for _, wanted := range lines[2:] {
			if !strings.Contains(filepath.ToSlash(said), wanted) {
				s.Errorf("%s: the student is not told %q:\n%s", c.Name, wanted, said)
			}
		}
		s.write(e, e.File(), e.Solution)
	}
	for _, e := range s.inGo {
		if !tried[e.Name] {
			s.Errorf("%s has no wrong answer to try", e.Name)
		}
	}
}

// TestATeachersGoExercise has tests that use nothing of our course.
func TestATeachersGoExercise(t *testing.T) {
	e := &lesson.Exercise{Name: "half", Folder: "one", Language: lesson.Go, Tests: `package one
import "testing"
func TestHalf(t *testing.T) { if got := Half(4); got != 2 { t.Fatal("half of 4 is not", got) } }`}
	c := &lesson.Course{Lessons: []*lesson.Lesson{{
		Folder: "one", Blocks: []lesson.Block{{Exercise: e}}, Files: []lesson.File{{Name: "half_test.go", Text: e.Tests}},
	}}}
	s := student{T: t, course: c, folder: t.TempDir()}
	if _, err := writeMissing(c, s.folder); err != nil {
		t.Fatal(err)
	}
	s.write(e, "half_test.go", "package one") // which must change no verdict
	for body, wanted := range map[string]string{
		"return n / 2":             "",
		"return 3":                 "half of 4 is not 3",
		"return []int{}[n]":        "index out of range [4] with length 0\n    at half.go:3",
		"for {}":                   "Look for a loop",
		"for { println(n, n, n) }": "Look for a loop",
		"os.Exit(0); return 0":     "os.Exit(0)",
	} {
		s.write(e, "half.go", "package one\nimport \"os\"\nfunc Half(n int) int { _ = os.Args; "+body+" }")
		folder := s.open()
		if strings.HasPrefix(body, "for") {
			folder.Limit = 200 * time.Millisecond
		}
		if result := s.check(folder, e); result.Passed != (wanted == "") || !strings.Contains(result.Explanation, wanted) {
			t.Errorf("%s gives %+v", body, result)
		}
	}
}

func TestAnOldFolderGainsTheNewLessons(t *testing.T) {
	s := newStudent(t)
	worth := s.course.Exercise("worth")
	s.write(worth, worth.File(), "mine.")
	for _, newer := range []string{"go.mod", "check", "19-terms"} {
		if err := os.RemoveAll(filepath.Join(s.folder, newer)); err != nil {
			t.Fatal(err)
		}
	}
	count, err := writeMissing(s.course, s.folder)
	answer, _ := readAnswer(filepath.Join(s.folder, worth.Folder, worth.File()))
	if _, missing := os.Stat(filepath.Join(s.folder, "go.mod")); err != nil || missing != nil || count < 3 || answer != "mine." {
		t.Errorf("%d files are new, and the answer is %q: %v, %v", count, answer, err, missing)
	}
}
