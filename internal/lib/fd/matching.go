package fd

import "slices"

// matching gives each of some variables a value, so that each value is used between its least and its most
// times. It then tells which other choices belong to any such matching, by Régin's method: those that lie
// on a cycle of the residual graph. Variables and values are numbered from 0. Its slices are reused.
type matching struct {
	edges, starts []int32 // variable x may take edges[starts[x]:starts[x+1]]
	least, most   []int32 // of each value
	taken         []int32 // the value of each variable, or -1
	used          []int32 // how many variables have each value
	users, others []int32 // the first user of each value and the next of each user, or -1

	seen  []int32 // for each value, the search or the order in which it was last reached
	low   []int32
	part  []int32 // the strongly connected component of each value, and last that of the sink
	stack []int32
	clock int32

	index []int32 // for the callers, to number values
}

func filled(cells []int32, n int, value int32) []int32 {
	cells = slices.Grow(cells[:0], n)[:n]
	for i := range cells {
		cells[i] = value
	}
	return cells
}

func (g *matching) reset() {
	g.edges, g.starts, g.least, g.most = g.edges[:0], append(g.starts[:0], 0), g.least[:0], g.most[:0]
}

func (g *matching) addValue(least, most int32) int32 {
	g.least, g.most = append(g.least, least), append(g.most, most)
	return int32(len(g.least) - 1)
}

// endVariable adds a variable, which may take the edges that were appended since the last.
func (g *matching) endVariable() { g.starts = append(g.starts, int32(len(g.edges))) }

func (g *matching) choices(x int32) []int32 { return g.edges[g.starts[x]:g.starts[x+1]] }

// solve reports whether there is a matching, and prepares for possible and spare.
func (g *matching) solve(s *Solver) bool {
	vars, values := len(g.starts)-1, len(g.least)
	g.taken, g.others = filled(g.taken, vars, -1), filled(g.others, vars, -1)
	g.used, g.users, g.seen = filled(g.used, values, 0), filled(g.users, values, -1), filled(g.seen, values+1, 0)
	g.clock = 0
	// An augmenting path lowers no count, so the least counts are met first.
	if slices.ContainsFunc(g.least, func(n int32) bool { return n > 0 }) {
		g.fill(s, g.least)
		if !slices.Equal(g.used, g.least) {
			return false
		}
	}
	g.fill(s, g.most)
	if slices.Contains(g.taken, -1) {
		return false
	}
	g.seen, g.low, g.part = filled(g.seen, values+1, 0), filled(g.low, values+1, 0), filled(g.part, values+1, -1)
	for value := range int32(values + 1) {
		if g.seen[value] == 0 {
			g.visit(value)
		}
	}
	return true
}

func (g *matching) fill(s *Solver, room []int32) {
	for x := range int32(len(g.taken)) {
		if g.taken[x] < 0 {
			g.clock++
			s.step()
			g.augment(x, room)
		}
	}
}

// augment gives x a new value, moving other variables to make room for it.
func (g *matching) augment(x int32, room []int32) bool {
	for _, value := range g.choices(x) {
		if g.used[value] < room[value] && g.seen[value] != g.clock {
			g.move(x, value)
			return true
		}
	}
	for _, value := range g.choices(x) {
		if g.seen[value] == g.clock {
			continue
		}
		g.seen[value] = g.clock
		for user := g.users[value]; user >= 0; user = g.others[user] {
			if g.augment(user, room) {
				g.move(x, value)
				return true
			}
		}
	}
	return false
}

func (g *matching) move(x, value int32) {
	if old := g.taken[x]; old >= 0 {
		link := &g.users[old]
		for *link != x {
			link = &g.others[*link]
		}
		*link = g.others[x]
		g.used[old]--
	}
	g.taken[x], g.others[x], g.users[value] = value, g.users[value], x
	g.used[value]++
}

// visit is Tarjan's algorithm. A value leads to those that one of its users could take instead, and to
// the sink if it has room for another user. The sink leads to the values that could lose a user.
func (g *matching) visit(node int32) {
	g.clock++
	g.seen[node], g.low[node] = g.clock, g.clock
	g.stack = append(g.stack, node)
	if sink := int32(len(g.used)); node == sink {
		for value := range sink {
			if g.used[value] > g.least[value] {
				g.follow(node, value)
			}
		}
	} else {
		if g.used[node] < g.most[node] {
			g.follow(node, sink)
		}
		for user := g.users[node]; user >= 0; user = g.others[user] {
			for _, value := range g.choices(user) {
				g.follow(node, value)
			}
		}
	}
	for g.low[node] == g.seen[node] && g.part[node] < 0 {
		top := len(g.stack) - 1
		g.part[g.stack[top]], g.stack = node, g.stack[:top]
	}
}

func (g *matching) follow(from, to int32) {
	if g.seen[to] == 0 {
		g.visit(to)
	}
	if g.part[to] < 0 {
		g.low[from] = min(g.low[from], g.low[to])
	}
}

// possible reports whether some matching gives the value to x.
func (g *matching) possible(x, value int32) bool { return g.part[g.taken[x]] == g.part[value] }

// spare reports whether some matching leaves room at the value, where no value has a least count.
func (g *matching) spare(value int32) bool {
	return g.used[value] < g.most[value] || g.part[value] == g.part[len(g.used)]
}

// prune removes from vars, which are those of the graph, the values that no matching gives them.
func (g *matching) prune(s *Solver, vars []*Var, values []Int) bool {
	for x, v := range vars {
		for _, value := range g.choices(int32(x)) {
			if !g.possible(int32(x), value) && !s.Remove(v, values[value]) {
				return false
			}
		}
	}
	return true
}
