package builtins

import (
	"iter"

	"chessprolog/builtins/board"
	"chessprolog/prolog"
)

func squareBuiltins() []prolog.Builtin {
	return []prolog.Builtin{{
		Modes:     "valid_cell(+Size, ?Square) is nondet",
		NoEffects: true,
		Doc:       "Square, which is [Row, Column] or a name such as e4, is on a board of that size.",
		Example:   "findall(_S, valid_cell(2, _S), Squares)",
		Output:    "Squares = [[1,1],[1,2],[2,1],[2,2]]",
		Func:      validCell,
	}, {
		Modes:     "square_name(+Size, ?Square, ?Name) is nondet",
		NoEffects: true,
		Doc:       "Name is the algebraic name of Square, on a board of up to 26 columns.",
		Example:   "square_name(8, Square, e4)",
		Output:    "Square = [5,5]",
		Func:      squareName,
	}}
}

func validCell(c *prolog.Call) bool {
	size := sizeOf(c, c.Arg(0))
	square := squarePatternOf(c, size, c.Arg(1))
	return prolog.Each(c, square.within(size), square.unify)
}

func squareName(c *prolog.Call) bool {
	size := intBetween(c, c.Arg(0), "size_with_square_names", "the size of a board with named squares",
		1, board.MaxNamedSize)
	square, name := squarePatternOf(c, size, c.Arg(1)), c.Arg(2)
	if !prolog.IsVar(name) {
		s := namedSquare(c, size, name, c.Text(name))
		return s.On(size) && square.unify(s)
	}
	return prolog.Each(c, square.within(size), func(s board.Square) bool {
		return square.unify(s) && c.Unify(name, prolog.Atom(s.Name(size)))
	})
}

// UnifySquare makes t stand for s, on a board of that size. A variable becomes
// [Row, Column], and a name such as e4 fits the square that it names. It raises
// an error if t cannot be a square.
func UnifySquare(c *prolog.Call, size int, t prolog.Term, s board.Square) bool {
	return squarePatternOf(c, size, t).unify(s)
}

func squareTerm(s board.Square) prolog.Term {
	return prolog.List(prolog.Int(s.Row), prolog.Int(s.Column))
}

// squareOf expects a square with nothing unbound. It may be off the board.
func squareOf(c *prolog.Call, size int, t prolog.Term) board.Square {
	p := squarePatternOf(c, size, t)
	if !p.isKnown() {
		c.Throw(prolog.Atom("instantiation_error"), "")
	}
	return p.Square
}

// squareOn expects a square that is on the board.
func squareOn(c *prolog.Call, size int, t prolog.Term) board.Square {
	s := squareOf(c, size, t)
	if !s.On(size) {
		reject(c, domainError, "square_on_board", t, "%s is off a board of size %d", quote(t), size)
	}
	return s
}

func namedSquare(c *prolog.Call, size int, t prolog.Term, name string) board.Square {
	s, ok := board.ParseSquare(size, name)
	switch {
	case !ok:
		rejectSquare(c, t)
	case size > board.MaxNamedSize:
		reject(c, domainError, "row_and_column", t,
			"squares have names only on boards up to size %d; write %s as [Row, Column]", board.MaxNamedSize, quote(t))
	}
	return s
}

func rejectSquare(c *prolog.Call, t prolog.Term) {
	reject(c, typeError, "square", t, "write [Row, Column], or a name such as e4")
}

// squarePattern is an argument that stands for a square, and what it already
// says about it. Knowing that much beforehand keeps enumeration short.
type squarePattern struct {
	board.Square
	hasRow, hasColumn bool

	call *prolog.Call
	term prolog.Term
}

func squarePatternOf(c *prolog.Call, size int, t prolog.Term) squarePattern {
	p := squarePattern{call: c, term: t}
	if prolog.IsVar(t) {
		return p
	}
	if name, ok := prolog.AsText(t); ok {
		p.Square, p.hasRow, p.hasColumn = namedSquare(c, size, t, name), true, true
		return p
	}
	pair, ok := prolog.AsList(t)
	if !ok && c.Try(func() bool { return c.Unify(t, prolog.List(c.NewVar(), c.NewVar())) }) {
		return p // a partial list, such as [1|_]
	}
	if len(pair) != 2 {
		rejectSquare(c, t)
	}
	p.hasRow = !prolog.IsVar(pair[0])
	if p.hasRow {
		p.Row = c.Int(pair[0])
	}
	p.hasColumn = !prolog.IsVar(pair[1])
	if p.hasColumn {
		p.Column = c.Int(pair[1])
	}
	return p
}

func (p squarePattern) isKnown() bool { return p.hasRow && p.hasColumn }

func (p squarePattern) fits(s board.Square) bool {
	if p.hasRow && p.Row != s.Row {
		return false
	}
	return !p.hasColumn || p.Column == s.Column
}

func (p squarePattern) unify(s board.Square) bool {
	return p.fits(s) && (p.isKnown() || p.call.Unify(p.term, squareTerm(s)))
}

// within yields the squares of a board that fit, in reading order.
func (p squarePattern) within(size int) iter.Seq[board.Square] {
	top, bottom, left, right := 1, size, 1, size
	if p.hasRow {
		top, bottom = max(top, p.Row), min(bottom, p.Row)
	}
	if p.hasColumn {
		left, right = max(left, p.Column), min(right, p.Column)
	}
	return func(yield func(board.Square) bool) {
		for row := top; row <= bottom; row++ {
			for column := left; column <= right; column++ {
				if !yield(board.Square{Row: row, Column: column}) {
					return
				}
			}
		}
	}
}
