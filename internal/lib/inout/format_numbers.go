package inout

import (
	"fmt"
	"math"
	"math/big"
	"strconv"
	"strings"

	"chessprolog/internal/engine/term"
)

// integer writes the argument of ~d, ~D, ~I, ~r or ~R.
func (f *formatter) integer(letter rune, count int) {
	arg := f.argument()
	n := term.ToBig(f.out.m.Arith.Eval(arg))
	if n == nil {
		panic(wrongFormatArgument(letter, arg, "an integer"))
	}
	radix := 10
	if letter == 'r' || letter == 'R' {
		radix = countOr(count, 8)
		if radix < 2 || radix > 36 {
			panic(term.DomainError("radix", term.Int(radix)))
		}
	}
	digits, negative := strings.CutPrefix(n.Text(radix), "-")
	if negative {
		f.emit("-")
	}
	switch letter {
	case 'r':
		f.emit(digits)
	case 'R':
		f.emit(strings.ToUpper(digits))
	case 'I':
		f.emit(groupDigits(digits, countOr(count, 3), '_'))
	default:
		f.fixedPoint(digits, countOr(count, 0), letter == 'D')
	}
}

// fixedPoint writes digits with a point before the last few.
func (f *formatter) fixedPoint(digits string, decimals int, grouped bool) {
	split := max(len(digits)-decimals, 0)
	switch whole := digits[:split]; {
	case whole == "":
		f.emit("0")
	case grouped:
		f.emit(groupDigits(whole, 3, ','))
	default:
		f.emit(whole)
	}
	if decimals > 0 {
		f.emit(".")
		repeatRune(f.emit, '0', decimals-len(digits))
		f.emit(digits[split:])
	}
}

func groupDigits(digits string, size int, separator byte) string {
	var grouped strings.Builder
	for i := range len(digits) {
		if i > 0 && size > 0 && (len(digits)-i)%size == 0 {
			grouped.WriteByte(separator)
		}
		grouped.WriteByte(digits[i])
	}
	return grouped.String()
}

// exactDecimals is enough to write any float in full, so that further digits are zeros.
const exactDecimals = 1100

// float writes the argument of ~e, ~f or ~g, as C's printf does.
func (f *formatter) float(letter rune, decimals int) {
	exact := min(decimals, exactDecimals)
	var text string
	switch n := f.out.m.Arith.Eval(f.argument()).(type) {
	case *term.Rational:
		f.fraction(n, letter, decimals)
		return
	case term.Float:
		x := float64(n)
		if math.IsNaN(x) || math.IsInf(x, 0) {
			f.emit(strings.ToLower(strings.TrimPrefix(strconv.FormatFloat(x, 'g', -1, 64), "+")))
			return
		}
		text = strconv.FormatFloat(x, byte(letter), exact, 64)
	default:
		whole := term.ToBig(n)
		exact = min(decimals, max(exactDecimals, whole.BitLen()))
		text = new(big.Float).SetInt(whole).Text(byte(letter), exact)
	}
	mantissa, exponent, scientific := strings.Cut(text, "e")
	f.emit(mantissa)
	if letter != 'g' {
		repeatRune(f.emit, '0', decimals-exact)
	}
	if scientific {
		f.emit("e" + exponent)
	}
}

// fraction is float for a rational. Its digits never run out, and a half rounds away from zero.
func (f *formatter) fraction(r *term.Rational, letter rune, decimals int) {
	eval := f.out.m.Arith.Eval
	if letter == 'g' {
		rounded := new(big.Float).SetPrec(53).SetRat(r.Value)
		f.emit(rounded.Text('g', min(decimals, exactDecimals)))
		return
	}
	if r.Value.Sign() < 0 {
		f.emit("-")
	}
	// shifted returns the digits before the point, once that has moved so many places to the right.
	shifted := func(rounding string, places int) string {
		scale := term.Make("rdiv", powerOfTen(max(places, 0)), powerOfTen(max(-places, 0)))
		return term.ToBig(eval(term.Make(rounding, term.Make("*", term.Make("abs", r), scale)))).String()
	}
	if letter == 'f' {
		f.fixedPoint(shifted("round", decimals), decimals, false)
		return
	}
	enough := r.Value.Denom().BitLen()/3 + 1 // to bring the first digit before the point
	exponent := len(shifted("truncate", enough)) - 1 - enough
	digits := shifted("round", decimals-exponent)
	if len(digits) > decimals+1 { // 9.99 has become 10.0
		digits, exponent = digits[:decimals+1], exponent+1
	}
	f.fixedPoint(digits, decimals, false)
	f.emit(fmt.Sprintf("e%+03d", exponent))
}

func powerOfTen(n int) term.Term { return term.Make("**", term.Int(10), term.Int(n)) }
