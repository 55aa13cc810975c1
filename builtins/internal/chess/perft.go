package chess

// MaxDepth bounds a search, in plies for Perft and in moves for Mates.
const MaxDepth = 64

// Watcher is called many times a second during a long search, with the share
// of the work that is done, from 0 to 1. An error from it ends the search.
type Watcher func(done float64) error

// unwatchedPlies is the depth of a tree that takes a few milliseconds to count.
const unwatchedPlies = 4

// Perft counts the ways to play depth plies from p.
func (p *Position) Perft(depth int, watch Watcher) (int64, error) {
	return p.watchedPerft(depth, watch, 0, 1)
}

// watchedPerft counts a subtree that is a given share of the whole search, of
// which done is behind it.
func (p *Position) watchedPerft(depth int, watch Watcher, done, share float64) (int64, error) {
	if depth <= unwatchedPlies {
		return p.perft(depth), watch(done + share)
	}
	var nodes int64
	moves := p.Moves()
	share /= float64(len(moves))
	for i, m := range moves {
		next := *p
		next.Play(m)
		n, err := next.watchedPerft(depth-1, watch, done+float64(i)*share, share)
		if err != nil {
			return 0, err
		}
		nodes += n
	}
	return nodes, nil
}

func (p *Position) perft(depth int) int64 {
	switch depth {
	case 0:
		return 1
	case 1:
		return int64(p.countMoves())
	}
	var (
		nodes int64
		room  [usualMoves]Move
		last  moveSet
		next  Position // declared inside the loop, it would go on the heap
	)
	for _, m := range p.appendMoves(room[:0], everywhere, everywhere) {
		next = *p
		next.Play(m)
		if depth == 2 { // nearly all the time goes here, so one moveSet is reused
			next.generate(&last, everywhere)
			nodes += int64(last.count())
		} else {
			nodes += next.perft(depth - 1)
		}
	}
	return nodes
}
