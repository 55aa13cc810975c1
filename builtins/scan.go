package builtins

import (
	"errors"
	"fmt"
	"io"
	"math/big"
	"os"

	"chessprolog/builtins/internal/pgn"
	"chessprolog/prolog"
)

func scanBuiltins() []prolog.Builtin {
	return []prolog.Builtin{{
		Modes: "pgn_game(+File, -Game) is nondet",
		Doc: "Game is each game of the PGN file in turn, or of the current input if File is -. " +
			"A bad game is reported with its place, and the next is read.",
		Example: "findall(x, pgn_game('examples/chess/games.pgn', _), _Games), length(_Games, Count)",
		Output:  "Count = 3",
		Func:    pgnGame,
	}, {
		Modes: "epd_position(+File, -Position, -Operations) is nondet",
		Doc: "Position is on each line of the EPD file in turn, or of the current input if File is -. " +
			"Operations is a list of Opcode-Operands.",
		Example: "epd_position('examples/chess/puzzles.epd', _, Operations)",
		Output:  `Operations = [bm-['Ra6'],dm-[2],id-["Morphy's problem"]]`,
		Func:    epdPosition,
	}}
}

func pgnGame(c *prolog.Call) bool {
	f := openScan(c, "game")
	return eachInFile(f, pgn.NewReader(f).Next, func(g *pgn.Game) bool {
		return c.Unify(c.Arg(1), gameTerm(g, origin{file: f.name}))
	})
}

func epdPosition(c *prolog.Call) bool {
	f := openScan(c, "position")
	return eachInFile(f, pgn.NewEPDReader(f).Next, func(record *pgn.Record) bool {
		return unifyPosition(c, c.Arg(1), record.Position) && c.Unify(c.Arg(2), operationsTerm(record.Operations))
	})
}

func operationsTerm(operations []pgn.Operation) prolog.Term {
	pairs := make([]prolog.Term, len(operations))
	for i, op := range operations {
		operands := make([]prolog.Term, len(op.Operands))
		for k, operand := range op.Operands {
			operands[k] = operandTerm(operand)
		}
		pairs[i] = prolog.Compound("-", prolog.Atom(op.Code), prolog.List(operands...))
	}
	return prolog.List(pairs...)
}

func operandTerm(operand pgn.Operand) prolog.Term {
	if operand.Quoted {
		return prolog.String(operand.Text)
	}
	if n, ok := new(big.Int).SetString(operand.Text, 10); ok {
		return prolog.BigInt(n)
	}
	if x, ok := operand.Number(); ok {
		return prolog.Float(x)
	}
	return prolog.Atom(operand.Text)
}

// scan is a file that is read as backtracking asks for its items. It shows
// progress, and stops when the query must, even in the middle of a huge comment.
type scan struct {
	call       *prolog.Call
	name, item string
	in         io.Reader
	file       *os.File // nil for the current input
	note       *progress
	items      int
	read, size int64 // size is 0 for a pipe
}

// openScan opens the file that the first argument names.
func openScan(c *prolog.Call, item string) *scan {
	s := &scan{call: c, name: "<stdin>", item: item, in: c.Input(), note: newProgress(c)}
	if path := c.Text(c.Arg(0)); path != standardStream {
		s.file, s.name = c.Open(path), path
		s.in = s.file
		if info, err := s.file.Stat(); err == nil {
			s.size = info.Size()
		}
	}
	return s
}

func (s *scan) Read(buffer []byte) (int, error) {
	if err := s.call.Context().Err(); err != nil {
		return 0, err
	}
	if s.note.isDue() {
		share := ""
		if s.size > 0 {
			share = fmt.Sprintf(", %d%%", 100*s.read/s.size)
		}
		s.note.show(fmt.Sprintf("[%d %ss%s]", s.items, s.item, share))
	}
	n, err := s.in.Read(buffer)
	s.read += int64(n)
	return n, err
}

// eachInFile gives an answer for each item that next reads, and reports the faults between them.
func eachInFile[T any](s *scan, next func() (T, error), answer func(T) bool) bool {
	type reading struct {
		item T
		err  error
	}
	readings := func(yield func(reading) bool) {
		defer s.note.clear()
		if s.file != nil {
			defer s.file.Close()
		}
		for {
			item, err := next()
			if err == io.EOF || !yield(reading{item, err}) {
				return
			}
		}
	}
	// Faults are raised here and not as they are read, which is one item ahead.
	return prolog.Each(s.call, readings, func(r reading) bool {
		fault, ok := errors.AsType[*pgn.Fault](r.err)
		if !ok {
			checkFile(s.call, "read", s.name, r.err)
			s.items++
			return answer(r.item)
		}
		s.note.clear()
		if fault.Mended {
			s.call.Warn(s.name, fault.Line, fault.Column, fault.Why)
		} else {
			s.call.Report(s.name, fault.Line, fault.Column, fault.Why+"; this "+s.item+" is skipped")
		}
		return false
	})
}
