package fd

import (
	"cmp"
	"math"
	"math/big"
	"math/bits"
	"strconv"
)

// Int is an integer of any size, or one of the two infinities. The zero value is 0.
type Int struct {
	// n is the value if that is small. Otherwise it is a marker that sorts as the value does.
	n   int64
	big *big.Int
}

const (
	// maxSmall leaves room to add a few small values without overflow.
	maxSmall = 1 << 60
	bigMark  = maxSmall + 1
	supMark  = math.MaxInt64
)

// Inf and Sup are below and above every integer.
var Inf, Sup = Int{n: -supMark}, Int{n: supMark}

var zero, one, two, minusOne = Int{}, Int{n: 1}, Int{n: 2}, Int{n: -1}

func isSmall(n int64) bool { return uint64(n+maxSmall) <= 2*maxSmall }

// Of returns n as an Int.
func Of(n int64) Int {
	if isSmall(n) {
		return Int{n: n}
	}
	return ofLarge(n)
}

func ofLarge(n int64) Int { return OfBig(big.NewInt(n)) }

// OfBig returns n as an Int. Nothing may change n afterwards.
func OfBig(n *big.Int) Int {
	if n.IsInt64() && isSmall(n.Int64()) {
		return Int{n: n.Int64()}
	}
	return Int{n: int64(n.Sign()) * bigMark, big: n}
}

// Small returns a as an int64, if it is well within that range.
func (a Int) Small() (n int64, ok bool) { return a.n, isSmall(a.n) }

// Big returns the value of a finite a, which must not be changed.
func (a Int) Big() *big.Int {
	if a.big != nil {
		return a.big
	}
	return big.NewInt(a.n)
}

// Finite reports whether a is an integer.
func (a Int) Finite() bool { return a.n != supMark && a.n != -supMark }

// Is reports whether a is the small integer n.
func (a Int) Is(n int64) bool { return a.n == n }

// Sign returns -1, 0 or 1.
func (a Int) Sign() int { return cmp.Compare(a.n, 0) }

// Cmp returns the sign of a - b.
func (a Int) Cmp(b Int) int {
	if a.big != nil && b.big != nil {
		return a.big.Cmp(b.big)
	}
	return cmp.Compare(a.n, b.n)
}

func (a Int) less(b Int) bool { return a.n < b.n || (a.big != nil && a.Cmp(b) < 0) }

func (a Int) equal(b Int) bool { return a.n == b.n && (a.big == nil || a.Cmp(b) == 0) }

func (a Int) String() string {
	switch {
	case a == Inf:
		return "inf"
	case a == Sup:
		return "sup"
	case a.big != nil:
		return a.big.String()
	}
	return strconv.FormatInt(a.n, 10)
}

// Neg returns -a.
func (a Int) Neg() Int {
	if a.big != nil {
		return Int{n: -a.n, big: new(big.Int).Neg(a.big)}
	}
	return Int{n: -a.n}
}

// Abs returns |a|.
func (a Int) Abs() Int {
	if a.n < 0 {
		return a.Neg()
	}
	return a
}

// Add returns a + b. They must not be opposite infinities.
func (a Int) Add(b Int) Int {
	switch {
	case isSmall(a.n) && isSmall(b.n):
		return Of(a.n + b.n)
	case !a.Finite():
		return a
	case !b.Finite():
		return b
	}
	return OfBig(new(big.Int).Add(a.Big(), b.Big()))
}

// Sub returns a - b.
func (a Int) Sub(b Int) Int { return a.Add(b.Neg()) }

// Mul returns a * b. Zero times an infinity is zero, which is what the bounds of a product need.
func (a Int) Mul(b Int) Int {
	if high, low := bits.Mul64(uint64(abs(a.n)), uint64(abs(b.n))); high == 0 && low <= maxSmall {
		return Int{n: a.n * b.n}
	}
	if !a.Finite() || !b.Finite() {
		return Int{n: int64(a.Sign()*b.Sign()) * supMark}
	}
	return OfBig(new(big.Int).Mul(a.Big(), b.Big()))
}

// floorDiv returns a / b rounded down, for b other than 0. An infinite b stands for one that is as large as need be.
func (a Int) floorDiv(b Int) Int {
	switch {
	case isSmall(a.n) && isSmall(b.n):
		q := a.n / b.n
		if a.n%b.n != 0 && a.n^b.n < 0 {
			q--
		}
		return Int{n: q}
	case !a.Finite():
		return Int{n: int64(a.Sign()*b.Sign()) * supMark}
	case !b.Finite():
		return Int{n: int64(min(0, a.Sign()*b.Sign()))}
	}
	q, r := new(big.Int).QuoRem(a.Big(), b.Big(), new(big.Int))
	if r.Sign()*b.Sign() < 0 {
		return OfBig(q).Sub(one)
	}
	return OfBig(q)
}

func (a Int) ceilDiv(b Int) Int { return a.Neg().floorDiv(b).Neg() }

// mod has the sign of b.
func (a Int) mod(b Int) Int { return a.Sub(a.floorDiv(b).Mul(b)) }

// Over returns a / b, if b divides a.
func (a Int) Over(b Int) (quotient Int, exact bool) {
	if b.Is(0) {
		return zero, false
	}
	quotient = a.floorDiv(b)
	return quotient, quotient.Mul(b).equal(a)
}

func (a Int) odd() bool {
	if a.big != nil {
		return a.big.Bit(0) == 1
	}
	return a.n&1 == 1
}

// bitLen is the number of binary digits of a finite |a|.
func (a Int) bitLen() int {
	if a.big != nil {
		return a.big.BitLen()
	}
	return bits.Len64(uint64(abs(a.n)))
}

func gcd(a, b Int) Int {
	for !b.Is(0) {
		a, b = b, a.mod(b)
	}
	return a.Abs()
}

func least(a, b Int) Int {
	if b.less(a) {
		return b
	}
	return a
}

func greatest(a, b Int) Int {
	if a.less(b) {
		return b
	}
	return a
}

func abs(n int64) int64 { return max(n, -n) }
