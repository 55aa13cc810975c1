package builtins

import (
	"errors"
	"fmt"
	"io"
	"os"

	"chessprolog/builtins/internal/pgn"
	"chessprolog/prolog"
)

// reading is one result of [pgn.Reader.Next].
type reading struct {
	game *pgn.Game
	err  error
}

func pgnGame(c *prolog.Call) bool {
	path := c.Text(c.Arg(0))
	source := &gameSource{call: c, in: c.Input(), note: newProgress(c)}
	name := "<stdin>"
	var file *os.File
	if path != standardStream {
		file, name = c.Open(path), path
		source.in = file
		if info, err := file.Stat(); err == nil {
			source.size = info.Size()
		}
	}
	readings := func(yield func(reading) bool) {
		defer source.note.clear()
		if file != nil {
			defer file.Close()
		}
		for games := pgn.NewReader(source); ; source.games++ {
			game, err := games.Next()
			if err == io.EOF || !yield(reading{game, err}) {
				return
			}
		}
	}
	// Faults are raised here and not as they are read, which is one game ahead.
	return prolog.Each(c, readings, func(r reading) bool {
		if fault, ok := errors.AsType[*pgn.GameError](r.err); ok {
			source.note.clear()
			c.Report(name, fault.Line, fault.Column, fault.Why+"; this game is skipped")
			return false
		}
		checkFile(c, "read", name, r.err)
		return c.Unify(c.Arg(1), gameTerm(r.game))
	})
}

// gameSource shows progress as a PGN file is read, and stops when the query
// must, even in the middle of a huge comment.
type gameSource struct {
	call       *prolog.Call
	in         io.Reader
	note       *progress
	games      int
	read, size int64 // size is 0 for a pipe
}

func (s *gameSource) Read(buffer []byte) (int, error) {
	if err := s.call.Context().Err(); err != nil {
		return 0, err
	}
	if s.note.isDue() {
		share := ""
		if s.size > 0 {
			share = fmt.Sprintf(", %d%%", 100*s.read/s.size)
		}
		s.note.show(fmt.Sprintf("[%d games%s]", s.games, share))
	}
	n, err := s.in.Read(buffer)
	s.read += int64(n)
	return n, err
}
