package service

import (
	"slices"
	"strconv"

	"chessprolog/builtins/board"
	"chessprolog/internal/host"
	"chessprolog/prolog"
)

// picture is a board that was found in a term.
type picture struct {
	Label  string  `json:"label,omitempty"` // the variable that holds it
	Size   int     `json:"size"`
	Pieces []piece `json:"pieces"`
	// Position is the text of the position/6 term that the pieces stand in, if they do.
	Position string `json:"position,omitempty"`
}

type piece struct {
	id string
	board.Square
}

// MarshalJSON writes a piece as Prolog does: ["wk",2,3].
func (p piece) MarshalJSON() ([]byte, error) { return p.appendTo(nil), nil }

func (p piece) appendTo(out []byte) []byte {
	out = append(out, `["`...)
	out = append(out, p.id...)
	out = append(out, `",`...)
	out = strconv.AppendInt(out, int64(p.Row), 10)
	out = append(out, ',')
	out = strconv.AppendInt(out, int64(p.Column), 10)
	return append(out, ']')
}

// key is the same for equal lists of pieces.
func (p picture) key() string {
	var key []byte
	for _, piece := range p.Pieces {
		key = piece.appendTo(key)
	}
	return string(key) + p.Position
}

// reach is the size of the smallest board that holds the pieces.
func (p picture) reach() (size int) {
	for _, piece := range p.Pieces {
		size = max(size, piece.Row, piece.Column)
	}
	return size
}

// firstAtLeast returns the first of the sizes that has room for reach, or 0.
func firstAtLeast(reach int, sizes []int) int {
	for _, size := range sizes {
		if size >= reach {
			return size
		}
	}
	return 0
}

// finder looks for boards. Its budget of compounds ends the search in a term that is huge.
type finder struct {
	bound    map[prolog.Term]host.Binding // the values of a goal's variables
	budget   int
	seen     map[prolog.Term]bool // the compounds so far, as a term may be shared or cyclic; nil in a glance
	found    []picture            // with Size 0 where nothing gives one
	integers []int                // the first arguments that might be sizes
}

const maxPictures = 100

func newFinder(budget int) *finder {
	return &finder{bound: map[prolog.Term]host.Binding{}, seen: map[prolog.Term]bool{}, budget: budget}
}

// glance finds the boards in a goal that are not inside a list. It is cheap enough for each step of a recording.
func glance(goal prolog.Term) []picture {
	f := finder{budget: 20}
	f.search(goal, "", nil, 0)
	return f.found
}

// picturesIn finds the boards in a goal as an answer leaves it, since queens(6, Pieces) gives their size.
func picturesIn(goal prolog.Term, variables []host.Binding, answer host.Answer) []picture {
	f := newFinder(50_000)
	for _, v := range variables {
		if value := answer.Get(v.Name); value != nil {
			f.bound[v.Value] = host.Binding{Name: v.Name, Value: value}
		}
	}
	f.search(goal, "", nil, 0)
	var pictures []picture
	index := map[string]int{}
	for _, p := range f.found {
		if at, seen := index[p.key()]; !seen {
			index[p.key()] = len(pictures)
			pictures = append(pictures, p)
		} else if pictures[at].Size == 0 {
			pictures[at].Size = p.Size
		}
	}
	for i, p := range pictures {
		if reach := p.reach(); p.Size == 0 && slices.Contains(f.integers, reach) {
			pictures[i].Size = reach
		} else if p.Size == 0 {
			pictures[i].Size = max(8, reach)
		}
	}
	return pictures
}

func (f *finder) resolve(t prolog.Term) prolog.Term {
	if prolog.IsVar(t) {
		if b, ok := f.bound[t]; ok {
			return b.Value
		}
	}
	return t
}

// counts reports whether the integers in a call of this predicate are known not to be sizes.
func counts(name string) bool {
	switch name {
	case "nth0", "nth1", "nth", "arg", "between", "limit", "offset", "findnsols", "sort",
		"game_position", "game_move", "-", "=", ":":
		return true
	}
	return false
}

