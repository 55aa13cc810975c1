package host

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"iter"
	"strings"

	"chessprolog/internal/engine/convert"
	"chessprolog/internal/engine/machine"
	"chessprolog/internal/engine/syntax"
	"chessprolog/internal/engine/term"
	"chessprolog/internal/explain/trace"
	"chessprolog/internal/lib/loader"
	"chessprolog/internal/message"
)

// queryFile is what messages call the text of a query.
const queryFile = "<query>"

// Query yields the answers of a goal as they are found. The leading ?- and the
// final full stop are optional. An error is the last thing yielded: an [*Error],
// a [*Halt], a [*Panic], [ErrInferenceLimit], [ErrAborted], [ErrQueryOrder], a failure to write,
// or the cause of ctx's end.
func (p *Interpreter) Query(ctx context.Context, goal string) iter.Seq2[Answer, error] {
	return p.QueryWith(ctx, goal, nil)
}

// QueryWith is [Interpreter.Query] with arguments. If there are any, each bare ? in the goal stands for the next.
func (p *Interpreter) QueryWith(ctx context.Context, goal string, args []Term) iter.Seq2[Answer, error] {
	return func(yield func(Answer, error) bool) {
		sentence, err := p.parseQueryWith(ctx, goal, args)
		if err != nil {
			yield(Answer{}, err)
			return
		}
		origin := message.Origin{File: queryFile, Sentence: sentence}
		wanted, err := p.yieldAnswers(ctx, sentence, yield)
		err = p.finish(err, origin)
		if err != nil && wanted {
			yield(Answer{}, err)
		} else if err != nil {
			p.Report(err) // from a cleanup goal, after the caller stopped listening
		}
	}
}

// yieldAnswers reports whether the caller is still listening when it ends.
func (p *Interpreter) yieldAnswers(
	ctx context.Context, query *syntax.Sentence, yield func(Answer, error) bool,
) (wanted bool, err error) {
	q := p.m.Solve(ctx, query.Term)
	defer func() {
		if closing := q.Close(); err == nil {
			err = closing
		}
	}()
	for {
		if found, err := q.Next(); !found {
			return true, err
		}
		if ctx.Err() != nil {
			return true, context.Cause(ctx)
		}
		var answer Answer
		if err := p.m.Protect(ctx, func() { answer = p.answer(query); p.m.Streams.UserOut.Flush() }); err != nil {
			return true, err
		}
		answer.More = q.More()
		if !yield(answer, nil) {
			return false, nil
		}
		if answer.More && ctx.Err() != nil { // the search for the next answer must not even start
			return true, context.Cause(ctx)
		}
	}
}

// Once runs a goal to its first answer, and reports whether it has one.
func (p *Interpreter) Once(ctx context.Context, goal string) (bool, error) {
	return p.OnceWith(ctx, goal, nil)
}

// OnceWith is [Interpreter.Once] with arguments, as [Interpreter.QueryWith] takes them.
func (p *Interpreter) OnceWith(ctx context.Context, goal string, args []Term) (bool, error) {
	sentence, err := p.parseQueryWith(ctx, goal, args)
	if err != nil {
		return false, err
	}
	ok, err := p.m.Attempt(ctx, sentence.Term)
	return ok, p.finish(err, message.Origin{File: queryFile, Sentence: sentence})
}

// parseQueryWith gives the query copies of the arguments, so that it cannot bind or change the caller's terms.
func (p *Interpreter) parseQueryWith(ctx context.Context, text string, args []Term) (*syntax.Sentence, error) {
	if len(args) == 0 {
		return p.parseQuery(text)
	}
	copies := make([]Term, len(args))
	err := p.m.Protect(ctx, func() {
		in := convert.Importer{Store: &p.m.Store, Poll: p.m.Poll}
		for i, arg := range args {
			copies[i] = in.Import(arg)
		}
		// A plain copy tells new variables from old by their ages, and these may be from another interpreter.
		template, variables := term.Template(term.List(copies...))
		copies = term.MustList(p.m.Instantiate(template, make([]Term, len(variables))))
	})
	if err != nil {
		return nil, p.finish(err, message.Origin{})
	}
	return p.parseQuery(text, copies...)
}

func (p *Interpreter) parseQuery(text string, args ...Term) (*syntax.Sentence, error) {
	message.Of(p.m).Remember(queryFile, text)
	sentence, err := p.m.Syntax.Parse(withoutPrompt(text), &p.m.Store, args...)
	var fault *syntax.Error
	switch {
	case errors.As(err, &fault):
	case err != nil:
		fault = &syntax.Error{Pos: syntax.Pos{Line: 1, Column: 1}, Kind: "end_of_file", Message: "the query is empty"}
	case sentence.Placeholders != len(args):
		return nil, fmt.Errorf("each argument needs a ? in the goal, with a space between it and any other symbol, "+
			"but the count of arguments is %d and that of ? is %d", len(args), sentence.Placeholders)
	default:
		if err := loader.Of(p.m).LiftQuery(sentence); err != nil {
			return nil, p.finish(err, message.Origin{File: queryFile, Sentence: sentence})
		}
		trace.TracerOf(p.m).StartQuery(sentence)
		p.m.Streams.DropLineEnd()
		return sentence, nil
	}
	return nil, p.newError(term.Make("error", fault.Exception().Formal, p.m.NewVar()), message.Syntax(queryFile, fault))
}

// withoutPrompt blanks a leading ?-, so that the rest keeps its columns.
func withoutPrompt(query string) string {
	if strings.HasPrefix(strings.TrimLeft(query, " \t\r\n"), "?-") {
		return strings.Replace(query, "?-", "  ", 1)
	}
	return query
}

// finish flushes the output of a query, and puts its error in the public form.
func (p *Interpreter) finish(err error, origin message.Origin) error {
	flushed := p.m.Streams.Flush()
	if thrown, ok := errors.AsType[*machine.Error](err); ok {
		var msg message.Message
		if p.m.Protect(context.Background(), func() { msg = message.Of(p.m).Thrown(thrown, origin) }) != nil {
			msg.Text = "an exception that is too large to show"
		}
		err = p.newError(thrown.Ball, msg)
	} else if err != nil {
		err = message.Of(p.m).Stopped(err, origin)
	}
	if err != nil && flushed != nil {
		return TwoErrors{err, flushed}
	}
	return cmp.Or(err, flushed)
}
