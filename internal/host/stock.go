package host

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"iter"
	"os"
	"runtime/metrics"
	"strings"
	"time"

	ichiban "github.com/ichiban/prolog"
	"github.com/ichiban/prolog/engine"

	"chessprolog/internal/engine/convert"
	"chessprolog/internal/engine/syntax"
	"chessprolog/internal/engine/term"
	"chessprolog/internal/message"
	"chessprolog/internal/text"
)

// Stock is an unmodified ichiban interpreter, which itself reads and runs programs and queries: `chessprolog --stock`.
// Its methods are those of an [Interpreter]. Its halt/1 ends the process.
type Stock struct {
	bridge
	ichiban *ichiban.Interpreter
}

// Stock returns an ichiban interpreter that has the Go builtins of p's libraries, and their Model sources.
// It borrows p's streams and memory limit, and p is of no other use afterwards than to print its answers and errors.
func (p *Interpreter) Stock() (*Stock, error) {
	s := &Stock{bridge: bridge{host: p, stop: func(error) {}}}
	s.ichiban = ichiban.New(stockStreams{s}, stockStreams{s})
	s.vm = &s.ichiban.VM
	if err := s.register(); err != nil {
		return nil, err
	}
	for _, lib := range p.installed {
		for _, source := range lib.Sources {
			if !source.Model {
				continue
			}
			if err := s.ichiban.Exec(source.Text); err != nil {
				return nil, fmt.Errorf("%s: %w", source.Name, err)
			}
		}
	}
	return s, nil
}

// stockStreams is the host's standard input and output. It keeps nothing back, since halt/1 gives no warning.
type stockStreams struct{ *Stock }

func (s stockStreams) Read(data []byte) (int, error) { return s.host.m.Streams.UserIn.Read(data) }

func (s stockStreams) Write(data []byte) (int, error) {
	n, err := s.host.Stdout().Write(data)
	if err != nil {
		s.stop(err)
	}
	return n, err
}

// run gives work a context that also ends when the output fails or memory runs out,
// and puts its error in the public form.
func (s *Stock) run(ctx context.Context, work func(context.Context) error) error {
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	s.stop, s.host.m.Streams.Context = stop, ctx
	if limit := s.host.m.MaxMemory; limit > 0 {
		go watchMemory(ctx, limit, stop)
	}
	err := work(ctx)
	if ctx.Err() != nil {
		return context.Cause(ctx)
	}
	if thrown, ok := errors.AsType[engine.Exception](err); ok {
		ball := convert.Imported(thrown.Term(), nil)
		style := syntax.Quoted
		style.MaxDepth, style.Names = 30, syntax.NameVariables(ball, nil)
		return s.host.newError(ball, message.Message{Text: "nothing caught " + s.host.m.Syntax.Format(ball, style)})
	}
	return err
}

// watchMemory stands in for the limit that ichiban lacks, so that a runaway recursion does not take the whole machine.
func watchMemory(ctx context.Context, limit int64, stop func(error)) {
	live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	for tick := time.Tick(50 * time.Millisecond); ; {
		select {
		case <-ctx.Done():
			return
		case <-tick:
		}
		metrics.Read(live)
		if live[0].Value.Uint64() > uint64(limit) {
			stop(fmt.Errorf("out of memory (the limit is %d MB)", limit>>20))
		}
	}
}

// Consult loads a file. At the first fault ichiban drops all of it; the fault goes to Stderr,
// and the result is [ErrLoad].
func (s *Stock) Consult(ctx context.Context, path string) error {
	data, err := os.ReadFile(path)
	if err != nil {
		if other, again := os.ReadFile(path + ".pl"); again == nil {
			data, path, err = other, path+".pl", nil
		}
	}
	report := message.Of(s.host.m)
	if unreadable, ok := errors.AsType[*fs.PathError](err); ok {
		report.Print(message.Message{Text: fmt.Sprintf("cannot read %s: %v", path, unreadable.Err)})
		return ErrLoad
	}
	source := text.Decode(data)
	var fault error
	err = s.run(ctx, func(ctx context.Context) error {
		fault = s.ichiban.ExecContext(ctx, source)
		return nil
	})
	if err != nil || fault == nil {
		return err
	}
	report.Remember(path, source)
	place := message.Place{File: path, Pos: s.locate(source, fault)}
	report.Print(message.Message{Place: place, Text: "ichiban: " + fault.Error()})
	return ErrLoad
}

// locate reads text again to find a syntax error, since ichiban's have no position. For other faults it returns none.
func (s *Stock) locate(text string, fault error) syntax.Pos {
	in := strings.NewReader(text)
	for parser := engine.NewParser(s.vm, in); parser.More(); {
		if _, err := parser.Term(); err != nil {
			if err.Error() != fault.Error() {
				break
			}
			return lastRead(text, in)
		}
	}
	return syntax.Pos{}
}

