// Package course holds the files of the course, for `chessprolog learn` and the playground.
package course

import "embed"

// Files has README.md and a folder for each lesson. writing.md describes the format.
//
//go:embed README.md */*
var Files embed.FS
