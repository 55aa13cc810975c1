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
		if !ok || len(s.Args) == 0 {
			return true
		}
		skipped := s.ground && w.skipGround
		if skipped || w.revisits(s, nil, run) {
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
	var met tempBindings
	defer met.release()
	w := traversal{skipGround: true, visit: func(t Term) bool {
		if v, ok := t.(*Var); ok {
			met.bind(v, Int(0)) // hides its later occurrences
		}
		return true
	}}
	w.walk(t)
	return met.vars
}

// tempBindings holds the variables that a walk binds to mark them, until it calls release.
type tempBindings struct {
	vars       []*Var
	attributed []savedVar
}

func (b *tempBindings) bind(v *Var, t Term) {
	if v.age < 0 {
		b.attributed = append(b.attributed, savedVar{of: v, before: *v})
		v.age = -v.age
	}
	v.ref = t
	b.vars = append(b.vars, v)
}

func (b *tempBindings) release() {
	for _, v := range b.vars {
		v.ref = nil
	}
	for i := range b.attributed {
		b.attributed[i].undo()
	}
}

// Acyclic reports whether t is finite.
func Acyclic(t Term) bool {
	w := traversal{skipGround: true}
	// A walk that ends before its cycleWatch starts to record has seen the whole of a finite term.
	w.visit = func(Term) bool { return w.steps < longWalk }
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
		if !ok || s.ground {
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
	enter(t)
	for len(path) > 0 {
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
