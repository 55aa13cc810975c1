package notation

// Spell is spell/2. It reports false for a move that the grammar has no text for.
func Spell(m Move) (string, bool) {
	panic("not written yet: Spell, in 24-notation/spell.go")
}