// search looks in t. sizes are the integers that stand before it among the arguments of the compound around it.
func (f *finder) search(t prolog.Term, label string, sizes []int, depth int) {
	const deepest = 100
	inList := false
	for ; f.budget > 0 && len(f.found) < maxPictures && depth < deepest; f.budget-- {
		if b, ok := f.bound[t]; ok {
			t, label = b.Value, b.Name
		}
		name, args, ok := prolog.AsCompound(t)
		if !ok || len(args) == 0 {
			return
		}
		isList := isCell(name, args)
		isTail := isList && inList // the end of some other list is no board
		if !isTail && f.take(t, label, sizes) {
			return
		}
		if !f.enter(t, isList) {
			return
		}
		inList = isList
		if !isList {
			sizes = nil
		}
		hasSizes := !isList && !counts(name)
		for i, arg := range args[:len(args)-1] {
			n, isInteger := prolog.AsInt(f.resolve(arg))
			switch {
			case !isInteger:
				f.search(arg, label, sizes, depth+1)
			case hasSizes && 1 <= n && n <= board.MaxSize:
				sizes = append(sizes, n)
				if i == 0 && label == "" {
					f.integers = append(f.integers, n)
				}
			}
		}
		t = args[len(args)-1] // a loop, since a list may be long
	}
}

// take adds t to what is found if it is a list of pieces or a position, and reports whether it is.
func (f *finder) take(t prolog.Term, label string, sizes []int) bool {
	name, args, _ := prolog.AsCompound(t)
	p := picture{Label: label}
	switch {
	case isCell(name, args):
		p.Pieces = f.pieces(t)
		p.Size = firstAtLeast(p.reach(), sizes)
	case name == "position" && len(args) == 6:
		p.Pieces = f.pieces(args[0])
		if p.Pieces == nil || p.reach() > 8 {
			return false
		}
		p.Size, p.Position = 8, prolog.Format(t)
	}
	if p.Pieces == nil {
		return false
	}
	f.found = append(f.found, p)
	return true
}

// enter reports whether to search the arguments of a compound.
func (f *finder) enter(t prolog.Term, isList bool) bool {
	isGlance := f.seen == nil
	if isGlance {
		return !isList
	}
	isNew := !f.seen[t]
	f.seen[t] = true
	return isNew
}

func isCell(name string, args []prolog.Term) bool { return len(args) == 2 && name == "[|]" }

// pieces reads a list of [Id, Row, Column], or returns nil. The list may be unfinished,
// as it is while a search builds it: its tail, or the place of a piece, may be unbound.
func (f *finder) pieces(t prolog.Term) (pieces []piece) {
	var landmark prolog.Term // meeting it again shows a cycle
	for n := 1; n <= board.MaxSize*board.MaxSize+1; n++ {
		t = f.resolve(t)
		if t == landmark {
			return nil
		}
		if isPowerOfTwo := n&(n-1) == 0; isPowerOfTwo {
			landmark = t
		}
		name, cell, _ := prolog.AsCompound(t)
		if !isCell(name, cell) {
			_, isEmptyList := prolog.AsList(t)
			if isEmptyList || prolog.IsVar(t) {
				return pieces
			}
			return nil
		}
		p, ok := f.piece(cell[0])
		if !ok {
			return nil
		}
		if p.id != "" {
			pieces = append(pieces, p)
		}
		t = cell[1]
	}
	return nil
}

// piece reads [Id, Row, Column]. It gives the zero piece for one that is not yet placed.
func (f *finder) piece(t prolog.Term) (p piece, ok bool) {
	t = f.resolve(t)
	parts, _ := prolog.AsList(t)
	if len(parts) != 3 {
		return piece{}, prolog.IsVar(t)
	}
	p.id, _ = prolog.AsAtom(f.resolve(parts[0]))
	_, isKnown := board.ParsePiece(p.id)
	row, column := f.resolve(parts[1]), f.resolve(parts[2])
	if prolog.IsVar(row) || prolog.IsVar(column) {
		return piece{}, isKnown
	}
	p.Row, _ = prolog.AsInt(row)
	p.Column, _ = prolog.AsInt(column)
	return p, isKnown && p.On(board.MaxSize)
}
