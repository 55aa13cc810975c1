package host

import (
	"context"
	"errors"

	"chessprolog/internal/engine/machine"
	"chessprolog/internal/engine/syntax"
	"chessprolog/internal/explain/tree"
	"chessprolog/internal/explain/why"
	"chessprolog/internal/explain/why/hint"
	"chessprolog/internal/message"
)

// Explanation is what why/2 finds. Its Ending is "proved", "failed", "endless", or "unfinished" for a search that was
// given up. Text is what why/2 prints, Tree is the same as values, less the hints, and Hints name the mistakes.
type Explanation = why.Explanation

// Hint names a mistake and its cure in Text, and its kind in Cause. File and Line are those of the clause to change.
type Hint = hint.Hint

// TreeNode is a node of a proof, a search tree or an SLD tree. Its Kind is "goal", "success", "failure", "pruned",
// "stopped", "remark", or "choice" for an edge. It has a Text and Children, and the File and Line of its clause or of
// its goal. The methods Drawing and DOT lay the tree out as search_tree/1 and search_tree/2 do.
type TreeNode = tree.Node

// Why runs a goal to its nth answer, counted from 1, and explains that as why/2 does, without printing.
func (p *Interpreter) Why(ctx context.Context, goal string, n int) (explanation Explanation, err error) {
	if n < 1 {
		return explanation, errors.New("answers are counted from 1")
	}
	err = p.study(ctx, goal, func(s *syntax.Sentence) { explanation = why.Why(p.m, s.Term, n) })
	return explanation, err
}

// WhyNot says in at most 12 lines why a goal fails or does not end. It runs the goal for at most 100,000 calls, and
// leaves out what that would print. It returns "" if the goal succeeds, throws, or would have any other effect.
func (p *Interpreter) WhyNot(ctx context.Context, goal string) (text string) {
	err := p.study(ctx, goal, func(s *syntax.Sentence) { text = why.WhyNot(p.m, s.Term, message.NamesIn(s)) })
	if err != nil {
		return ""
	}
	return text
}

// SearchTree returns the tree that search_tree/1 prints. Its root is an edge without a text.
// If an error ends the search, it returns the tree so far as well.
func (p *Interpreter) SearchTree(ctx context.Context, goal string) (*TreeNode, error) {
	return p.buildTree(ctx, goal, tree.Search)
}

// SLDTree is [Interpreter.SearchTree] for the tree that sld_tree/1 prints.
func (p *Interpreter) SLDTree(ctx context.Context, goal string) (*TreeNode, error) {
	return p.buildTree(ctx, goal, tree.SLD)
}

func (p *Interpreter) buildTree(
	ctx context.Context, goal string, build func(*machine.Machine, Term) (*TreeNode, error),
) (root *TreeNode, err error) {
	err = p.study(ctx, goal, func(s *syntax.Sentence) {
		var stopped error
		root, stopped = build(p.m, s.Term)
		if stopped != nil {
			panic(stopped)
		}
	})
	return root, err
}

func (p *Interpreter) study(ctx context.Context, goal string, run func(*syntax.Sentence)) error {
	sentence, err := p.parseQuery(goal)
	if err != nil {
		return err
	}
	return p.finish(p.m.Protect(ctx, func() { run(sentence) }), message.Origin{File: queryFile, Sentence: sentence})
}
