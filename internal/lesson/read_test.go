package lesson_test

import (
	"strings"
	"testing"
	"testing/fstest"

	"chessprolog/internal/lesson"
)

// courseOf reads a course from pairs of names and texts, beside the three files of the exercise 1/one.
func courseOf(pairs ...string) (*lesson.Course, error) {
	files := fstest.MapFS{"1/one.pl": {}, "1/one.plt": {}, "1/one.solution.pl": {}}
	for i := 0; i < len(pairs); i += 2 {
		files[pairs[i]] = &fstest.MapFile{Data: []byte(pairs[i+1])}
	}
	return lesson.Read(files)
}

const task = "\n\nEdit [one.pl](one.pl).\n"

func TestPagesAsTeachersTypeThem(t *testing.T) {
	for _, start := range []string{
		"# A\n## Exercise: One", "# A\n### Exercise 1: One", "# A\n### exercise: One", "# A\n#### EXERCISE 2.1. One",
		"# A\n## Exercise 3b: One", "# A\n## Exercise 1 - One", "# A\n## Exercise: One\n### What to do",
		"---\nlayout: page\n---\n\n# A\n### Exercise: One", "---\ntitle: \"A\"\n---\n### Exercise: One",
		"# A\n### **Exercise 1:** One", "# A\n## 1. Exercise: One", "A\n===\n### Exercise: One",
		"<!-- a\nnote -->\n\n# A\n### Exercise: One", "# A\n### Exercise: One\n[one](one.pl \"Start here\")",
		"+++\ntitle = 'A'\n+++\n### Exercise: One",
		"# A\n## Exercise: on paper\nDraw it.\n## Exercises\n<!--\n### Exercise: Old\n-->\n### Exercise: One",
	} {
		for _, name := range []string{"1/README.md", "1/Readme.md"} {
			c, err := courseOf(name, start+task)
			if err != nil {
				t.Fatalf("%q: %v", start, err)
			}
			if all := c.Exercises(); len(all) != 1 || all[0].Title != "One" || c.Lessons[0].Title != "A" {
				t.Errorf("%q gives %+v", start, all)
			}
		}
	}
}

func TestATestFileThatNoExerciseUses(t *testing.T) {
	_, err := courseOf("1/README.md", "# A\n### Task: One"+task)
	if err == nil || !strings.HasPrefix(err.Error(), "1/one.plt:1:1: no exercise uses") {
		t.Errorf("the error is %v", err)
	}
}

func TestAPageInWindows1252OpensWithAWarning(t *testing.T) {
	c, err := courseOf("1/README.md", "\n# R\xe9ti\n### Exercise: One"+task)
	if err != nil {
		t.Fatal(err)
	}
	if c.Lessons[0].Title != "Réti" || len(c.Warnings) != 1 || !strings.HasPrefix(c.Warnings[0], "1/README.md:2:4: ") {
		t.Errorf("the title is %q, and the warnings are %q", c.Lessons[0].Title, c.Warnings)
	}
}

func TestGoFilesGoOnlyToStudentsOfGo(t *testing.T) {
	goFiles := []string{"1/README.md", "# A\n### Exercise: One\nSee [a](given.go)." + task, "1/given.go", "", "util/u.go", ""}
	c, err := courseOf(goFiles...)
	if err != nil || len(c.Lessons[0].Files) != 2 || c.Shared != nil {
		t.Fatalf("a course of Prolog is %+v, %v", c, err)
	}
	c, err = courseOf(append(goFiles, "2/README.md", "# B\n### Exercise: Two\nIn [two.go](two.go)",
		"2/two.go", "", "2/two_test.go", "", "2/two.solution.go", "")...)
	if err != nil || c.Exercise("two").Language != lesson.Go || len(c.Lessons[1].Files) != 3 || len(c.Shared) != 1 {
		t.Fatalf("a course with Go is %+v, %v", c, err)
	}
}
