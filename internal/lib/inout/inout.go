// Package inout holds the builtins of input and output: terms, characters, streams and files.
package inout

import "chessprolog/internal/engine/machine"

// Libraries lists the builtins, in the order of the reference page.
func Libraries() []machine.Library {
	return []machine.Library{
		{Title: "Writing terms", Builtins: termWritingBuiltins},
		{Title: "Formatted output", Builtins: formatBuiltins},
		{Title: "Reading terms", Builtins: termReadingBuiltins},
		{Title: "Operators", Builtins: operatorBuiltins},
		{Title: "Reading lines and files", Builtins: lineBuiltins},
		{Title: "Character input and output", Builtins: characterIOBuiltins},
		{Title: "Streams", Builtins: streamBuiltins},
		{Title: "Stream properties", Builtins: streamPropertyBuiltins},
		{Title: "Files and the environment", Builtins: fileBuiltins},
		{Title: "Memory files", Builtins: memoryFileBuiltins},
		{Title: "Recording a session", Builtins: sessionBuiltins},
		{Title: "Wildcards", Builtins: wildcardBuiltins},
		{Title: "Dates and times", Builtins: dateBuiltins},
	}
}
