// Package prolog is a Prolog system for Go programs. It hosts the interpreter
// github.com/ichiban/prolog, and gives the answers that SWI-Prolog gives.
//
//   - [New] makes an [Interpreter], and [Interpreter.Close] ends it.
//   - [Interpreter.Consult] and [Interpreter.ConsultText] load a program.
//   - [Interpreter.Query] ranges over the answers of a goal, and [Interpreter.Once] says whether it has one.
//     Both take Go values as arguments.
//   - [Answer.Scan] copies an answer into a struct or a map. [Answer.Get] returns the value of one variable,
//     to read with [AsInt], [AsText], [AsList] and their kin.
//   - [Interpreter.Install] adds a [Library] of your own builtins. Each is a function of a [Call];
//     with [Each] it has several answers.
//
// [Register] adds the same builtins to a plain ichiban interpreter, and the package cli
// makes the whole chessprolog command with them.
//
// An Interpreter serves one goroutine at a time; separate ones share nothing.
package prolog
