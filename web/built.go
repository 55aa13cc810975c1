//go:build playground

// Package web holds the playground's page, which `npm run build` has written to the folder built.
// It is compiled only with the tag playground, so that a plain `go build` needs no Node.js.
package web

import (
	"embed"
	"io/fs"
)

//go:embed built
var built embed.FS

// Page returns the page without a course. The package site adds one.
func Page() fs.FS {
	page, _ := fs.Sub(built, "built") // the name is a valid path
	return page
}
