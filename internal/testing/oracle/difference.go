package oracle

import (
	"fmt"
	"slices"
	"strings"
)

// Difference is a query on which a student's program and the solution disagree.
// It holds only text, so it can be sent to another process as JSON.
type Difference struct {
	// Query has no full stop, as in "fact(2, F)". The same query has the same text for every student.
	Query string
	// Expected and Got are sets of answers, as in "F = 2" or "true". Each is empty if the query fails.
	Expected, Got []string
	// Stop is empty, or says why the program gave no more answers, as in "it does not end".
	Stop string

	// Predicate is where the fault is, as in "fact/2". It is that of the Query if nothing more is known.
	Predicate string
	// File is the student's file that defines the predicate, or "" if none does.
	File string
	// Line is where the faulty clause starts. It is 0 unless that is sure.
	Line int
	// Finding is a sentence on where the fault is. It gives no repair.
	Finding string

	// ForStudent is true if the query is a counterexample that the student may see.
	// If not, the difference is for the teacher alone, and may be no mistake at all.
	ForStudent bool
	// Test is a plunit test that would settle the matter, for the teacher. It is empty if the query is a test's own.
	Test string
}

// String tells of the difference in a few lines. It leaves out the Test.
func (d Difference) String() string {
	got := listed(d.Got)
	switch {
	case d.Stop != "" && len(d.Got) == 0:
		got = d.Stop
	case d.Stop != "":
		got += ", and then " + d.Stop
	}
	said := fmt.Sprintf("    ?- %s.\n    Expected: %s\n    Got:      %s\n", d.Query, listed(d.Expected), got)
	if max(len(d.Expected), len(d.Got)) > mostListed {
		said += only("Missing: ", d.Expected, d.Got) + only("Unwanted:", d.Got, d.Expected)
	}
	if d.Finding != "" {
		said += "\n" + d.Finding + "\n"
	}
	return said
}

const mostListed = 6

func listed(answers []string) string {
	switch {
	case len(answers) == 0:
		return "false"
	case len(answers) > mostListed:
		return strings.Join(answers[:mostListed], " ; ") + " ; ..."
	}
	return strings.Join(answers, " ; ")
}

// only returns a line with those of these answers that are not among the others, or "".
func only(label string, these, others []string) string {
	left := slices.DeleteFunc(slices.Clone(these), func(answer string) bool { return slices.Contains(others, answer) })
	if len(left) == 0 {
		return ""
	}
	return "    " + label + " " + listed(left) + "\n"
}
