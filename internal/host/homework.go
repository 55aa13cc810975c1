package host

import (
	"context"
	"time"

	"chessprolog/internal/message"
	"chessprolog/internal/testing/homework"
	"chessprolog/internal/testing/plunit"
	"chessprolog/internal/testing/shield"
)

// This file has what a grader needs beyond testing.go. internal/grade shows it in use.

type (
	// Homework is the Support files, the Submission and the Tests,
	// with functions that stand in for the disk and time the directives.
	Homework = homework.Homework
	// HomeworkFile is a Text, and the Name that messages call it.
	HomeworkFile = homework.File
	// Loaded tells how a Homework has loaded: the submission's Faults, and the TeacherFaults.
	Loaded = homework.Loaded
	// Fault is something that went wrong in loading: its Kind, its Place and its Text, and all of it Rendered.
	Fault = homework.Fault
	// FaultKind says what a Fault means for the marks.
	FaultKind = homework.FaultKind
)

// The kinds of [Fault].
const (
	FaultError     = homework.LoadError // part of a file is lost
	FaultAbandoned = homework.Abandoned // a directive loops, halts or waits for input
	FaultBanned    = homework.BannedUse // a directive uses what is banned
	FaultReplaced  = homework.Replaced  // one definition has taken the place of another
	FaultWarning   = homework.Warning
)

// LoadHomework loads a submission and its tests into a new interpreter, after any [Interpreter.Ban] and [Interpreter.Require].
// Names mean what they do after [Interpreter.LoadTests]. Faults are returned, and not printed.
func (p *Interpreter) LoadHomework(ctx context.Context, h Homework) (tests []Test, loaded Loaded, err error) {
	err = p.m.Protect(ctx, func() {
		loaded = homework.Load(p.m, h)
		tests = testsOf(loaded.Tests)
	})
	return tests, loaded, p.finish(err, message.Origin{})
}

// GradeTests runs tests from [Interpreter.LoadHomework] in order, each for at most timeout, and drops what they print.
func (p *Interpreter) GradeTests(ctx context.Context, tests []Test, timeout time.Duration, each func(TestResult)) error {
	var inner []plunit.Test
	for _, t := range tests {
		inner = append(inner, t.test)
	}
	runner := plunit.Runner{Timeout: timeout, Contain: true, Mute: true}
	err := runner.Run(ctx, inner, func(_ plunit.Test, result TestResult) bool {
		each(result)
		return true
	})
	return p.finish(err, message.Origin{})
}

// Changed reports whether a test may have left something behind since [Interpreter.LoadHomework], such as a clause or a flag.
func (p *Interpreter) Changed() bool { return shield.Of(p.m).Changed }

// ExplainTest says in a few lines why t, which has just run, found no answer. It returns "" if it cannot tell.
func (p *Interpreter) ExplainTest(ctx context.Context, t Test) (why string) {
	_ = p.m.Protect(ctx, func() { why = t.test.Explain() }) // an error leaves nothing to say
	return why
}
