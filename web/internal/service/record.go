package service

import (
	"cmp"
	"context"
	"slices"
	"strconv"

	"chessprolog/internal/host"
	"chessprolog/internal/text"
	"chessprolog/prolog"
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
	Size   int       `json:"size"` // of each board that has no size of its own, as far as is known
	// Sizes are the integers of the query that might be the size of a board.
	Sizes []int `json:"sizes,omitempty"`
	Full  bool  `json:"full,omitempty"`
}

// recorder turns moments into steps, and sends them a reel at a time.
type recorder struct {
	console   *console
	goal      prolog.Term
	variables []host.Binding

	next   reel
	boards map[string]int // the index of each board so far
	sizes  []int          // the integers that might be the size of a board
	steps  int
	pieces int
	reach  int // the size that the boards so far need
}

// record emits the steps of a query, with the board of each.
func (s *Service) record(ctx context.Context, r Request) error {
	goal, variables, err := s.program.ReadGoal(r.Text)
	if err != nil {
		return err
	}
	query := newFinder(10_000)
	query.search(goal, "", nil, 0)
	rec := &recorder{
		console: s.console, goal: goal, variables: variables,
		next: reel{Steps: []step{}}, boards: map[string]int{}, sizes: query.integers,
	}
	defer rec.send()
	return s.program.Record(ctx, r.Text, rec.add)
}

// add takes a moment, and reports whether there is room for another.
func (r *recorder) add(m host.Moment) bool {
	now := step{
		Port: m.Port, Depth: m.Depth, Goal: text.Clip(m.Goal, maxText), File: m.File, Caller: m.Caller,
		Clause: [2]int{m.Clause.Line, m.Clause.Column},
		Site:   [2]int{m.Site.Line, m.Site.Column},
		Lists:  listsIn(r.goal, m.Stack[len(m.Stack)-1], r.variables),
		Board:  r.indexOf(boardOf(m)),
	}
	for _, binding := range m.Bindings {
		now.Bindings = append(now.Bindings, text.Clip(binding, maxText))
	}
	if len(r.next.Steps) == stepsPerEvent {
		r.send()
	}
	r.next.Steps = append(r.next.Steps, now)
	r.steps++
	r.next.Full = r.steps == maxSteps || r.pieces > maxRecordedPieces
	return !r.next.Full
}

// indexOf adds a board to the next reel if it is new. No board has the index -1.
func (r *recorder) indexOf(p picture) int {
	if p.Pieces == nil {
		return -1
	}
	key := strconv.Itoa(p.Size) + p.key()
	if index, seen := r.boards[key]; seen {
		return index
	}
	index := len(r.boards)
	r.boards[key] = index
	r.next.Boards = append(r.next.Boards, p)
	r.pieces += len(p.Pieces)
	r.reach = max(r.reach, p.reach(), p.Size)
	if p.Size > 0 && !slices.Contains(r.sizes, p.Size) {
		r.sizes = append(r.sizes, p.Size)
	}
	return index
}

func (r *recorder) send() {
	r.next.Size = cmp.Or(firstAtLeast(r.reach, r.sizes), max(8, r.reach))
	r.next.Sizes = r.sizes
	_ = result(r.console, r.next) // a reel always encodes
	r.next = reel{Steps: []step{}}
}

// boardOf picks the board to show at a moment: the last one in the innermost goal that has
// any. If a caller holds those pieces and more, the goal is working on a part, and the whole is shown.
// Only a position or a call of show/2 gives it a size: in another goal, an integer is as likely a row.
func boardOf(m host.Moment) (best picture) {
	var shownSizes []int
	for _, goal := range m.Stack {
		name, args, _ := prolog.AsCompound(goal)
		for _, p := range slices.Backward(glance(goal)) {
			if best.Pieces == nil || extends(p, best) {
				best = p
			}
			if name == "show" && len(args) == 2 {
				shownSizes = append(shownSizes, p.Size)
			}
		}
	}
	if best.Position == "" {
		best.Size = firstAtLeast(best.reach(), shownSizes)
	}
	return best
}

func extends(whole, part picture) bool {
	const most = 200 // the comparison is quadratic
	return len(whole.Pieces) > len(part.Pieces) && len(part.Pieces) < most &&
		!slices.ContainsFunc(part.Pieces, func(p piece) bool { return !slices.Contains(whole.Pieces, p) })
}
