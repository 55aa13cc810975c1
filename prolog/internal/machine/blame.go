package machine

import (
	"fmt"
	"math"
)

// CallsItself is in the message of a limit that a deep recursion has met.
const CallsItself = " seems to call itself without end"

// blame names the predicate that has filled the memory.
func (m *Machine) blame() string {
	const sampled, runaway = 10_000, 1_000
	counts := map[*Proc]int{}
	var worst *Proc
	count := func(p *Proc) {
		if !p.IsUsers() && !p.isPublic() {
			return
		}
		if counts[p]++; counts[p] > counts[worst] {
			worst = p
		}
	}
	seen := 0
	m.EachCaller(func(g *Goal) bool {
		if g.Clause != nil {
			count(g.Clause.Proc)
		}
		seen++
		return seen < sampled
	})
	for _, c := range m.choices[max(0, len(m.choices)-sampled):] {
		if c.retry == retryStep {
			count(c.next.Proc)
		}
	}
	name := func(p *Proc) string { return fmt.Sprintf("%s/%d", p.Name, p.Arity) }
	switch {
	case counts[worst] > runaway:
		return ": " + name(worst) + CallsItself
	case m.Goal.IsUsers():
		return " in " + name(m.Goal.Clause.Proc)
	case worst != nil:
		return " in " + name(worst)
	}
	return ""
}

// Unmetered keeps the work of finding a cause from counting as the program's inferences. It returns what undoes that.
func (m *Machine) Unmetered() (resume func()) {
	count, last, most := m.Inferences, m.lastInference, m.MaxInferences
	m.lastInference, m.MaxInferences = math.MaxInt64-1, 0
	return func() {
		m.Inferences, m.lastInference, m.MaxInferences = count, last, most
		m.checkAt.Store(0)
	}
}
