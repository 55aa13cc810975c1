package builtins

import (
	"fmt"

	"chessprolog/builtins/board"
	"chessprolog/builtins/internal/draw"
	"chessprolog/builtins/internal/trial"
	"chessprolog/prolog"
)

func checkBuiltins() []prolog.Builtin {
	return []prolog.Builtin{{
		Modes: "check_movable(:Pred/4) is semidet",
		Doc: "Pred(Size, Pieces, From, To) agrees with movable/4 on seeded random boards. " +
			"If not, it draws the smallest board that shows the difference, and fails.",
		Example: "check_movable(movable)",
		Output:  "No difference from movable/4 in 33847 moves.",
		Func:    checkMovable,
	}}
}

// outcome is how a predicate's verdict on a move compares with the rules'.
type outcome uint8

const (
	agrees outcome = iota
	wronglyAccepts
	wronglyRejects
	raises
	breaksDown // out of memory, which is too slow to try again and again
)

func checkMovable(c *prolog.Call) bool {
	unqualified(c, c.Arg(0))
	tried := 0
	for m := range trial.Moves() {
		if found := compare(c, m); found != agrees {
			if found != breaksDown {
				m = shrink(c, m, found)
			}
			reportDifference(c, m, found)
			return false
		}
		tried++
	}
	_, err := fmt.Fprintf(c.Output(), "No difference from movable/4 in %d moves.\n", tried)
	checkOutput(c, err)
	return true
}

func trialArguments(m trial.Move) []prolog.Term {
	return []prolog.Term{prolog.Int(m.Board.Size()), piecesTerm(m.Board.Pieces()), squareTerm(m.From), squareTerm(m.To)}
}

func trialGoal(c *prolog.Call, m trial.Move) prolog.Term {
	return prolog.Compound("call", append([]prolog.Term{c.Arg(0)}, trialArguments(m)...)...)
}

func compare(c *prolog.Call, m trial.Move) outcome {
	result := agrees
	accepted := c.Try(func() bool {
		formal := c.NewVar()
		anyError := prolog.Compound("error", formal, c.NewVar())
		ok := c.Once(prolog.Compound("catch", trialGoal(c, m), anyError, prolog.Atom("true")))
		switch name, _, _ := prolog.AsCompound(formal); {
		case name == "existence_error":
			c.Once(trialGoal(c, m)) // no board explains a missing predicate, so the error goes on
			result = raises
		case name == "resource_error":
			result = breaksDown
		case !prolog.IsVar(formal):
			result = raises
		}
		return ok
	})
	switch allowed := m.Board.Check(m.From, m.To).Reason == board.Allowed; {
	case result != agrees || accepted == allowed:
		return result
	case accepted:
		return wronglyAccepts
	}
	return wronglyRejects
}

// shrink makes the board smaller for as long as it shows the same fault.
func shrink(c *prolog.Call, m trial.Move, fault outcome) trial.Move {
	for smaller := range m.Smaller() {
		if compare(c, smaller) == fault {
			return shrink(c, smaller, fault)
		}
	}
	return m
}

func reportDifference(c *prolog.Call, m trial.Move, fault outcome) {
	verdict := m.Board.Check(m.From, m.To)
	var finding string
	switch fault {
	case wronglyAccepts:
		finding = "succeeds, but should fail: " + verdictText(verdict, verdict.Square.String())
	case wronglyRejects:
		mover := m.Board.At(m.From)
		finding = fmt.Sprintf("fails, but should succeed: the %v %v on %v can move to %v",
			mover.Colour, mover.Kind, m.From, m.To)
	default:
		finding = "raises an error"
	}
	checkOutput(c, draw.Text(c.Output(), m.Board, draw.IDs))
	goal := asWritten(unqualified(c, c.Arg(0)), trialArguments(m))
	_, err := fmt.Fprintf(c.Output(), "%s %s.\n", prolog.Format(goal), finding)
	checkOutput(c, err)
	if fault == raises || fault == breaksDown {
		c.Once(trialGoal(c, m)) // uncaught this time, so that it is reported with its place
	}
}

// unqualified returns pred without the modules in front of it, as in user:rules.
func unqualified(c *prolog.Call, pred prolog.Term) prolog.Term {
	const mostModules = 100 // more than that is a cycle, or as good as one
	for range mostModules {
		name, args, isCompound := prolog.AsCompound(pred)
		if _, isAtom := prolog.AsAtom(pred); !isAtom && !isCompound {
			reject(c, typeError, "callable", pred, "give the name of a predicate, as in check_movable(my_movable)")
		}
		if name != ":" || len(args) != 2 {
			return pred
		}
		pred = args[1]
	}
	reject(c, typeError, "callable", abridged(pred), "the name has modules in front without end")
	return nil
}

// asWritten returns the goal that a user would type to call pred with more arguments.
func asWritten(pred prolog.Term, more []prolog.Term) prolog.Term {
	name, args, ok := prolog.AsCompound(abridged(pred))
	if !ok {
		name, _ = prolog.AsAtom(pred)
	}
	return prolog.Compound(name, append(args, more...)...)
}
