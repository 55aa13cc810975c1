package syntax

import (
	"bytes"
	"math"
	"math/big"
	"strconv"
	"strings"

	"chessprolog/internal/engine/arith"
	"chessprolog/internal/engine/term"
)

// ParseNumber reads the whole of text as a number, with an optional sign, as atom_number/2 does.
func ParseNumber(text string) (term.Term, bool) {
	if n, err := strconv.ParseInt(text, 10, 64); err == nil { // the usual case needs no lexer
		return term.Int(n), true
	}
	negative := strings.HasPrefix(text, "-")
	if negative || strings.HasPrefix(text, "+") {
		text = text[1:]
	}
	if text == "" || !isDigit(rune(text[0])) {
		return nil, false
	}
	var l lexer
	l.start(TextSource(text))
	n := l.scanNumber()
	if l.fault != nil || l.peek(0) != eof {
		return nil, false
	}
	if negative {
		n = negate(n)
	}
	return n, true
}

func negate(n term.Term) term.Term {
	switch n := n.(type) {
	case term.Float:
		return -n
	case term.Int:
		return -n // never the least Int, since a token has no sign
	case *term.Rational:
		return term.Fraction(new(big.Int).Neg(n.Value.Num()), n.Value.Denom())
	}
	return term.FromBig(new(big.Int).Neg(term.ToBig(n)))
}

// scanNumber reads a number that starts with a digit.
func (l *lexer) scanNumber() term.Term {
	start := l.pos
	if l.peek(0) == '0' {
		if l.accept("0'") {
			return term.Int(l.scanCharacter(start))
		}
		if base := prefixedBase(l.peek(1)); base != 0 {
			l.next()
			if digitValue(l.peek(1)) >= base {
				l.fail(start, "illegal_number", "this number has no digits after its prefix", "")
				return term.Int(0)
			}
			l.next()
			l.scanDigits(base)
			return l.integer(start, base)
		}
	}
	grouped := l.scanDigits(10)
	switch r := l.peek(0); {
	case r == '\'':
		if base, _ := strconv.Atoi(string(l.text)); 2 <= base && base <= 36 && digitValue(l.peek(1)) < base {
			l.next()
			l.text = l.text[:0]
			l.scanDigits(base)
			return l.integer(start, base)
		}
	case r == 'r' && isDigit(l.peek(1)):
		return l.scanRational(start)
	case grouped:
	case r == '.' && isDigit(l.peek(1)), l.atExponent():
		return l.scanFloat(start)
	}
	return l.integer(start, 10)
}

// scanRational reads what follows the numerator, which is in text.
func (l *lexer) scanRational(start Pos) term.Term {
	numerator := term.ToBig(l.integer(start, 10))
	l.next()
	l.text = l.text[:0]
	l.scanDigits(10)
	denominator := term.ToBig(l.integer(start, 10))
	if denominator.Sign() == 0 {
		l.fail(start, "illegal_number", "a rational number cannot have the denominator 0", "")
		return term.Int(0)
	}
	n, ok := arith.Reduce(numerator, denominator)
	if !ok {
		l.fail(start, "illegal_number", "this rational number has too many digits", "")
		return term.Int(0)
	}
	return n
}

func prefixedBase(letter rune) int {
	switch letter {
	case 'b':
		return 2
	case 'o':
		return 8
	case 'x':
		return 16
	}
	return 0
}

// scanDigits reads digits into text, and reports whether they come in groups: 1_000 or 1 000.
func (l *lexer) scanDigits(base int) (grouped bool) {
	for {
		for digitValue(l.peek(0)) < base {
			l.text = append(l.text, byte(l.next()))
		}
		gap := 1
		switch l.peek(0) {
		case '_':
			for gap < maxDigitGap && IsLayout(l.peek(gap)) {
				gap++
			}
		case ' ':
		default:
			return grouped
		}
		if digitValue(l.peek(gap)) >= base {
			return grouped
		}
		for range gap {
			l.next()
		}
		grouped = true
	}
}

// maxDigitGap bounds the lookahead for the layout that may follow _ in a number.
const maxDigitGap = 256

// integer converts the digits in text.
func (l *lexer) integer(start Pos, base int) term.Term {
	if n, err := strconv.ParseInt(string(l.text), base, 64); err == nil {
		return term.Int(n)
	}
	digits := bytes.TrimLeft(l.text, "0")
	if float64(len(digits)-1)*math.Log2(float64(base)) > arith.MaxBits {
		l.fail(start, "illegal_number", "this integer has more than 5 million digits", "")
		return term.Int(0)
	}
	return term.FromBig(bigInteger(digits, base))
}

// bigInteger converts by halves, since big.Int.SetString is quadratic.
func bigInteger(digits []byte, base int) *big.Int {
	if len(digits) <= 2000 {
		n, _ := new(big.Int).SetString(string(digits), base)
		return n
	}
	half := len(digits) / 2
	n := new(big.Int).Exp(big.NewInt(int64(base)), big.NewInt(int64(len(digits)-half)), nil)
	n.Mul(n, bigInteger(digits[:half], base))
	return n.Add(n, bigInteger(digits[half:], base))
}

func (l *lexer) atExponent() bool {
	if r := l.peek(0); r != 'e' && r != 'E' {
		return false
	}
	r := l.peek(1)
	if r == '+' || r == '-' {
		r = l.peek(2)
	}
	return isDigit(r)
}

// scanFloat reads what follows the whole part, which is in text.
func (l *lexer) scanFloat(start Pos) term.Term {
	if l.accept(".") {
		l.text = append(l.text, '.')
		l.scanWhile(isDigit)
		switch mantissa := string(l.text); {
		case mantissa == "1.0" && l.accept("Inf"):
			return term.Float(math.Inf(1))
		case strings.HasPrefix(mantissa, "1.") && strings.Trim(mantissa[2:], "0") != "" && l.accept("NaN"):
			return term.Float(math.NaN())
		}
	}
	if l.atExponent() {
		l.text = append(l.text, byte(l.next()), byte(l.next()))
		l.scanWhile(isDigit)
	}
	f, err := strconv.ParseFloat(string(l.text), 64)
	if err != nil {
		l.fail(start, "float_overflow", "this number is too large for a float", "the largest is about 1.8e308")
	}
	return term.Float(f)
}

// scanCharacter reads what follows 0'.
func (l *lexer) scanCharacter(start Pos) rune {
	r := l.nextLiteral()
	switch r {
	case eof:
		l.fail(start, "end_of_file", "a character is missing after 0'", "")
	case '\\':
		return l.scanEscape()
	case '\'':
		l.accept("'")
	}
	return r
}

// FormatFloat returns the shortest text that reads back as f.
func FormatFloat(f float64) string {
	switch {
	case math.IsNaN(f):
		return "1.5NaN"
	case math.IsInf(f, 1):
		return "1.0Inf"
	case math.IsInf(f, -1):
		return "-1.0Inf"
	}
	size := math.Abs(f)
	isLargeWhole := size >= 1e15 && f == math.Trunc(f)
	if size == 0 || (1e-4 <= size && !isLargeWhole) {
		return withPoint(strconv.FormatFloat(f, 'f', -1, 64))
	}
	mantissa, exponent, _ := strings.Cut(strconv.FormatFloat(f, 'e', -1, 64), "e")
	return withPoint(mantissa) + "e" + exponent[:1] + strings.TrimPrefix(exponent[1:], "0")
}

func withPoint(digits string) string {
	if strings.Contains(digits, ".") {
		return digits
	}
	return digits + ".0"
}
