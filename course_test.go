package main

import (
	"fmt"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"chessprolog/docs/course"
	"chessprolog/internal/lesson"
)

func readCourse(t *testing.T) *lesson.Course {
	c, err := lesson.Read(course.Files)
	if err != nil {
		t.Fatal(err)
	}
	return c
}

// prologExercises leaves out those in Go, which internal/cmd/learn tests.
func prologExercises(t *testing.T) []*lesson.Exercise {
	return slices.DeleteFunc(readCourse(t).Exercises(), func(e *lesson.Exercise) bool { return e.Language == lesson.Go })
}

func checkAnswer(t *testing.T, e *lesson.Exercise, answer string) lesson.Result {
	t.Helper()
	result, err := e.Check(t.Context(), answer, chess())
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func TestExercises(t *testing.T) {
	for _, e := range prologExercises(t) {
		t.Run(e.Name, func(t *testing.T) {
			if result := checkAnswer(t, e, e.Solution); !result.Passed {
				t.Errorf("the solution does not pass:\n%s", result.Explanation)
			}
			if result := checkAnswer(t, e, e.Starter); result.Passed || len(result.Tests) == 0 {
				t.Errorf("the starter should load, and not pass:\n%s", result.Explanation)
			}
			if len(e.Hints) < 2 {
				t.Error("it has fewer than two hints")
			}
		})
	}
}

// TestOtherAnswers tries what students write. A section `NAME right` must pass, and a section `NAME wrong: TEXT` must get an
// explanation with that text in it. Each is added to the starter, unless it says that it is the whole file.
func TestOtherAnswers(t *testing.T) {
	c, refused := readCourse(t), map[string]bool{}
	files, _ := filepath.Glob("internal/lesson/testdata/*.txtar")
	for _, file := range files {
		for _, section := range txtar.Parse([]byte(readFile(t, file))).Files {
			name, expectation, _ := strings.Cut(section.Name, " ")
			text, wrong := strings.CutPrefix(expectation, "wrong: ")
			refused[name] = refused[name] || wrong
			t.Run(name, func(t *testing.T) {
				t.Parallel()
				e, answer := c.Exercise(name), string(section.Data)
				if !strings.HasPrefix(answer, "% whole file") {
					answer = e.Starter + answer
				}
				result := checkAnswer(t, e, answer)
				t.Logf("\n%s\n%s", section.Data, result.Explanation)
				if result.Passed == wrong || wrong && !strings.Contains(result.Explanation, text) {
					t.Errorf("passed is %v, but this answer is %s", result.Passed, expectation)
				}
			})
		}
	}
	for _, e := range prologExercises(t) {
		if !refused[e.Name] {
			t.Errorf("%s has no wrong answer to try", e.Name)
		}
	}
}

// TestSolutionsInSWIProlog shows that the course teaches Prolog, and not only this one.
func TestSolutionsInSWIProlog(t *testing.T) {
	if _, err := exec.LookPath("swipl"); err != nil {
		t.Skip("swipl is not installed")
	}
	needsChessBuiltins := []string{"commands"}
	for _, e := range prologExercises(t) {
		if slices.Contains(needsChessBuiltins, e.Name) {
			continue
		}
		t.Run(e.Name, func(t *testing.T) {
			t.Parallel()
			path := "docs/course/" + e.Folder + "/" + e.Name
			goal := fmt.Sprintf("load_files(['facts.pl', '%s.solution.pl', '%s.plt']), run_tests", path, path)
			stdout, stderr, status := execute(t, ".", "", "swipl", "--on-error=status", "--on-warning=status", "-g", goal, "-t", "halt")
			if status != 0 || !strings.Contains(stdout+stderr, "passed") {
				t.Errorf("status %d\n%s%s", status, stdout, stderr)
			}
		})
	}
}
