package term

// Quote returns t as writeq/1 writes it. The package syntax sets it, since the writer depends on this package.
var Quote func(t Term) string

// String returns the compound as Prolog text, which is what Go's %v then prints.
func (s *Struct) String() string { return Quote(s) }

// String returns the variable's value as Prolog text, or its name if it is free.
func (v *Var) String() string { return Quote(v) }

// String returns the digits.
func (b *BigInt) String() string { return b.Value.String() }
