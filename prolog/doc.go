// Package prolog is a Prolog system for Go programs. It hosts the interpreter
// github.com/ichiban/prolog, and gives the answers that SWI-Prolog gives.
//
// Most programs need only these:
//
//   - [New] makes an [Interpreter], and [Interpreter.Close] ends it.
//   - [Interpreter.Consult] and [Interpreter.ConsultText] load a program.
//   - [Interpreter.Query] ranges over the answers of a goal, and [Interpreter.Once] says whether it has one.
//   - [Answer.Get] returns the value of a variable, to read with [AsInt], [AsText], [AsList] and their kin.
//   - [Interpreter.Install] adds a [Library] of your own builtins. Each is a function of a [Call];
//     with [Each] it has several answers.
//
// [Register] adds the same builtins to a plain ichiban interpreter.
//
// The other methods of Interpreter serve the chessprolog command: its top level, its checker, its grader and its playground.
//
// An Interpreter serves one goroutine at a time; separate ones share nothing.
package prolog
