package arith

import (
	"math"
	"sync"
	"time"

	"chessprolog/internal/engine/term"
)

type (
	unary  = func(e *Evaluator, x term.Term) term.Term
	binary = func(e *Evaluator, x, y term.Term) term.Term
)

var (
	atomPowm        = term.NewAtom("powm")
	atomRoundToward = term.NewAtom("roundtoward")
)

// Unary returns the function name/1, which takes a number, or nil if there is none.
func Unary(name term.Atom) func(e *Evaluator, x term.Term) term.Term { return unaries()[name] }

// Binary returns the function name/2, which takes two numbers, or nil if there is none.
func Binary(name term.Atom) func(e *Evaluator, x, y term.Term) term.Term {
	switch name {
	case '+':
		return add
	case '-':
		return subtract
	case '*':
		return multiply
	}
	return binaries()[name]
}

// Exists reports whether name/arity is a function.
func Exists(name term.Atom, arity int) bool {
	switch arity {
	case 0:
		return constants()[name] != nil
	case 1:
		return Unary(name) != nil
	case 2:
		return Binary(name) != nil || name == atomRoundToward
	}
	return arity == 3 && name == atomPowm
}

func (e *Evaluator) constant(name term.Atom) term.Term {
	value := constants()[name]
	if value == nil {
		panic(term.TypeError("evaluable", term.Indicator(name, 0)))
	}
	return value(e)
}

var constants = sync.OnceValue(func() map[term.Atom]func(*Evaluator) term.Term {
	fixed := func(t term.Term) func(*Evaluator) term.Term {
		return func(*Evaluator) term.Term { return t }
	}
	varying := func(read func(*Evaluator) term.Term) func(*Evaluator) term.Term {
		return func(e *Evaluator) term.Term {
			e.readsVarying()
			return read(e)
		}
	}
	return byAtom(map[string]func(*Evaluator) term.Term{
		"pi":                 fixed(term.Float(math.Pi)),
		"e":                  fixed(term.Float(math.E)),
		"inf":                fixed(term.Float(math.Inf(1))),
		"infinite":           fixed(term.Float(math.Inf(1))),
		"nan":                fixed(term.Float(math.Float64frombits(0x7ff8 << 48))),
		"epsilon":            fixed(term.Float(0x1p-52)),
		"max_integer":        fixed(term.Int(math.MaxInt64)),
		"min_integer":        fixed(term.Int(math.MinInt64)),
		"max_tagged_integer": fixed(term.Int(1<<56 - 1)),
		"min_tagged_integer": fixed(term.Int(-1 << 56)),
		"random_float":       func(e *Evaluator) term.Term { return term.Float(e.RandomFloat()) },
		"cputime":            varying(func(*Evaluator) term.Term { return term.Float(CPUTime().Seconds()) }),
		"realtime":           varying(func(*Evaluator) term.Term { return term.Int(time.Now().Unix()) }),
		"inferences": varying(func(e *Evaluator) term.Term {
			if e.Inferences == nil {
				return term.Int(0)
			}
			return term.Int(e.Inferences())
		}),
	})
})

var unaries = sync.OnceValue(func() map[term.Atom]unary {
	same := func(_ *Evaluator, x term.Term) term.Term { return x }
	return byAtom(map[string]unary{
		"+":      same,
		"eval":   same,
		"-":      negate,
		"abs":    abs,
		"sign":   sign,
		"succ":   func(e *Evaluator, x term.Term) term.Term { return add(e, integer(x, "succ", 1), term.Int(1)) },
		"random": random,

		`\`:        complement,
		"msb":      msb,
		"lsb":      lsb,
		"popcount": popcount,

		"integer":               rounding(math.Round),
		"round":                 rounding(math.Round),
		"truncate":              rounding(math.Trunc),
		"trunc":                 rounding(math.Trunc),
		"floor":                 rounding(math.Floor),
		"ceiling":               rounding(math.Ceil),
		"ceil":                  rounding(math.Ceil),
		"float":                 func(_ *Evaluator, x term.Term) term.Term { return checked(toFloat(x)) },
		"float_integer_part":    integerPart,
		"float_fractional_part": fractionalPart,

		"numerator":   numerator,
		"denominator": denominator,
		"rational":    rational,
		"rationalize": rationalize,

		"sqrt":   onFloat(math.Sqrt),
		"exp":    onFloat(exp),
		"log":    onFloat(log),
		"log2":   onFloat(log2),
		"log10":  onFloat(log10),
		"sin":    onFloat(sin),
		"cos":    onFloat(cos),
		"tan":    onFloat(tan),
		"cot":    onFloat(func(x float64) float64 { return 1 / tan(x) }),
		"asin":   onFloat(asin),
		"acos":   onFloat(acos),
		"atan":   onFloat(atan),
		"acot":   onFloat(func(x float64) float64 { return atan(1 / x) }),
		"sinh":   onFloat(sinh),
		"cosh":   onFloat(cosh),
		"tanh":   onFloat(tanh),
		"asinh":  onFloat(math.Asinh),
		"acosh":  onFloat(math.Acosh),
		"atanh":  onFloat(math.Atanh),
		"erf":    onFloat(math.Erf),
		"erfc":   onFloat(math.Erfc),
		"lgamma": onFloat(lgamma),
	})
})

var binaries = sync.OnceValue(func() map[term.Atom]binary {
	return byAtom(map[string]binary{
		"plus": add,
		"/":    divide,
		"**":   power,
		"^":    power,
		"max":  maximum,
		"min":  minimum,

		"//":   quotient,
		"rem":  remainder,
		"div":  flooredQuotient,
		"mod":  modulo,
		"gcd":  gcd,
		"lcm":  lcm,
		"rdiv": rdiv,

		"<<":     shiftLeft,
		">>":     shiftRight,
		`/\`:     bitAnd,
		`\/`:     bitOr,
		"xor":    bitXor,
		"getbit": getbit,

		"atan":       onFloats(atan2),
		"atan2":      onFloats(atan2),
		"log":        onFloats(func(base, x float64) float64 { return log(x) / log(base) }),
		"nexttoward": onFloats(math.Nextafter),
		"copysign":   copysign,
	})
})

func byAtom[F any](byName map[string]F) map[term.Atom]F {
	table := make(map[term.Atom]F, len(byName))
	for name, f := range byName {
		table[term.NewAtom(name)] = f
	}
	return table
}
