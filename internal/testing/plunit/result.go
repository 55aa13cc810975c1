package plunit

import (
	"fmt"
	"strings"
	"time"
)

// Verdict is how a test ended.
type Verdict string

// The verdicts.
const (
	Pass        Verdict = "pass"
	Wrong       Verdict = "wrong"        // it gave an answer or an output, and not the right one
	Failed      Verdict = "failed"       // it gave no answer
	Error       Verdict = "error"        // it threw something that was not expected
	Memory      Verdict = "memory"       // it ran out of memory
	Timeout     Verdict = "timeout"      // it ran out of time or of inferences
	OutputLimit Verdict = "output_limit" // it printed more than MaxOutput
	Halted      Verdict = "halted"       // it called halt/1 or abort/0
	Forbidden   Verdict = "forbidden"    // it met the sandbox or a ban
	Skipped     Verdict = "skipped"      // it is blocked, its condition fails, or its forall has no answer
)

// Result is a verdict with its reasons. Each text has a bounded length.
type Result struct {
	Verdict Verdict
	Detail  string // the reason, in one line
	// IsRestated is true if Expected and Got say all that the Detail does.
	IsRestated bool
	// Goal is the body of a test that did not pass. Expected and Got have several lines if they are output.
	Goal, Expected, Got string
	// Stuck is the goal at which a body of several goals fails, with its values. It is empty if that is an equation.
	Stuck string
	// Unequal is true if the body fails at an equation, whose sides are Expected and Got.
	Unequal bool
	// Why is what why/1 says of the goal that went wrong, once the result has been explained.
	Why string
	// Wants is what kind of thing the options ask of the body, in a test that did not pass.
	Wants Wants
	// Difference is set if the test compared two values or two lists of answers, and they differ.
	Difference *Difference `json:",omitempty"`
	// Unknown is Name/Arity if the test ended in the error of an unknown procedure, expected or not.
	Unknown string
	// Empty is true if the test is skipped because its forall option has no answer.
	Empty bool
	// Late is the limit that a test has met, if that is one of time.
	Late time.Duration
	Time time.Duration
}

// Wants is a kind of expectation.
type Wants int

// The kinds of expectation.
const (
	AnAnswer Wants = iota
	NoAnswer
	TheseAnswers
	AnException
)

// Difference has the two sides of a comparison that fails. Each value is written as Prolog would read it.
type Difference struct {
	// Template is the term whose values are the answers, and Expected and Got list those values.
	// It is empty if two single values are compared, or if a list is too long to keep.
	Template      string
	Expected, Got []string
	// ExpectedText and GotText are the characters of the two values, if both are strings.
	ExpectedText, GotText string
}

// Lost reports whether the test counts, and did not pass.
func (v Verdict) Lost() bool { return v != Pass && v != Skipped }

// MetLimit reports whether the test was stopped for using too much.
func (v Verdict) MetLimit() bool { return v == Timeout || v == Memory || v == OutputLimit }

// Reason is the Detail, with where the body fails if that is known.
func (r Result) Reason() string {
	switch {
	case r.Unequal:
		return r.Detail + ": expected " + r.Expected + ", got " + r.Got
	case r.Stuck != "":
		return r.Detail + " at " + r.Stuck
	}
	return r.Detail
}

// withDetail returns r with a Detail that says more than its Expected and its Got.
func (r Result) withDetail(detail string) Result {
	r.Detail, r.IsRestated = detail, false
	return r
}

// Account lays out the goal, the expected, the actual and the why, with a label before each that is known.
func (r Result) Account() string {
	var text strings.Builder
	for _, part := range [...][2]string{{"goal:", r.Goal}, {"expected:", r.Expected}, {"got:", r.Got}, {"why:", r.Why}} {
		label := part[0]
		for line := range strings.Lines(part[1]) {
			fmt.Fprintf(&text, "%-10s%s\n", label, strings.TrimSuffix(line, "\n"))
			label = ""
		}
	}
	return text.String()
}
