package builtins

import (
	"cmp"
	"errors"

	"chessprolog/builtins/board"
	"chessprolog/builtins/internal/boardfile"
	"chessprolog/builtins/internal/chess"
	"chessprolog/builtins/internal/draw"
	"chessprolog/prolog"
)

func pictureBuiltins() []prolog.Builtin {
	return []prolog.Builtin{{
		Modes:     "must_be_board(+Size, +Pieces) is det",
		NoEffects: true,
		Doc:       "Raises an error that names the culprit unless Size and Pieces make a board.",
		Example:   "catch(must_be_board(3, [[wk,4,1]]), error(Error, _), true)",
		Output:    "Error = domain_error(square_on_board,[wk,4,1])",
		Func:      mustBeBoard,
	}, {
		Modes:   "print_row(+Atoms) is det",
		Doc:     "Prints the atoms on one line, with a space between them.",
		Example: "print_row([bn, '--', wk])",
		Output:  "bn -- wk",
		Func:    printRow,
	}, {
		Modes:   "print_board(+Size, +Pieces, +Style) is det",
		Doc:     "Prints the board in the style ids (show/2), letters (the simulator), ascii or unicode (the viewer).",
		Example: "print_board(2, [[wk,1,2]], letters)",
		Output:  "  a b\n  - -\n2|  K|\n1|   |\n  - -",
		Func:    printBoard,
	}, {
		Modes: "read_board(+File, -Pieces) is det",
		Doc: "The 8×8 board file, or the current input if File is -, holds these pieces. " +
			"The format has no colours, so all are white.",
		Example: "read_board('examples/boards/sample.txt', [First|_])",
		Output:  "First = [wn,1,7]",
		Func:    readBoard,
	}, {
		Modes: "board_svg(+Size, +Pieces, +File, +Options) is det",
		Doc: "Draws the board as SVG in File, or on the current output if File is -. " +
			"The options are from(Side), highlight(Square), arrow(From, To), " +
			"arrow(From, To, Colour) and caption(Text).",
		Example: "with_output_to(atom(_Svg), board_svg(8, [[wn,8,7]], -, [arrow(g1, f3)])), " +
			"sub_atom(_Svg, 0, 4, _, Start)",
		Output: "Start = '<svg'",
		Func:   func(c *prolog.Call) bool { return boardSVG(c, Board(c, c.Arg(0), c.Arg(1)), c.Arg(2), c.Arg(3)) },
	}, {
		Modes: "board_svg(+Position, +File, +Options) is det",
		Doc:   "As board_svg/4, for a position or FEN text.",
		Example: "initial_position(_P), with_output_to(atom(_Svg), board_svg(_P, -, [from(black)])), " +
			"sub_atom(_Svg, 0, 4, _, Start)",
		Output: "Start = '<svg'",
		Func:   positionSVG,
	}}
}

func mustBeBoard(c *prolog.Call) bool {
	Board(c, c.Arg(0), c.Arg(1))
	return true
}

func printRow(c *prolog.Call) bool {
	const batch = 4096 // one long atom many times over makes a line of any length, so it goes out in batches
	items := c.List(c.Arg(0))
	for _, item := range items {
		c.Text(item) // an error comes before any output
	}
	line := make([]byte, 0, min(batch, len("-- ")*len(items)+1))
	for i, item := range items {
		if len(line) >= batch {
			_, err := c.Output().Write(line)
			checkOutput(c, err)
			c.Poll()
			line = line[:0]
		}
		if i > 0 {
			line = append(line, ' ')
		}
		line = append(line, c.Text(item)...)
	}
	_, err := c.Output().Write(append(line, '\n'))
	checkOutput(c, err)
	return true
}

func printBoard(c *prolog.Call) bool {
	b := Board(c, c.Arg(0), c.Arg(1))
	switch style := draw.Style(c.Atom(c.Arg(2))); style {
	case draw.IDs, draw.Letters, draw.ASCII, draw.Unicode:
		checkOutput(c, draw.Text(c.Output(), b, style))
	default:
		reject(c, domainError, "board_style", c.Arg(2), "use ids, letters, ascii or unicode")
	}
	return true
}

func readBoard(c *prolog.Call) bool {
	in, name := c.Input(), "<stdin>"
	if path := c.Text(c.Arg(0)); path != standardStream {
		file := c.Open(path)
		defer file.Close()
		in, name = file, path
	}
	b, err := boardfile.Read(in, name)
	if fault, ok := errors.AsType[*boardfile.Error](err); ok {
		reject(c, domainError, "board_file", prolog.Atom(name), "%v", fault)
	}
	checkFile(c, "read", name, err)
	return c.Unify(c.Arg(1), piecesTerm(b.Pieces()))
}

func positionSVG(c *prolog.Call) bool {
	p, _ := positionOrFEN(c, c.Arg(0))
	b := board.New(chess.Size)
	for s, piece := range p.Pieces() {
		b.Put(s, piece)
	}
	return boardSVG(c, b, c.Arg(1), c.Arg(2))
}

func boardSVG(c *prolog.Call, b *board.Board, target, options prolog.Term) bool {
	path, marks := c.Text(target), marksOf(c, b, options)
	if path == standardStream {
		checkOutput(c, draw.SVG(c.Output(), b, marks))
		return true
	}
	file := c.Create(path) // last, so that a bad argument leaves an old picture alone
	checkFile(c, "write", path, cmp.Or(draw.SVG(file, b, marks), file.Close()))
	return true
}

func marksOf(c *prolog.Call, b *board.Board, options prolog.Term) draw.Marks {
	var marks draw.Marks
	for _, option := range c.List(options) {
		switch name, args, _ := prolog.AsCompound(option); {
		case name == "highlight" && len(args) == 1:
			marks.Highlights = append(marks.Highlights, squareOn(c, b.Size(), args[0]))
		case name == "arrow" && (len(args) == 2 || len(args) == 3):
			arrow := draw.Arrow{From: squareOn(c, b.Size(), args[0]), To: squareOn(c, b.Size(), args[1])}
			if len(args) == 3 {
				arrow.Colour = colourOf(c, args[2])
			}
			marks.Arrows = append(marks.Arrows, arrow)
		case name == "from" && len(args) == 1:
			marks.From = sideOf(c, args[0])
		case name == "caption" && len(args) == 1:
			marks.Caption = c.Text(args[0])
		default:
			reject(c, domainError, "board_svg_option", option,
				"use from(Side), highlight(Square), arrow(From, To), arrow(From, To, Colour) or caption(Text)")
		}
	}
	return marks
}

func colourOf(c *prolog.Call, t prolog.Term) string {
	colour, _ := prolog.AsText(t)
	if !draw.IsColour(colour) {
		reject(c, domainError, "colour", t, "use a name such as red or darkgreen, or digits such as '#cc3300'")
	}
	return colour
}
