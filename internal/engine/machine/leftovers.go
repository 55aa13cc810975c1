package machine

// dropLeftovers lets go of terms that only unused registers and slots point to. One of them may be the start of a list
// that a loop makes longer at each turn. It runs before a call of p, whose arguments are all that is in use of the registers.
func (m *Machine) dropLeftovers(p *Proc) {
	m.dropSpareFrames()
	for f, n := m.Frame, 0; f != nil && n < 4*maxTails; f, n = f.Parent, n+1 {
		clear(f.Slots[len(f.Slots):cap(f.Slots)])
	}
	clear(m.Registers[:])
	clear(m.Args[p.Arity:])
	m.vm.entering, m.vm.env, m.vm.built, m.vm.continuation = nil, nil, nil, nil
}
