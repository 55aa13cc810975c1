package service

import (
	"cmp"
	"context"
	"fmt"
	"path"

	"chessprolog/internal/host"
	"chessprolog/internal/text"
)

// check finds the mistakes in a file. It is read as a part of the program that r.Load names, for what that defines.
func (s *Service) check(ctx context.Context, r Request) error {
	p, err := s.newInterpreter(r, host.Options{})
	if err != nil {
		return err
	}
	found, err := p.Check(ctx, append(r.Load, r.Text)...)
	if err != nil {
		return err
	}
	own := []host.Diagnostic{}
	for _, d := range found {
		if path.Join("/", d.File) == "/"+r.Text {
			own = append(own, d)
		}
	}
	return result(s.console, own)
}

// branch is a host.TreeNode for the page.
type branch struct {
	Kind     string   `json:"kind"`
	Text     string   `json:"text"`
	Note     string   `json:"note,omitempty"`
	File     string   `json:"file,omitempty"`
	Line     int      `json:"line,omitempty"`
	Children []branch `json:"children,omitempty"`
}

// branches converts nodes. One that says nothing gives way to its children.
func branches(nodes ...*host.TreeNode) []branch {
	all := []branch{}
	for _, n := range nodes {
		b := branch{Kind: string(n.Kind), Text: text.Clip(n.Text, maxText), Note: n.Note, File: n.File, Line: n.Line}
		b.Children = branches(n.Children...)
		if n.Note == fmt.Sprintf("%s:%d", n.File, n.Line) {
			b.Note = "" // the link says it
		}
		if b.Text == "" && b.Note == "" && b.File == "" {
			all = append(all, b.Children...)
		} else {
			all = append(all, b)
		}
	}
	return all
}

func (s *Service) why(ctx context.Context, r Request) error {
	explanation, err := s.program.Why(ctx, r.Text, r.Count)
	if err != nil {
		return err
	}
	all := branches(explanation.Tree...)
	for _, hint := range explanation.Hints {
		all = append(all, branch{Kind: "hint", Text: "Hint: " + hint.Text, File: hint.File, Line: hint.Line})
	}
	return result(s.console, all)
}

func (s *Service) tree(ctx context.Context, r Request) error {
	grow := s.program.SearchTree
	if r.Op == "sld" {
		grow = s.program.SLDTree
	}
	root, err := grow(ctx, r.Text)
	if root == nil {
		return err
	}
	return cmp.Or(result(s.console, branches(root)), err) // an error leaves the tree as far as it had grown
}
