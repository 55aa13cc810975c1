// Package library holds the predicates that come with the host: tables of
// builtins in Go, and files of Prolog in pl/.
package library

import (
	"embed"
	"strings"

	"chessprolog/prolog/internal/machine"
)

// tables lists the builtins, in the order of the reference page.
func tables() []machine.Library {
	return []machine.Library{
		{Title: "Control", Builtins: controlBuiltins},
		{Title: "Exceptions", Builtins: exceptionBuiltins},
		{Title: "All solutions", Builtins: findallBuiltins},
		{Title: "Sound unification", Builtins: soundUnificationBuiltins},
		{Title: "Database", Builtins: databaseBuiltins},
		{Title: "Inspecting the program", Builtins: reflectionBuiltins},
		{Title: "Flags", Builtins: prologFlagBuiltins},
		{Title: "Writing terms", Builtins: termWritingBuiltins},
		{Title: "Formatted output", Builtins: formatBuiltins},
		{Title: "Reading terms", Builtins: termReadingBuiltins},
		{Title: "Operators", Builtins: operatorBuiltins},
		{Title: "Reading lines and files", Builtins: lineBuiltins},
		{Title: "Character input and output", Builtins: characterIOBuiltins},
		{Title: "Streams", Builtins: streamBuiltins},
		{Title: "Stream properties", Builtins: streamPropertyBuiltins},
		{Title: "Files and the environment", Builtins: fileBuiltins},
	}
}

//go:embed pl/*.pl
var sources embed.FS

// All returns the whole library. The first line of a Prolog file is its title.
func All() []machine.Library {
	all := tables()
	files, _ := sources.ReadDir("pl") // embedded files cannot fail to read
	for _, file := range files {
		data, _ := sources.ReadFile("pl/" + file.Name())
		text := string(data)
		title, _, _ := strings.Cut(text, "\n")
		all = append(all, machine.Library{
			Title:  strings.TrimPrefix(title, "% "),
			File:   file.Name(),
			Source: text,
			Origin: machine.LibraryCode,
		})
	}
	return all
}
