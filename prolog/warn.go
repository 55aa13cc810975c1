package prolog

import (
	"chessprolog/internal/engine/syntax"
	"chessprolog/internal/message"
)

// Warn is [Call.Report] for a fault that the builtin has mended. It does not count as an error.
func (c *Call) Warn(file string, line, column int, text string) {
	message.Of(c.m).Warn(message.Place{File: file, Pos: syntax.Pos{Line: line, Column: column}}, text, "")
}
