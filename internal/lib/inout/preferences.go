package inout

import (
	"chessprolog/internal/engine/machine"
	"chessprolog/internal/engine/syntax"
	"chessprolog/internal/engine/term"
)

// Preferences holds the Prolog flags that change what is written. The zero value is the default of each.
type Preferences struct {
	PrintOptions  term.Term // print_write_options, or nil
	AnswerOptions term.Term // answer_write_options, or nil
	Debug         bool      // the tracer keeps it true while it is on
	NoColour      bool      // color_term is false
	Silent        bool      // verbose is silent
}

// PreferencesOf returns the machine's Preferences.
func PreferencesOf(m *machine.Machine) *Preferences { return machine.State[Preferences](m) }

// StyleOf reads a list of the options of write_term/2.
func StyleOf(m *machine.Machine, options term.Term) syntax.Style {
	style, _ := styleFrom(m, syntax.Style{}, ioOptions(options))
	return style
}

// printStyle is the style of print/1.
func printStyle(m *machine.Machine) syntax.Style {
	if options := PreferencesOf(m).PrintOptions; options != nil {
		return StyleOf(m, options)
	}
	return portrayed(m, syntax.Quoted)
}

// AnswerStyle is the style of the values in an answer.
func AnswerStyle(m *machine.Machine) syntax.Style {
	if options := PreferencesOf(m).AnswerOptions; options != nil {
		return StyleOf(m, options)
	}
	return syntax.Quoted
}
