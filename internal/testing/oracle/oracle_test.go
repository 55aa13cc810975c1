package oracle_test

import (
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/txtar"

	"chessprolog/internal/host"
	"chessprolog/internal/launch"
	"chessprolog/internal/testing/oracle"
	"chessprolog/internal/testing/runner"
)

// compare runs the tests on an answer, and then compares it with the solution, as grade does.
func compare(t testing.TB, tests, solution, answer string) (differences []oracle.Difference, passes bool) {
	t.Helper()
	r := launch.Runner(host.Options{Sandbox: true, MaxInferences: 3000, MaxMemory: 1 << 30}, nil)
	r.Tests = runner.File{Name: "tests.pl", Text: []byte(tests)}
	program := func(name, text string) runner.Answer {
		return runner.Answer{Programs: []runner.File{{Name: name, Text: []byte(text)}}}
	}
	job := oracle.Job{Solution: program("solution.pl", solution), Answer: program("ann.pl", answer), ForTeacher: true}
	report, err := r.Check(t.Context(), job.Answer)
	if err != nil {
		t.Fatal(err)
	}
	for _, lost := range report.Lost() {
		job.Lost = append(job.Lost, lost.Key)
	}
	r.NewMachine = launch.Runner(host.Options{Sandbox: true, MaxMemory: 1 << 30}, nil).NewMachine
	start := time.Now()
	differences, err = oracle.Compare(t.Context(), r, job)
	times = append(times, time.Since(start))
	if err != nil {
		t.Fatal(err)
	}
	return differences, job.Lost == nil
}

var times []time.Duration

// score counts what has come of a set of exercises.
type score struct {
	right, accused            int
	passing, exposed          int // of the wrong programs that pass the tests
	oneFault, located, astray int // astray counts among all the wrong programs
}

// An exercise's comment has a line for each wrong program, with the lines of its faulty clauses.
var label = regexp.MustCompile(`(?m)^(\S+): \w+; lines ([\w,]+); (?:.*; )?(one fault|harder)$`)

func (s *score) add(t *testing.T, path string) {
	archive, err := txtar.ParseFile(path)
	if err != nil {
		t.Fatal(err)
	}
	labels := map[string][]string{}
	for _, found := range label.FindAllStringSubmatch(string(archive.Comment), -1) {
		labels["class/"+found[1]] = found
	}
	tests, solution := string(archive.Files[0].Data), string(archive.Files[1].Data)
	for _, file := range archive.Files[2:] {
		differences, passes := compare(t, tests, solution, string(file.Data))
		name, about := filepath.Base(path)+" "+file.Name, labels[file.Name]
		if d := times[len(times)-1]; d > 700*time.Millisecond {
			t.Log("SLOW", name, d)
		}
		if about == nil {
			s.right++
			if len(differences) > 0 || !passes {
				s.accused++
				t.Errorf("%s is right, but passes is %v, and it has the differences %v", name, passes, differences)
			}
			continue
		}
		isNamed, isAstray := false, false
		for _, d := range differences {
			isNamed = isNamed || d.Line > 0
			isAstray = isAstray || d.Line > 0 && !slices.Contains(strings.Split(about[2], ","), strconv.Itoa(d.Line))
		}
		isExposed := len(differences) > 0 && differences[0].ForStudent
		hasOneFault := about[3] == "one fault"
		s.passing += count(passes)
		s.exposed += count(passes && isExposed)
		s.oneFault += count(hasOneFault)
		s.located += count(hasOneFault && isNamed && !isAstray)
		s.astray += count(isAstray)
		if !isExposed || isAstray || hasOneFault && !isNamed {
			t.Logf("%s %s (astray: %v)\n%v", filepath.Base(path), about[0], isAstray, differences)
		}
	}
}

func count(holds bool) int {
	if holds {
		return 1
	}
	return 0
}

// TestFigures holds the figures of docs/counterexamples.md. With -v it shows each program that is missed.
func TestFigures(t *testing.T) {
	for folder, want := range map[string]score{
		"tuned": {right: 47, passing: 22, exposed: 22, oneFault: 54, located: 43},
		"fresh": {right: 34, passing: 28, exposed: 28, oneFault: 64, located: 46, astray: 1},
	} {
		t.Run(folder, func(t *testing.T) {
			paths, _ := filepath.Glob("testdata/" + folder + "/*.txtar")
			var got score
			times = nil
			for _, path := range paths {
				got.add(t, path)
			}
			slices.Sort(times)
			t.Log("median", times[len(times)/2], "longest", times[len(times)-1])
			if got != want {
				t.Errorf("got %s, want %s", fmt.Sprintf("%+v", got), fmt.Sprintf("%+v", want))
			}
		})
	}
}
