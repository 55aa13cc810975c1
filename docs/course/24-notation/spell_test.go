package notation_test

import (
	"testing"

	notation "course/24-notation"
	"course/check"
)

func TestSpellAgreesWithTheGrammar(t *testing.T) {
	prolog := check.Load(t, program)
	for _, from := range []string{"", "b", "1", "z"} {
		for _, kind := range []string{"pawn", "king", "queen", "rook", "bishop", "knight", "camel"} {
			for _, m := range []notation.Move{{To: "d7"}, {To: "a2", Takes: true}, {To: "j9"}} {
				m.Kind, m.From = kind, from
				check.Same(t, "Spell of "+termOf(m), prolog.Answers("Text", "spell("+termOf(m)+", Text)"), func() string {
					text, ok := notation.Spell(m)
					switch {
					case !ok:
						return check.NoAnswer
					case text < "a":
						return "'" + text + "'"
					}
					return text
				})
			}
		}
	}
}
