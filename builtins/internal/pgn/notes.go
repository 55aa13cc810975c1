package pgn

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
)

// Notes holds all of a game's text beside its tags and its main line. It is
// cheap to collect, and is taken apart only if somebody asks. Each line is one of:
//
//	[12]   what follows is about ply 12 of the main line
//	;text  a comment
//	$3     an annotation
//	(4:10  a variation opens, at that line and column of the file
//	Nf3    a move of a variation, as it was written
//	)      the variation closes
type Notes string

const (
	// MaxNotes bounds the length of one game's notes.
	MaxNotes   = 16 << 20
	maxNesting = 1000
)

func appendPly(notes []byte, ply int) []byte {
	return append(strconv.AppendInt(append(notes, '['), int64(ply), 10), "]\n"...)
}

func appendComment(notes []byte, text string) []byte {
	text = oneLine(text)
	if text == "" {
		return notes
	}
	return append(append(append(notes, ';'), strings.ReplaceAll(text, wideBrace, "}")...), '\n')
}

func appendNAG(notes []byte, nag int) []byte {
	return append(strconv.AppendInt(append(notes, '$'), int64(nag), 10), '\n')
}

func appendOpening(notes []byte, at Place) []byte {
	notes = strconv.AppendInt(append(notes, '('), int64(at.Line), 10)
	return append(strconv.AppendInt(append(notes, ':'), int64(at.Column), 10), '\n')
}

func appendMove(notes []byte, move string) []byte { return append(append(notes, move...), '\n') }
func appendClosing(notes []byte) []byte           { return append(notes, ")\n"...) }

// HasVariations reports whether the notes have any.
func (n Notes) HasVariations() bool { return strings.Contains(string(n), "\n(") }

var errBadNotes = errors.New("its notes do not fit its moves")

// Parse returns the notes on a main line of that many plies. Its steps have no moves yet: see [Game.Tree].
func (n Notes) Parse(plies int) (*Line, error) {
	main := &Line{Steps: make([]Step, plies+1)}
	var open []*Line // the variations that have not closed, innermost last
	ply := 0
	for item := range strings.SplitSeq(string(n), "\n") {
		line, step := main, &main.Steps[ply]
		if len(open) > 0 {
			line = open[len(open)-1]
			step = &line.Steps[len(line.Steps)-1]
		}
		switch {
		case item == "":
		case item[0] == ';':
			step.Comments = append(step.Comments, item[1:])
		case item[0] == '$' && numberIn(item[1:]) >= 0:
			step.NAGs = append(step.NAGs, numberIn(item[1:]))
		case item[0] == '(':
			if len(open) == maxNesting {
				return nil, fmt.Errorf("its variations are nested more than %d deep", maxNesting)
			}
			row, column, _ := strings.Cut(item[1:], ":")
			variation := &Line{At: Place{numberIn(row), numberIn(column)}, Steps: make([]Step, 1, 2)}
			step.Variations, open = append(step.Variations, variation), append(open, variation)
		case line == main:
			ply = numberIn(strings.TrimSuffix(item[1:], "]"))
			if item[0] != '[' || ply < 0 || ply > plies {
				return nil, errBadNotes
			}
		case item == ")":
			line.moveFirstNAGs()
			open = open[:len(open)-1]
		default:
			line.Steps = append(line.Steps, Step{written: item})
		}
	}
	if len(open) > 0 {
		return nil, errBadNotes
	}
	main.moveFirstNAGs()
	return main, nil
}

// numberIn returns the number that text is, or -1.
func numberIn(text string) int {
	n, err := strconv.Atoi(text)
	if err != nil {
		return -1
	}
	return n
}

// Notes is the inverse of Parse.
func (l *Line) Notes() Notes {
	var notes []byte
	for ply, step := range l.Steps {
		if len(step.NAGs)+len(step.Comments)+len(step.Variations) > 0 {
			notes = step.appendNotes(appendPly(notes, ply))
		}
	}
	return Notes(notes)
}

func (s *Step) appendNotes(notes []byte) []byte {
	for _, nag := range s.NAGs {
		notes = appendNAG(notes, nag)
	}
	for _, comment := range s.Comments {
		notes = appendComment(notes, comment)
	}
	for _, variation := range s.Variations {
		notes = appendOpening(notes, variation.At)
		for i, step := range variation.Steps {
			if i > 0 {
				notes = appendMove(notes, step.Move.UCI())
			}
			notes = step.appendNotes(notes)
		}
		notes = appendClosing(notes)
	}
	return notes
}
