package host

import (
	"context"

	"chessprolog/internal/engine/machine"
	"chessprolog/internal/explain/lint"
	"chessprolog/internal/lib/loader"
	"chessprolog/internal/message"
)

// Pos is a place in a text. Both count from 1, and columns count code points.
type Pos struct {
	Line   int `json:"line"`
	Column int `json:"column"`
}

// Diagnostic is a mistake that [Interpreter.Check] has found.
type Diagnostic struct {
	File string `json:"file"`
	// Start is its first character, and End is just past its last.
	Start Pos `json:"start"`
	End   Pos `json:"end"`
	// Severity is "error" for what cannot be loaded, and otherwise "warning".
	Severity string `json:"severity"`
	// Cause is the kind of mistake, as a fixed word such as "left_recursion".
	Cause   string `json:"cause"`
	Message string `json:"message"`
	Hint    string `json:"hint"` // may be empty

	rendered string
}

// String lays the diagnostic out as the interpreter's own are: the place, the message, the source line and the hint.
func (d Diagnostic) String() string { return d.rendered }

// Check reads files as one program, with those that they load, and reports up to 500 mistakes in them.
// It runs none of the program, and leaves the Interpreter as it is.
// What the Interpreter has from other files counts as defined.
// The error is for a file that cannot be read.
func (p *Interpreter) Check(ctx context.Context, paths ...string) ([]Diagnostic, error) {
	return p.check(ctx, func(l *loader.Loader) *loader.Survey { return l.SurveyFiles(paths...) })
}

// CheckText is [Interpreter.Check] for a program that is not in a file. Messages call it name.
func (p *Interpreter) CheckText(ctx context.Context, name, text string) ([]Diagnostic, error) {
	return p.check(ctx, func(l *loader.Loader) *loader.Survey { return l.SurveyText(name, text) })
}

func (p *Interpreter) check(ctx context.Context, survey func(*loader.Loader) *loader.Survey) ([]Diagnostic, error) {
	e, err := p.examine(ctx, survey)
	found := []Diagnostic{}
	for _, f := range e.Findings {
		found = append(found, diagnosticOf(f, e.checker.Render(f, message.Of(p.m).Colour)))
	}
	return found, err
}

// Examination is all that a check has learnt of a program, for an editor.
type Examination struct {
	*loader.Survey
	Findings []lint.Finding

	scratch *Interpreter // has the program's modules and declarations, and none of its rules
	checker *lint.Checker
}

// Examine is [Interpreter.Check] with an editor's texts laid over the disk, as by loader.Loader.Overlay.
// It judges the files that are loaded as well as those that are named.
func (p *Interpreter) Examine(
	ctx context.Context, overlay func(path string) (source string, ok bool), paths ...string,
) (*Examination, error) {
	return p.examine(ctx, func(l *loader.Loader) *loader.Survey {
		l.Overlay = overlay
		survey := l.SurveyFiles(paths...)
		for _, text := range survey.Texts {
			text.Named = true
		}
		return survey
	})
}

func (p *Interpreter) examine(ctx context.Context, survey func(*loader.Loader) *loader.Survey) (*Examination, error) {
	scratch := New(Options{Sandbox: p.m.Sandbox, MaxMemory: p.m.MaxMemory})
	for _, lib := range p.installed {
		_ = scratch.Install(lib) // p has given the same error
	}
	e := &Examination{Survey: new(loader.Survey), scratch: scratch, checker: lint.New(scratch.m, p.m)}
	err := scratch.m.Protect(ctx, func() {
		e.Survey = survey(loader.Of(scratch.m))
		e.checker.Read(e.Survey)
		e.Findings = e.checker.Findings()
	})
	return e, scratch.finish(err, message.Origin{})
}

// Machine returns the machine on which the program has been surveyed.
func (e *Examination) Machine() *machine.Machine { return e.scratch.m }

// Index says where the program names each predicate.
func (e *Examination) Index(ctx context.Context) (index *lint.Index, err error) {
	err = e.scratch.m.Protect(ctx, func() { index = e.checker.Index(e.Survey) })
	return index, e.scratch.finish(err, message.Origin{})
}

func diagnosticOf(f lint.Finding, rendered string) Diagnostic {
	severity := "error"
	if f.Warning {
		severity = "warning"
	}
	return Diagnostic{
		File: f.File, Start: Pos(f.Pos), End: Pos(f.End),
		Severity: severity, Cause: f.Cause, Message: f.Text, Hint: f.Hint,
		rendered: rendered,
	}
}
