package host

import (
	"context"

	"chessprolog/internal/explain/trace"
	"chessprolog/internal/message"
)

// This file has what a front end needs to draw a query and its run.

// Moment is one step of a recorded run: its Port, Depth and Goal, the File and
// the positions of its Clause and its Site, the clause's Bindings, and the Stack of goals.
type Moment = trace.Moment

// Record runs a goal through all its answers, and hands each step to keep until that returns false.
// The ports are the tracer's. Errors are as in [Interpreter.Query].
func (p *Interpreter) Record(ctx context.Context, goal string, keep func(Moment) bool) error {
	sentence, err := p.parseQuery(goal)
	if err != nil {
		return err
	}
	err = p.m.Protect(ctx, func() { trace.Record(p.m, sentence, keep) })
	return p.finish(err, message.Origin{File: queryFile, Sentence: sentence})
}

// ReadGoal reads a goal as [Interpreter.Query] does, and returns it with its named variables. It runs nothing.
func (p *Interpreter) ReadGoal(goal string) (Term, []Binding, error) {
	sentence, err := p.parseQuery(goal)
	if err != nil {
		return nil, nil, err
	}
	variables := make([]Binding, len(sentence.Names))
	for i, name := range sentence.Names {
		variables[i] = Binding{Name: name.Text, Value: name.Var}
	}
	return sentence.Term, variables, nil
}
