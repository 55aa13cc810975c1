package draw

import "chessprolog/builtins/board"

// shape is a piece drawn on a square of 100 by 100. The pieces are paths, not
// glyphs, so that a picture looks the same whatever fonts are installed.
type shape struct {
	body    string // filled with the piece's colour, and outlined
	details string // lines on top, in the other colour
}

const plinth = `<rect x="22" y="79" width="56" height="9" rx="4"/>`

var shapes = [...]shape{
	board.Pawn: {
		body: `<path d="M44 49C44 63 39 73 31 80H69C61 73 56 63 56 49Z"/>` +
			`<circle cx="50" cy="33" r="12.5"/>` +
			`<rect x="35" y="43" width="30" height="8" rx="4"/>` +
			`<rect x="26" y="79" width="48" height="9" rx="4"/>`,
	},
	board.Knight: {
		body: `<path d="M31 80C31 66 45 62 48 48C43 53 37 53 33 56C30 59 28 63 23 62C17 61 13 56 15 51` +
			`C19 43 25 37 28 29C30 25 33 23 35 22L35 11L45 19L50 11L54 20C74 24 80 48 75 80Z"/>` + plinth,
		details: `M35.5 33L33.5 36M21.5 53L21 54M57 28C67 35 70 52 68 72`,
	},
	board.Bishop: {
		body: `<path d="M42 66C42 73 38 77 33 80H67C62 77 58 73 58 66Z"/>` +
			`<path d="M50 21C38 31 30 40 30 49C30 55 34 59 38 62H62C66 59 70 55 70 49C70 40 62 31 50 21Z"/>` +
			`<circle cx="50" cy="16.5" r="5.5"/>` +
			`<rect x="33" y="61" width="34" height="8" rx="4"/>` + plinth,
		details: `M50 37V53M42.5 45H57.5`,
	},
	board.Rook: {
		body: `<path d="M26 17H36V25H45V17H55V25H64V17H74V34L65 41L67 68L73 74V80H27V74L33 68L35 41L26 34Z"/>` +
			plinth,
		details: `M38 41H62M36 68H64`,
	},
	board.Queen: {
		body: `<path d="M29 80L30 68L15 31L34 52L31 22L44 49L50 18L56 49L69 22L66 52L85 31L70 68L71 80Z"/>` +
			`<circle cx="14" cy="28" r="5"/><circle cx="31" cy="19" r="5"/><circle cx="50" cy="15" r="5"/>` +
			`<circle cx="69" cy="19" r="5"/><circle cx="86" cy="28" r="5"/>` + plinth,
		details: `M34 68Q50 63 66 68`,
	},
	board.King: {
		body: `<path d="M47 8H53V14H59V20H53V32H47V20H41V14H47Z"/>` +
			`<path d="M50 28C39 28 38 40 43 52H57C62 40 61 28 50 28Z"/>` +
			`<path d="M29 80L30 68C22 61 14 55 14 46C14 33 38 28 50 50C62 28 86 33 86 46C86 55 78 61 70 68L71 80Z"/>` +
			plinth,
		details: `M34 68Q50 63 66 68M50 53V62`,
	},
}
