package builtins

import (
	"errors"
	"slices"

	"chessprolog/builtins/board"
	"chessprolog/builtins/internal/chess"
	"chessprolog/prolog"
)

func moveBuiltins() []prolog.Builtin {
	return []prolog.Builtin{{
		Modes:     "legal_move(+Position, ?Move) is nondet",
		NoEffects: true,
		Doc: "Move is legal by the full rules. " +
			"It is move(From, To, Promotion), with none, queen, rook, bishop or knight for Promotion. " +
			"On input it may also be SAN or UCI text.",
		Example: "initial_position(_P), legal_move(_P, move(g1, To, Promotion))",
		Output:  "To = [6,6], Promotion = none",
		Func:    legalMove,
	}, {
		Modes:     "make_move(+Position, +Move, -Next) is det",
		NoEffects: true,
		Doc:       "Move leads from Position to Next. An illegal move raises an error that says why.",
		Example:   "initial_position(_P), make_move(_P, e4, _Next), fen_position(Fen, _Next)",
		Output:    "Fen = 'rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b KQkq e3 0 1'",
		Func:      makeMove,
	}, {
		Modes:     "move_san(+Position, ?Move, ?San) is nondet",
		NoEffects: true,
		Doc:       "San is the legal Move in Standard Algebraic Notation.",
		Example:   "initial_position(_P), move_san(_P, Move, 'Nf3')",
		Output:    "Move = move([8,7],[6,6],none)",
		Func:      func(c *prolog.Call) bool { return notate(c, (*chess.Position).ParseSAN, (*chess.Position).SAN) },
	}, {
		Modes:     "move_uci(+Position, ?Move, ?Uci) is nondet",
		NoEffects: true,
		Doc:       "Uci is the legal Move as chess engines write it.",
		Example:   "initial_position(_P), move_uci(_P, 'Nf3', Uci)",
		Output:    "Uci = g1f3",
		Func: func(c *prolog.Call) bool {
			write := func(_ *chess.Position, m chess.Move) string { return m.UCI() }
			return notate(c, (*chess.Position).ParseUCI, write)
		},
	}}
}

func legalMove(c *prolog.Call) bool {
	p := positionOf(c, c.Arg(0))
	move := movePatternOf(c, &p, c.Arg(1))
	return prolog.Each(c, slices.Values(move.among(p.Moves())), move.unify)
}

func makeMove(c *prolog.Call) bool {
	p := positionOf(c, c.Arg(0))
	p.Advance(movePatternOf(c, &p, c.Arg(1)).playable())
	return unifyPosition(c, c.Arg(2), p)
}

// notate relates the arguments Position, Move and Text in one notation.
func notate(
	c *prolog.Call,
	read func(*chess.Position, string) (chess.Move, error),
	write func(*chess.Position, chess.Move) string,
) bool {
	p := positionOf(c, c.Arg(0))
	move, text := movePatternOf(c, &p, c.Arg(1)), c.Arg(2)
	switch {
	case !prolog.IsVar(text):
		m, err := read(&p, c.Text(text))
		checkMove(c, text, err)
		return move.unify(m)
	case move.known:
		return c.Unify(text, prolog.Atom(write(&p, move.playable())))
	}
	return prolog.Each(c, slices.Values(move.among(p.Moves())), func(m chess.Move) bool {
		return move.unify(m) && c.Unify(text, prolog.Atom(write(&p, m)))
	})
}

// checkMove raises a different error for each way in which a move can be wrong.
func checkMove(c *prolog.Call, move prolog.Term, err error) {
	fault, ok := errors.AsType[*chess.MoveError](err)
	if !ok {
		return
	}
	domain := "legal_move"
	switch fault.Fault {
	case chess.Malformed:
		domain = "well_formed_move"
	case chess.Ambiguous:
		domain = "unambiguous_move"
	}
	reject(c, domainError, domain, move, "%s move %s: %s", fault.Fault, quote(move), fault.Why)
}

// movePattern is an argument that stands for a move in some position.
type movePattern struct {
	call *prolog.Call
	term prolog.Term

	// An argument with nothing unbound is looked up at once.
	known   bool
	move    chess.Move
	illegal error

	from, to  squarePattern
	promotion prolog.Term
}

func movePatternOf(c *prolog.Call, p *chess.Position, t prolog.Term) *movePattern {
	m := &movePattern{call: c, term: t}
	if prolog.IsVar(t) {
		return m
	}
	if text, ok := prolog.AsText(t); ok {
		m.known = true
		m.move, m.illegal = p.ParseSAN(text)
		if fault, ok := errors.AsType[*chess.MoveError](m.illegal); ok && fault.Fault != chess.Illegal {
			checkMove(c, t, fault)
		}
		return m
	}
	name, args, _ := prolog.AsCompound(t)
	if name != "move" || len(args) != 3 {
		reject(c, typeError, "move", t,
			"write move(From, To, Promotion), as in move(g1, f3, none), or text such as 'Nf3'")
	}
	m.from = squarePatternOf(c, chess.Size, args[0])
	m.to = squarePatternOf(c, chess.Size, args[1])
	m.promotion = args[2]
	if !prolog.IsVar(m.promotion) {
		kind := promotionOf(c, m.promotion)
		m.known = m.from.isKnown() && m.to.isKnown()
		if m.known {
			m.move, m.illegal = findMove(p, m.from.Square, m.to.Square, kind)
		}
	}
	return m
}

func findMove(p *chess.Position, from, to board.Square, promotion board.Kind) (chess.Move, error) {
	if !from.On(chess.Size) || !to.On(chess.Size) {
		return chess.Move{}, &chess.MoveError{Fault: chess.Illegal, Why: "a square is off the board"}
	}
	return p.Find(chess.SquareAt(from), chess.SquareAt(to), promotion)
}

func promotionOf(c *prolog.Call, t prolog.Term) board.Kind {
	name, _ := prolog.AsAtom(t)
	for _, kind := range [...]board.Kind{0, board.Queen, board.Rook, board.Bishop, board.Knight} {
		if kind.String() == name {
			return kind
		}
	}
	reject(c, domainError, "promotion", t, "use none, queen, rook, bishop or knight")
	return 0
}

// playable expects a legal move or a null move, with nothing unbound.
func (p *movePattern) playable() chess.Move {
	if !p.known {
		p.call.Throw(prolog.Atom("instantiation_error"), "")
	}
	checkMove(p.call, p.term, p.illegal)
	return p.move
}

func (p *movePattern) fits(m chess.Move) bool {
	if p.known {
		return p.illegal == nil && p.move == m
	}
	return p.from.fits(m.From.Matrix()) && p.to.fits(m.To.Matrix())
}

// among keeps the moves that fit.
func (p *movePattern) among(moves []chess.Move) []chess.Move {
	return slices.DeleteFunc(moves, func(m chess.Move) bool { return !p.fits(m) })
}

func (p *movePattern) unify(m chess.Move) bool {
	from, to, promotion := m.From.Matrix(), m.To.Matrix(), prolog.Atom(m.Promotion.String())
	switch {
	case p.known:
		return p.fits(m)
	case m == chess.Null:
		return prolog.IsVar(p.term) && p.call.Unify(p.term, prolog.Atom("null"))
	case p.promotion == nil:
		return p.call.Unify(p.term, prolog.Compound("move", squareTerm(from), squareTerm(to), promotion))
	}
	return p.from.unify(from) && p.to.unify(to) && p.call.Unify(p.promotion, promotion)
}
