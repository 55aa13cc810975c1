package plunit

import (
	"math"
	"strconv"
	"time"

	"chessprolog/internal/engine/machine"
	"chessprolog/internal/engine/term"
)

// options are those of one test, or of a group. A term that is not given is nil.
type options struct {
	checks                                    []term.Term // each must hold after the body
	all, set, throws, output                  term.Term
	forall, setup, cleanup, condition, reason term.Term
	fails, nondet, hidden, free               bool
	points                                    float64
	timeout                                   time.Duration
}

// itemsOf reads a list, or one item that stands for a list of itself.
func itemsOf(t term.Term) []term.Term {
	if term.IsList(t) {
		return term.MustList(t)
	}
	return []term.Term{t}
}

func readOptions(m *machine.Machine, t term.Term) options {
	o := options{points: 1}
	for _, item := range itemsOf(t) {
		name, args := term.MustCallable(item)
		switch word := name.String() + "/" + strconv.Itoa(len(args)); word {
		case "true/0", "sto/1":
		case "true/1":
			o.checks = append(o.checks, args[0])
		case "==/2", "=/2", "=:=/2", "=@=/2":
			o.checks = append(o.checks, item)
		case "fail/0", "false/0":
			o.fails = true
		case "nondet/0":
			o.nondet = true
		case "error/1":
			o.throws = term.New(name, args[0], m.NewVar())
		case "error/2":
			o.throws = item
		case "hidden/0":
			o.hidden = true
		case "free/0":
			o.free = true
		case "points/1":
			o.points = number(args[0])
		case "timeout/1":
			o.timeout = seconds(args[0])
		default:
			slot := o.slot(word)
			if slot == nil {
				panic(term.DomainError("test_option", item))
			}
			if *slot == nil { // of two, SWI-Prolog obeys the first
				*slot = args[0]
			}
		}
	}
	for _, comparison := range [...]term.Term{o.all, o.set} {
		if comparison != nil && len(term.MustStruct(comparison).Args) != 2 {
			panic(term.DomainError("comparison", comparison).Because("write it as all(X == [1,2])"))
		}
	}
	if o.expectations() > 1 {
		panic(term.DomainError("test_options", t).Because("keep only one of true, all, set, fail and throws"))
	}
	return o
}

// expectations counts the kinds of outcome that the options ask for.
func (o *options) expectations() (count int) {
	for _, asked := range [...]bool{len(o.checks) > 0, o.all != nil, o.set != nil, o.fails, o.throws != nil} {
		if asked {
			count++
		}
	}
	return count
}

// slot returns where the argument of an option is kept, or nil.
func (o *options) slot(word string) *term.Term {
	switch word {
	case "all/1":
		return &o.all
	case "set/1":
		return &o.set
	case "throws/1", "exception/1":
		return &o.throws
	case "output/1":
		return &o.output
	case "forall/1":
		return &o.forall
	case "setup/1":
		return &o.setup
	case "cleanup/1":
		return &o.cleanup
	case "condition/1":
		return &o.condition
	case "blocked/1", "fixme/1":
		return &o.reason
	}
	return nil
}

func seconds(t term.Term) time.Duration {
	const longest = 1e9 // more would overflow a Duration
	return time.Duration(min(max(number(t), 0), longest) * float64(time.Second))
}

func number(t term.Term) float64 {
	switch n := term.Deref(t).(type) {
	case term.Int:
		return float64(n)
	case *term.Rational:
		return n.Float()
	case term.Float:
		if !math.IsInf(float64(n), 0) && !math.IsNaN(float64(n)) {
			return float64(n)
		}
	}
	panic(term.TypeError("number", t))
}
