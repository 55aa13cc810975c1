package host

import (
	"context"

	"chessprolog/internal/explain/lint"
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
// It runs nothing, not even a directive, and loads nothing. What the Interpreter has from other files counts as defined.
// The error is for a file that cannot be read.
func (p *Interpreter) Check(ctx context.Context, paths ...string) ([]Diagnostic, error) {
	return p.check(ctx, func(c *lint.Checker) { c.ReadFiles(paths...) })
}

// CheckText is [Interpreter.Check] for a program that is not in a file. Messages call it name.
func (p *Interpreter) CheckText(ctx context.Context, name, text string) ([]Diagnostic, error) {
	return p.check(ctx, func(c *lint.Checker) { c.ReadText(name, text) })
}

func (p *Interpreter) check(ctx context.Context, read func(*lint.Checker)) ([]Diagnostic, error) {
	found := []Diagnostic{}
	err := p.m.Protect(ctx, func() {
		c := lint.New(p.m)
		read(c)
		for _, f := range c.Findings() {
			d := Diagnostic{
				File: f.File, Start: Pos(f.Pos), End: Pos(f.End), Severity: "error", Cause: f.Cause, Message: f.Text,
				Hint:     f.Hint,
				rendered: c.Render(f, message.Of(p.m).Colour),
			}
			if f.Warning {
				d.Severity = "warning"
			}
			found = append(found, d)
		}
	})
	return found, p.finish(err, message.Origin{})
}
