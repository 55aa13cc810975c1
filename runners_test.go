package main

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"chessprolog/internal/lesson"
)

// mutantsOf returns the solution, and two programs that each lack one of its clauses or one of its goals.
func mutantsOf(solution string) []string {
	all, lines := []string{solution}, strings.SplitAfter(solution, "\n")
	isFact := func(line string) bool {
		return strings.HasSuffix(line, ").\n") && !strings.HasPrefix(line, " ") && !strings.ContainsAny(line[:1], "%:")
	}
	isInnerGoal := func(line string) bool {
		return strings.HasPrefix(line, "    ") && strings.HasSuffix(line, ",\n") &&
			strings.Count(line, "(") == strings.Count(line, ")") && !strings.ContainsAny(line, ";>")
	}
	for _, isDropped := range []func(string) bool{isFact, isInnerGoal} {
		if i := slices.IndexFunc(lines, isDropped); i >= 0 {
			all = append(all, strings.Join(slices.Delete(slices.Clone(lines), i, i+1), ""))
		}
	}
	return all
}

// TestRunnersAgree puts the course's solutions and their mutants to grade, test, and the check that learn and
// the playground share. So it does two answers on which those once differed.
func TestRunnersAgree(t *testing.T) {
	operator := &lesson.Exercise{
		Name: "likes", Language: lesson.Prolog,
		Tests:    "% ban: last/2\n:- begin_tests(likes).\ntest(likes) :- ann likes bo.\n:- end_tests(likes).\n",
		Solution: ":- op(700, xfx, likes).\nann likes bo.\n:- initialization(main).\nmain :- halt.\n",
	}
	banned := ":- op(700, xfx, likes).\nann likes X :- last([bo], X).\n"
	if got := checkAgreement(t, operator, []string{operator.Solution, banned}); fmt.Sprint(got) != "[[likes] []]" {
		t.Errorf("the answers pass %v", got)
	}
	for _, e := range readCourse(t).Exercises() {
		if e.Language == lesson.Prolog {
			t.Run(e.Name, func(t *testing.T) {
				t.Parallel()
				checkAgreement(t, e, mutantsOf(e.Solution))
			})
		}
	}
}

// checkAgreement returns the tests that each answer passes. The first answer is the solution.
func checkAgreement(t *testing.T, e *lesson.Exercise, answers []string) (passes [][]string) {
	dir, tests := t.TempDir(), e.Name+".plt"
	writeFile(t, filepath.Join(dir, tests), e.Tests)
	limits := []string{"--max-inferences", "1000000"}
	var files []string
	for i, answer := range answers {
		// A lesson stops at an error in loading and at a loop, where the others go on. A loop would also take long.
		patience := time.Minute
		if i > 0 && e.Folder != "" {
			patience = 300 * time.Millisecond
		}
		ctx, cancel := context.WithTimeout(t.Context(), patience)
		result, err := e.Check(ctx, answer, chess())
		cancel()
		if err != nil && (i == 0 || !errors.Is(err, context.DeadlineExceeded)) {
			t.Fatal(err)
		}
		isEndless := func(v lesson.Row) bool { return v.Outcome == "endless" }
		if err != nil || result.Tests == nil || slices.ContainsFunc(result.Tests, isEndless) {
			continue
		}
		var passed []string
		for _, v := range result.Tests {
			if v.Outcome == "pass" {
				passed = append(passed, v.Test)
			}
		}
		file := fmt.Sprintf("answer%d.pl", i)
		writeFile(t, filepath.Join(dir, file), answer)
		files, passes = append(files, file), append(passes, passed)
	}
	graded := passedByGrade(t, dir, slices.Concat(limits, []string{"--chess", "--solution", "answer0.pl", tests}, files))
	for i, file := range files {
		tested := passedByTest(t, dir, append(limits, file, tests))
		if !slices.Equal(graded[file], passes[i]) || !slices.Equal(tested, passes[i]) {
			t.Errorf("the lesson passes %q\ngrade %q\ntest %q\n%s", passes[i], graded[file], tested, readFile(t, filepath.Join(dir, file)))
		}
	}
	return passes
}