// lastRead returns the position of the last character of text, other than a blank, that in has given.
func lastRead(text string, in *strings.Reader) syntax.Pos {
	read := strings.TrimRight(text[:min(len(text), int(in.Size())-in.Len())], " \t\n")
	line := read[strings.LastIndexByte(read, '\n')+1:]
	return syntax.Pos{Line: 1 + strings.Count(read, "\n"), Column: max(1, len([]rune(line)))}
}

// Query yields the answers of a goal, as [Interpreter.Query] does.
// ichiban cannot tell which is the last, so each has More.
func (s *Stock) Query(ctx context.Context, goal string) iter.Seq2[Answer, error] {
	return func(yield func(Answer, error) bool) {
		wanted := true
		err := s.solve(ctx, goal, func(ctx context.Context, vars []engine.ParsedVariable, env *engine.Env) bool {
			answer, err := s.answer(ctx, vars, env)
			if err != nil {
				s.stop(err)
				return false
			}
			wanted = yield(answer, nil)
			return wanted
		})
		if err != nil && wanted {
			yield(Answer{}, err)
		}
	}
}

// Once runs a goal to its first answer, and reports whether it has one.
func (s *Stock) Once(ctx context.Context, goal string) (found bool, err error) {
	err = s.solve(ctx, goal, func(context.Context, []engine.ParsedVariable, *engine.Env) bool {
		found = true
		return false
	})
	return found && err == nil, err
}

// wantsMore hears of an answer, and reports whether to look for the next.
type wantsMore func(context.Context, []engine.ParsedVariable, *engine.Env) bool

func (s *Stock) solve(ctx context.Context, text string, more wantsMore) error {
	goal, vars, err := s.parse(text)
	if err != nil {
		return err
	}
	return s.run(ctx, func(ctx context.Context) error {
		_, err := engine.Call(s.vm, goal, func(env *engine.Env) *engine.Promise {
			return engine.Bool(!more(ctx, vars, env))
		}, nil).Force(ctx)
		return err
	})
}

func (s *Stock) parse(text string) (goal Term, vars []engine.ParsedVariable, err error) {
	message.Of(s.host.m).Remember(queryFile, text)
	var at syntax.Pos
	for _, fullStop := range []string{"", "\n."} {
		in := strings.NewReader(withoutPrompt(text) + fullStop)
		parser := engine.NewParser(s.vm, in)
		goal, err = parser.Term()
		if err == nil && !parser.More() {
			return goal, parser.Vars, nil
		}
		at = lastRead(text, in)
		if err == nil {
			err = errors.New("there is text after the full stop")
			break
		}
	}
	if errors.Is(err, io.EOF) {
		err = errors.New("the query ends too soon")
	}
	ball := term.Make("error", term.Make("syntax_error", term.NewAtom(err.Error())), s.host.m.NewVar())
	return nil, nil, s.host.newError(ball, message.Syntax(queryFile, &syntax.Error{Pos: at, Message: err.Error()}))
}

func (s *Stock) answer(ctx context.Context, vars []engine.ParsedVariable, env *engine.Env) (Answer, error) {
	m := s.host.m
	a := Answer{More: true, dialect: m.Syntax}
	err := m.Protect(ctx, func() {
		in := convert.Importer{Store: &m.Store, Env: env, Poll: m.Poll}
		for _, v := range vars {
			if name := v.Name.String(); !strings.HasPrefix(name, "_") {
				a.Bindings = append(a.Bindings, Binding{name, in.Import(v.Variable)})
			}
		}
	})
	if len(a.Bindings) > 0 {
		s.copyOperators(ctx)
	}
	return a, s.host.finish(err, message.Origin{})
}

// copyOperators gives the host the operators that ichiban has now,
// so that an answer is written as ichiban would read it.
func (s *Stock) copyOperators(ctx context.Context) {
	dialect := s.host.m.Syntax
	for _, op := range dialect.Operators() {
		op.Priority = 0
		dialect.Define(op)
	}
	priority, kind, name := engine.NewVariable(), engine.NewVariable(), engine.NewVariable()
	_, _ = engine.CurrentOp(s.vm, priority, kind, name, func(env *engine.Env) *engine.Promise {
		specifier, _ := syntax.ParseSpecifier(term.MustAtom(env.Resolve(kind)).String())
		dialect.Define(syntax.Operator{
			Priority: term.MustInt(env.Resolve(priority)), Specifier: specifier, Name: term.MustAtom(env.Resolve(name)),
		})
		return engine.Bool(false)
	}, nil).Force(ctx) // it fails only when ctx ends, which the query notices
}
