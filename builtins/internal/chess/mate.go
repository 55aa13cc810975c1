package chess

import (
	"iter"
	"slices"
)

// Mates yields each of the candidates that forces mate in at most that many
// moves, the quickest mates first. As in a chess problem, nobody claims a draw.
// If watch returns an error, that is the last thing yielded.
func (p Position) Mates(candidates []Move, moves int, watch Watcher) iter.Seq2[Move, error] {
	return func(yield func(Move, error) bool) {
		search := mateSearch{watch: watch}
		candidates := candidates
		for limit := 1; limit <= moves; limit++ {
			var slower []Move
			for i, m := range candidates {
				search.done = (float64(limit-1) + float64(i)/float64(len(candidates))) / float64(moves)
				next := p
				next.Play(m)
				switch lost := search.isLost(&next, limit-1); {
				case search.err != nil:
					yield(Move{}, search.err)
					return
				case !lost:
					slower = append(slower, m)
				case !yield(m, nil):
					return
				}
			}
			candidates = slower
		}
	}
}

type mateSearch struct {
	watch Watcher
	done  float64
	err   error
	nodes int
	// What worked in one line usually works in the next, so it is tried
	// first. Both are indexed by the number of moves that the attacker has left.
	attack, defence [MaxDepth + 1]Move
}

// nodesPerWatch makes a few milliseconds between calls of the Watcher.
const nodesPerWatch = 1 << 12

// isLost reports whether the side to move is mated, or will be within left
// more moves of the attacker's whatever it does.
func (s *mateSearch) isLost(p *Position, left int) bool {
	if left == 0 {
		return p.isMate()
	}
	var room [usualMoves]Move
	var next Position
	replies := p.appendMoves(room[:0], everywhere, everywhere)
	if len(replies) == 0 {
		return p.inCheck()
	}
	for _, m := range withFirst(replies, s.defence[left]) {
		next = *p
		next.Play(m)
		if !s.canMate(&next, left) {
			s.defence[left] = m
			return false
		}
	}
	return true
}

// canMate reports whether the side to move forces mate within left moves.
func (s *mateSearch) canMate(p *Position, left int) bool {
	s.nodes++
	if s.nodes%nodesPerWatch == 0 && s.err == nil {
		s.err = s.watch(s.done)
	}
	if s.err != nil || p.insufficientMaterial() {
		return false
	}
	var room [usualMoves]Move
	var next Position
	for _, m := range withFirst(p.appendMoves(room[:0], everywhere, everywhere), s.attack[left]) {
		next = *p
		next.Play(m)
		if s.isLost(&next, left-1) {
			s.attack[left] = m
			return true
		}
	}
	return false
}

// withFirst brings m to the front of moves, if it is among them.
func withFirst(moves []Move, m Move) []Move {
	if i := slices.Index(moves, m); i > 0 {
		moves[0], moves[i] = moves[i], moves[0]
	}
	return moves
}
