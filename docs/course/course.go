// Package course holds the files of the course, for `chessprolog learn` and the playground.
package course

import "embed"

// Files has README.md and a folder for each lesson. writing.md describes the format.
//
//go:embed README.md */*
var Files embed.FS

// GoMod and GoSum make a student's folder a Go module. They cannot be files here, since Go embeds nothing from another module.
var (
	//go:embed go.mod.txt
	GoMod string
	//go:embed go.sum.txt
	GoSum string
)
