package extend_test

import (
	_ "embed"
	"testing"

	extend "course/26-extending"
	"course/check"
)

//go:embed rules.pl
var rules string

// extended returns an interpreter that has the builtins in Go, and none of the rules.
func extended(t *testing.T) *check.Prolog {
	p := check.Load(t, "")
	extend.Register(p.Interpreter)
	return p
}
