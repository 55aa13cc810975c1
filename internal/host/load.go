package host

import (
	"context"

	"chessprolog/internal/engine/syntax"
	"chessprolog/internal/lib/loader"
	"chessprolog/internal/message"
)

// Consult loads a file, in place of any earlier load of it. Faults in the file go to
// Stderr with their places, the rest of it is loaded, and the result is a [*LoadError].
func (p *Interpreter) Consult(ctx context.Context, path string) error {
	return p.load(ctx, func(l *loader.Loader) { l.Consult(path) })
}

// ConsultText is [Interpreter.Consult] for a program that is not in a file. Messages call it name.
func (p *Interpreter) ConsultText(ctx context.Context, name, text string) error {
	return p.load(ctx, func(l *loader.Loader) { l.ConsultText(name, text) })
}

func (p *Interpreter) load(ctx context.Context, load func(*loader.Loader)) error {
	report, found := message.Of(p.m), new(LoadError)
	outer := report.OnError
	report.OnError = func(msg message.Message) { found.Errors = append(found.Errors, msg) }
	defer func() { report.OnError = outer }()
	err := p.m.Protect(ctx, func() { load(loader.Of(p.m)) })
	err = p.finish(err, message.Origin{})
	if err == nil && len(found.Errors) > 0 {
		return found
	}
	return err
}

// LoadError has the errors of one load, which have been reported on Stderr. It is an [ErrLoad].
type LoadError struct{ Errors []message.Message }

func (*LoadError) Error() string { return ErrLoad.Error() }

func (*LoadError) Unwrap() error { return ErrLoad }

// LoadErrors counts the errors that have been reported so far without stopping anything, as those in a loaded file are.
func (p *Interpreter) LoadErrors() int { return message.Of(p.m).Errors }

// Main returns the goal of the directive `:- initialization(Goal, main)` as a query, or "" if there was none.
func (p *Interpreter) Main() string {
	if goal := loader.Of(p.m).Main; goal != nil {
		return p.m.Syntax.Format(goal, syntax.Quoted)
	}
	return ""
}

// RunAtHalt runs the goals that at_halt/1 has been given, for a program that has ended without halt/0,1.
func (p *Interpreter) RunAtHalt(ctx context.Context) error {
	return p.finish(p.m.Protect(ctx, loader.Of(p.m).RunAtHalt), message.Origin{})
}

// HasAtHalt reports whether [Interpreter.RunAtHalt] has anything to do.
func (p *Interpreter) HasAtHalt() bool { return loader.Of(p.m).HasAtHalt() }
