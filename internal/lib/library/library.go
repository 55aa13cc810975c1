// Package library holds the predicates that come with the host: tables of
// builtins in Go, and files of Prolog in pl/. Input and output are in the package inout.
package library

import (
	"slices"

	"chessprolog/internal/engine/machine"
	"chessprolog/internal/lib/inout"
)

// tables lists the builtins, in the order of the reference page.
func tables() []machine.Library {
	return []machine.Library{
		{Title: "Control", Builtins: controlBuiltins},
		{Title: "Exceptions", Builtins: exceptionBuiltins},
		{Title: "All solutions", Builtins: findallBuiltins},
		{Title: "Sound unification", Builtins: soundUnificationBuiltins},
		{Title: "Database", Builtins: databaseBuiltins},
		{Title: "Clause references", Builtins: referenceBuiltins},
		{Title: "Transactions", Builtins: transactionBuiltins},
		{Title: "Inspecting the program", Builtins: reflectionBuiltins},
		{Title: "Flags", Builtins: prologFlagBuiltins},
		{Title: "Unifying and comparing", Builtins: comparisonBuiltins},
		{Title: "Type tests", Builtins: typeBuiltins},
		{Title: "Arithmetic", Builtins: arithmeticBuiltins},
		{Title: "Building and taking apart terms", Builtins: compoundBuiltins},
		{Title: "Copies and variables", Builtins: variableBuiltins},
		{Title: "Searching and measuring lists", Builtins: listBuiltins},
		{Title: "Sorting", Builtins: sortingBuiltins},
		{Title: "Lambdas", Builtins: lambdaBuiltins()},
		{Title: "Sequences of answers", Builtins: sequenceBuiltins},
		{Title: "Converting text", Builtins: atomBuiltins},
		{Title: "Joining and splitting text", Builtins: joiningBuiltins},
		{Title: "Parts of text", Builtins: subtextBuiltins},
		{Title: "Character types", Builtins: charTypeBuiltins},
		{Title: "Global variables", Builtins: globalBuiltins},
		{Title: "Hash tables", Builtins: hashTableBuiltins},
		{Title: "Records", Builtins: recordBuiltins},
		{Title: "Clocks", Builtins: clockBuiltins},
	}
}

// With returns the whole library, followed by more.
func With(more ...machine.Library) []machine.Library {
	return slices.Concat(tables(), inout.Libraries(), sources(), more)
}
