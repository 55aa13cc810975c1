package service

import (
	"context"
	"slices"

	"chessprolog/internal/host"
	"chessprolog/internal/text"
)

const (
	maxSteps          = 20_000
	maxRecordedPieces = 500_000
	stepsPerEvent     = 500 // steps go out as they come, so that one can begin at once
)

// step is a host.Moment for the page.
type step struct {
	Port     string   `json:"port"`
	Depth    int      `json:"depth"`
	Goal     string   `json:"goal"`
	File     string   `json:"file,omitempty"`
	Clause   [2]int   `json:"clause"` // line and column
	Site     [2]int   `json:"site"`
	Bindings []string `json:"bindings,omitempty"`
	// Lists has `Name = Value` for each variable of the query that now holds a list of integers, finished or not.
	Lists  []string `json:"lists,omitempty"`
	Caller int      `json:"caller"`
	Board  int      `json:"board"` // an index in all the boards so far, or -1
}

// reel is the next part of a recording.
type reel struct {
	Steps  []step    `json:"steps"`
	Boards []picture `json:"boards,omitempty"`
	Size   int       `json:"size"` // of every board in the recording, as far as is known
	// Sizes are the integers of the query that might be the size of a board.
	Sizes []int `json:"sizes,omitempty"`
	Full  bool  `json:"full,omitempty"`
}

// record emits the steps of a query, with the board of each.
func (s *Service) record(ctx context.Context, r Request) error {
	goal, variables, err := s.program.ReadGoal(r.Text)
	if err != nil {
		return err
	}
	query := newFinder(10_000)
	query.search(goal, "", nil, 0)

	next := reel{Steps: []step{}}
	index := map[string]int{}
	steps, pieces, reach := 0, 0, 0
	send := func() {
		next.Size, next.Sizes = max(8, reach), query.integers
		if at := slices.IndexFunc(query.integers, func(n int) bool { return n >= reach }); at >= 0 {
			next.Size = query.integers[at]
		}
		_ = result(s.console, next) // a reel always encodes
		next = reel{Steps: []step{}}
	}
	defer send()
	return s.program.Record(ctx, r.Text, func(m host.Moment) bool {
		now := step{
			Port: m.Port, Depth: m.Depth, Goal: text.Clip(m.Goal, maxText), File: m.File, Caller: m.Caller, Board: -1,
			Clause: [2]int{m.Clause.Line, m.Clause.Column}, Site: [2]int{m.Site.Line, m.Site.Column},
		}
		for _, binding := range m.Bindings {
			now.Bindings = append(now.Bindings, text.Clip(binding, maxText))
		}
		now.Lists = listsIn(goal, m.Stack[len(m.Stack)-1], variables)
		if p := boardOf(m); p.Pieces != nil {
			key, seen := p.key(), false
			if now.Board, seen = index[key]; !seen {
				now.Board, index[key] = len(index), len(index)
				next.Boards, pieces, reach = append(next.Boards, p), pieces+len(p.Pieces), max(reach, p.reach(), p.Size)
			}
		}
		if len(next.Steps) == stepsPerEvent {
			send()
		}
		next.Steps, steps = append(next.Steps, now), steps+1
		next.Full = steps == maxSteps || pieces > maxRecordedPieces
		return !next.Full
	})
}

// boardOf picks the board to show at a moment: the last one in the innermost goal that has
// any. If a caller holds those pieces and more, the goal is working on a part, and the whole is shown.
func boardOf(m host.Moment) (best picture) {
	for _, goal := range m.Stack {
		for _, p := range slices.Backward(glance(goal)) {
			if best.Pieces == nil || extends(p, best) {
				best = p
			}
		}
	}
	if best.Position == "" {
		best.Size = 0
	}
	return best
}

func extends(whole, part picture) bool {
	const most = 200 // the comparison is quadratic
	return len(whole.Pieces) > len(part.Pieces) && len(part.Pieces) < most &&
		!slices.ContainsFunc(part.Pieces, func(p piece) bool { return !slices.Contains(whole.Pieces, p) })
}
