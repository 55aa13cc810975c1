package service

import (
	"context"
	"encoding/json"
	"errors"

	"chessprolog/internal/host"
	"chessprolog/internal/text"
)

// ask emits the answers of a query, and pauses after each batch until the page wants more.
func (s *Service) ask(ctx context.Context, r Request) error {
	goal, variables, err := s.program.ReadGoal(r.Text)
	if err != nil {
		return err
	}
	wanted := r.Count
	for answer, err := range s.program.Query(ctx, r.Text) {
		if err != nil {
			return err
		}
		equations, err := s.program.Equations(ctx, answer)
		if err != nil {
			return err
		}
		for i := range equations {
			equations[i] = text.Clip(equations[i], maxText)
		}
		boards := picturesIn(goal, variables, answer)
		s.console.emit(event{Type: "answer", Equations: equations, More: answer.More, Boards: boards})
		wanted--
		if wanted == 0 && answer.More {
			s.console.emit(event{Type: "paused"})
			select {
			case wanted = <-s.more:
			case <-ctx.Done():
				return nil
			}
		}
	}
	return nil
}

// solve gives the first answers of a goal as JSON. The page uses it to ask about moves and games.
func (s *Service) solve(ctx context.Context, r Request) error {
	answers := []json.RawMessage{}
	for answer, err := range s.program.Query(ctx, r.Text) {
		if err != nil {
			return withoutQuery(err)
		}
		encoded, err := s.program.JSON(ctx, answer)
		if err != nil {
			return err
		}
		answers = append(answers, json.RawMessage(encoded))
		if len(answers) == r.Count {
			break
		}
	}
	return result(s.console, answers)
}

// withoutQuery leaves only the cause of an error that points into the query, which the user did not write.
func withoutQuery(err error) error {
	if thrown, ok := errors.AsType[*host.Error](err); ok && thrown.InQuery {
		return errors.New(thrown.Message)
	}
	return err
}
