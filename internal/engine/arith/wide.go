package arith

import "math"

// wide is a number of about 100 bits: the sum of hi and a much smaller lo.
// hi is therefore the float nearest to it.
type wide struct{ hi, lo float64 }

func widen(x float64) wide { return wide{hi: x} }

// exactSum returns a+b with its rounding error.
func exactSum(a, b float64) wide {
	sum := a + b
	fromB := sum - a
	return wide{sum, (a - (sum - fromB)) + (b - fromB)}
}

// exactProduct returns a*b with its rounding error.
func exactProduct(a, b float64) wide {
	product := float64(a * b) // the conversion keeps the compiler from fusing it with a later sum
	return wide{product, math.FMA(a, b, -product)}
}

func (a wide) neg() wide { return wide{-a.hi, -a.lo} }

func (a wide) add(b wide) wide {
	high, low := exactSum(a.hi, b.hi), exactSum(a.lo, b.lo)
	sum := exactSum(high.hi, high.lo+low.hi)
	return exactSum(sum.hi, sum.lo+low.lo)
}

func (a wide) sub(b wide) wide { return a.add(b.neg()) }

func (a wide) mul(b wide) wide {
	product := exactProduct(a.hi, b.hi)
	return exactSum(product.hi, product.lo+(a.hi*b.lo+a.lo*b.hi))
}

func (a wide) div(b wide) wide {
	q := a.hi / b.hi
	product := exactProduct(q, b.hi)
	return exactSum(q, (a.hi-product.hi-product.lo+a.lo-q*b.lo)/b.hi)
}

func (a wide) sqrt() wide {
	root := math.Sqrt(a.hi)
	if root == 0 {
		return wide{}
	}
	return exactSum(root, a.sub(exactProduct(root, root)).hi/(2*root))
}
