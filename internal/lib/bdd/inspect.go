package bdd

import (
	"maps"
	"math/big"
	"slices"
)

// Count returns the number of ways to give values to that many variables, which include all those of f, so that f
// holds.
func (t *Table) Count(f Node, variables int) *big.Int {
	// A variable is true in half of the assignments, so a node holds in the mean of what its branches hold in.
	all := new(big.Int).Lsh(big.NewInt(1), uint(variables))
	return Fold(t, f, new(big.Int), all, func(_ Variable, low, high *big.Int) *big.Int {
		sum := new(big.Int).Add(low, high)
		return sum.Rsh(sum, 1)
	})
}

// Heaviest returns the greatest total weight of the true variables in a solution of f, which must have one.
func (t *Table) Heaviest(f Node, weights map[Variable]*big.Int) *big.Int {
	// A node's value is the least that it must give up of the ideal, or nil if it has no solution.
	// A variable that a path does not test takes its better value, and so costs nothing.
	ideal := new(big.Int)
	for _, weight := range weights {
		if weight.Sign() > 0 {
			ideal.Add(ideal, weight)
		}
	}
	loss := Fold(t, f, nil, new(big.Int), func(v Variable, low, high *big.Int) *big.Int {
		switch weight := weights[v]; {
		case weight == nil:
		case weight.Sign() > 0 && low != nil:
			low = new(big.Int).Add(low, weight)
		case weight.Sign() < 0 && high != nil:
			high = new(big.Int).Sub(high, weight)
		}
		if low == nil || (high != nil && high.Cmp(low) < 0) {
			return high
		}
		return low
	})
	return ideal.Sub(ideal, loss)
}

// Polynomial writes f as an exclusive or of products of variables, in dictionary order. The empty product is 1.
// It reports false if that takes more than limit products.
func (t *Table) Polynomial(f Node, limit int) (products [][]Variable, ok bool) {
	var expand func(f Node, factors []Variable)
	expand = func(f Node, factors []Variable) {
		if t.holdsAtZero(f) {
			products = append(products, slices.Clone(factors))
		}
		for f > True && len(products) <= limit { // f is low xor v*(low xor high)
			d := t.nodes[f]
			expand(t.Xor(d.low, d.high), append(factors, d.variable))
			f = d.low
		}
	}
	expand(f, nil)
	return products, len(products) <= limit
}

func (t *Table) holdsAtZero(f Node) bool {
	for f > True {
		f = t.nodes[f].low
	}
	return f == True
}

// Fact is a variable and its value in every solution.
type Fact struct {
	Variable Variable
	Value    bool
}

// usage is how a diagram tests a variable.
type usage struct {
	canBe   [2]bool // some node goes on to a solution with that value
	open    bool    // some node goes on with both
	skipped bool    // some path to a solution does not test it
}

// Consequences returns the variables that have one value in every solution of f, which must have one.
// Each of classes lists, in order, two or more others that are equal in every solution.
func (t *Table) Consequences(f Node) (facts []Fact, classes [][]Variable) {
	vars, usages := t.usages(f)
	var tested, determined []Variable // on every path; and by the earlier variables, at that
	for i, u := range usages {
		switch {
		case u.skipped:
		case u.canBe[0] != u.canBe[1]:
			facts = append(facts, Fact{vars[i], u.canBe[1]})
		case u.open:
			tested = append(tested, vars[i])
		default:
			tested, determined = append(tested, vars[i]), append(determined, vars[i])
		}
	}
	if len(determined) == 0 {
		return facts, nil
	}
	return facts, t.equalities(f, tested, determined)
}

// usages returns the variables of f in order, and how each is tested.
func (t *Table) usages(f Node) ([]Variable, []usage) {
	// A node's value is its variable, so that each edge shows which variables it skips.
	const dead Variable = -1
	byVariable := map[Variable]usage{}
	reach := map[Variable]Variable{} // the furthest that an edge from each variable leads
	Fold(t, f, dead, noVariable, func(v, low, high Variable) Variable {
		u := byVariable[v]
		u.canBe = [2]bool{u.canBe[0] || low != dead, u.canBe[1] || high != dead}
		u.open = u.open || (low != dead && high != dead)
		byVariable[v], reach[v] = u, max(reach[v], low, high)
		return v
	})
	vars := slices.Sorted(maps.Keys(byVariable))
	usages := make([]usage, len(vars))
	furthest := dead
	for i, v := range vars {
		usages[i] = byVariable[v]
		usages[i].skipped = furthest > v
		furthest = max(furthest, reach[v])
	}
	return vars, usages
}

// equalities finds each determined variable that is true below every high branch of a tested one, and false below
// every low branch. Sets of determined variables are the bits of a big.Int.
func (t *Table) equalities(f Node, tested, determined []Variable) (classes [][]Variable) {
	type fixed struct{ zeros, ones *big.Int } // in all the solutions of a node
	every := big.NewInt(-1)
	followers := map[Variable]*big.Int{}
	for _, v := range tested {
		followers[v] = new(big.Int).Set(every)
	}
	Fold(t, f, fixed{every, every}, fixed{new(big.Int), new(big.Int)}, func(v Variable, low, high fixed) fixed {
		if set := followers[v]; set != nil {
			set.And(set, low.zeros).And(set, high.ones)
		}
		both := fixed{new(big.Int).And(low.zeros, high.zeros), new(big.Int).And(low.ones, high.ones)}
		switch bit, isDetermined := slices.BinarySearch(determined, v); {
		case !isDetermined:
		case high.ones == every: // which only False has
			both.zeros.SetBit(both.zeros, bit, 1)
		default:
			both.ones.SetBit(both.ones, bit, 1)
		}
		return both
	})
	classified := map[Variable]bool{}
	for _, v := range tested {
		if classified[v] || followers[v].Sign() == 0 {
			continue
		}
		class := []Variable{v}
		for bit, other := range determined {
			if followers[v].Bit(bit) == 1 {
				class, classified[other] = append(class, other), true
			}
		}
		classes = append(classes, class)
	}
	return classes
}
