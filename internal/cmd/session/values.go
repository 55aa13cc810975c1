package session

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/spf13/pflag"
)

// Decimal makes a flag of an integer. Unlike pflag's own, it does not take 010 for octal.
func Decimal[T int | int64](n *T) pflag.Value { return decimal[T]{n} }

type decimal[T int | int64] struct{ n *T }

func (d decimal[T]) Set(text string) error {
	n, err := strconv.ParseInt(text, 10, 64)
	if err != nil {
		n, err = strconv.ParseInt(text, 0, 64) // as in 1_000 and 0x10
	}
	if err != nil || int64(T(n)) != n {
		return errors.New("expected a whole number")
	}
	*d.n = T(n)
	return nil
}

func (d decimal[T]) String() string { return strconv.FormatInt(int64(*d.n), 10) }

func (decimal[T]) Type() string { return "int" }

// Size is a number of bytes that a flag can hold, written like 512MB.
type Size int64

// Set implements pflag.Value.
func (s *Size) Set(text string) error {
	text = strings.ToUpper(strings.TrimSpace(text))
	digits := strings.TrimRight(text, "KMGTIB ")
	unit := strings.TrimSuffix(strings.TrimSuffix(strings.TrimSpace(text[len(digits):]), "B"), "I")
	n, err := strconv.ParseFloat(digits, 64)
	if unit != "" {
		n *= float64(int64(1) << (10 * (1 + strings.Index("KMGT", unit))))
	}
	const least, most = 8 << 20, 1 << 50
	inRange := least <= n && n <= most
	if err != nil || len(unit) > 1 || !inRange {
		return errors.New("expected a size of at least 8MB, such as 512MB or 2GB")
	}
	*s = Size(n)
	return nil
}

func (s *Size) String() string { return fmt.Sprintf("%dMB", *s>>20) }

// Type implements pflag.Value.
func (s *Size) Type() string { return "size" }
