package prolog

import (
	"chessprolog/prolog/internal/diagnose"
	"chessprolog/prolog/internal/syntax"
)

// Warn is [Call.Report] for a fault that the builtin has mended. It does not count as an error.
func (c *Call) Warn(file string, line, column int, message string) {
	diagnose.Of(c.m).Warn(diagnose.Place{File: file, Pos: syntax.Pos{Line: line, Column: column}}, message, "")
}
