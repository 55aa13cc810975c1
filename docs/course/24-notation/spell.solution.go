package notation

// Spell is spell/2. It reports false for a move that the grammar has no text for.
func Spell(m Move) (string, bool) {
	text := m.From
	for letter, kind := range kinds {
		if kind == m.Kind {
			text = letter + text
		}
	}
	if m.Takes {
		text += "x"
	}
	text += m.To
	parsed, ok := Parse(text) // the rules for what may be written are there already
	return text, ok && parsed == m
}
