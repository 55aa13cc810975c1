package term

// Walk calls visit on t and its dereferenced subterms, left to right, until it returns false.
// It reports whether it got to the end. A shared or cyclic part may be visited more than once.
func Walk(t Term, visit func(Term) bool) bool {
	w := traversal{visit: visit}
	return w.walk(t)
}

type traversal struct {
	cycleWatch
	visit      func(Term) bool
	skipGround bool
}

func (w *traversal) walk(t Term) bool {
	for run := 0; ; run++ {
		t = Deref(t)
		if !w.visit(t) {
			return false
		}
		s, ok := t.(*Struct)
		if !ok || len(s.Args) == 0 || s.shared && w.skipGround || w.revisits(s, nil, run) {
			return true
		}
		last := len(s.Args) - 1
		w.descend()
		for _, arg := range s.Args[:last] {
			if !w.walk(arg) {
				return false
			}
		}
		w.depth--
		t = s.Args[last]
	}
}

// Ground reports whether t holds no unbound variable.
func Ground(t Term) bool {
	w := traversal{skipGround: true, visit: func(t Term) bool {
		_, isVar := t.(*Var)
		return !isVar
	}}
	return w.walk(t)
}

// Variables lists the unbound variables of t in order of first appearance.
func Variables(t Term) []*Var {
	var vars []*Var
	defer func() { release(vars) }()
	w := traversal{skipGround: true, visit: func(t Term) bool {
		if v, ok := t.(*Var); ok {
			vars = append(vars, v)
			v.ref = Int(0) // hides its later occurrences
		}
		return true
	}}
	w.walk(t)
	return vars
}

// release unbinds variables that a walk bound for its own ends.
func release(vars []*Var) {
	for _, v := range vars {
		v.ref = nil
	}
}

// Acyclic reports whether t is finite.
func Acyclic(t Term) bool {
	w := traversal{skipGround: true}
	// A walk that ends before its cycleWatch starts to record has seen the whole of a finite term.
	w.visit = func(Term) bool { return w.steps < patience }
	return w.walk(t) || len(Cycles(t)) == 0
}

// Cycles returns compounds of t that contain themselves, enough of them that
// naming each one breaks every cycle.
func Cycles(t Term) []*Struct {
	const open, cyclic, done = 1, 2, 3
	type visit struct {
		s    *Struct
		next int
	}
	var (
		found []*Struct
		path  []visit
		state = map[*Struct]int8{}
	)
	enter := func(t Term) {
		s, ok := Deref(t).(*Struct)
		if !ok || s.shared {
			return
		}
		switch state[s] {
		case 0:
			state[s] = open
			path = append(path, visit{s: s})
		case open:
			state[s] = cyclic
			found = append(found, s)
		}
	}
	for enter(t); len(path) > 0; {
		top := &path[len(path)-1]
		if top.next == len(top.s.Args) {
			state[top.s] = done
			path = path[:len(path)-1]
			continue
		}
		top.next++
		enter(top.s.Args[top.next-1])
	}
	return found
}
