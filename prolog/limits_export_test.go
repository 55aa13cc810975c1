package prolog

import "chessprolog/internal/engine/machine"

// MachineOf lets the test of the limits, which needs the chess builtins and so stands outside the package, see every declaration.
func MachineOf(p *Interpreter) *machine.Machine { return p.m }
