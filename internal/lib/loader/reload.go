package loader

import (
	"maps"
	"slices"

	"chessprolog/internal/engine/machine"
	"chessprolog/internal/engine/syntax"
	"chessprolog/internal/engine/term"
)

// Make reloads the files that have changed, and returns their names.
func (l *Loader) Make() []string {
	var reloaded []string
	for _, u := range slices.Clone(l.units) {
		if u.hasChanged() {
			clear(u.stamps)
			l.loadText(u, l.read(u, u.path), request{into: u.into, only: true})
			reloaded = append(reloaded, u.name)
		}
	}
	return reloaded
}

func (u *unit) hasChanged() bool {
	for path, stamp := range u.stamps {
		if now := modified(path); !now.IsZero() && !now.Equal(stamp) {
			return true
		}
	}
	return false
}

// unload removes what an earlier load of u gave.
// It returns the clauses, as they were, of each predicate that u shares with assert/1 or with other files.
func (l *Loader) unload(u *unit) (shared map[*machine.Proc][]*machine.Clause) {
	if u.into != nil {
		for _, tell := range l.OnUnload {
			tell()
		}
	}
	shared = map[*machine.Proc][]*machine.Clause{}
	for p := range u.claimed {
		if p.Dynamic || p.Multifile {
			shared[p] = p.Clauses()
		} else if p.File == u.path {
			l.m.Abolish(p)
		}
	}
	for _, c := range u.clauses {
		l.m.Erase(c)
	}
	maps.DeleteFunc(l.importedByName, func(_ *machine.Proc, importer *unit) bool { return importer == u })
	u.contents = contents{
		firstLines: map[*machine.Proc]int{},
		dynamic:    map[*machine.Proc]bool{},
	}
	u.groups, u.group = nil, nil
	return shared
}

// release gives up the predicates that u has claimed before and no longer mentions.
func (u *unit) release() {
	for p := range u.claimed {
		_, hasClauses := u.firstLines[p]
		isDeclared := u.dynamic[p] || (!p.Dynamic && p.File == u.path)
		if hasClauses || isDeclared {
			continue
		}
		delete(u.claimed, p)
		if p.File == u.path {
			p.File = ""
		}
	}
}

// restoreOrder moves the clauses that u has just given to where its earlier ones stood. shared comes from unload.
func (l *Loader) restoreOrder(u *unit, shared map[*machine.Proc][]*machine.Clause) {
	if len(shared) == 0 {
		return
	}
	loaded := map[*machine.Proc][]*machine.Clause{}
	for _, c := range u.clauses {
		if !c.Erased() {
			loaded[c.Proc] = append(loaded[c.Proc], c)
		}
	}
	for p, old := range shared {
		othersRemain := slices.ContainsFunc(old, func(c *machine.Clause) bool { return !c.Erased() })
		if othersRemain && len(loaded[p]) > 0 {
			l.m.Arrange(p, l.merge(p, old, loaded[p]))
		}
	}
}

// merge orders the clauses of p as SWI-Prolog does. It goes down the old list. A loaded clause that is further
// down takes the place of its earlier self, and any other goes in at the point that has been reached.
func (l *Loader) merge(p *machine.Proc, old, loaded []*machine.Clause) (merged []*machine.Clause) {
	places := map[string][]int{} // in old, by text
	for i, c := range old {
		if isAnothers := p.Multifile && !c.Erased(); !isAnothers {
			written := l.textOf(c)
			places[written] = append(places[written], i)
		}
	}
	reached := 0
	for _, c := range loaded {
		written := l.textOf(c)
		candidates := places[written]
		if reached < len(old) && old[reached].Source == nil && l.textOf(old[reached]) == written {
			candidates = []int{reached} // an asserted clause that comes next counts even for a multifile predicate
		}
		if next, _ := slices.BinarySearch(candidates, reached); next < len(candidates) {
			place := candidates[next]
			l.m.Erase(old[place]) // it may have been asserted
			merged = append(merged, old[reached:place]...)
			reached = place + 1
		}
		merged = append(merged, c)
	}
	merged = append(merged, old[reached:]...)
	return withTheRest(slices.DeleteFunc(merged, (*machine.Clause).Erased), p.Clauses())
}

// withTheRest appends to some those of all that it lacks.
func withTheRest(some, all []*machine.Clause) []*machine.Clause {
	has := make(map[*machine.Clause]bool, len(some))
	for _, c := range some {
		has[c] = true
	}
	for _, c := range all {
		if !has[c] {
			some = append(some, c)
		}
	}
	return some
}

// textOf is the same for clauses that differ only in the names of their variables.
func (l *Loader) textOf(c *machine.Clause) string {
	l.m.Poll()
	slots := make([]term.Term, c.Vars)
	for i := range slots {
		slots[i] = term.Make("$slot", term.Int(i))
	}
	return l.m.Syntax.Format(l.m.Written(c, slots), syntax.Style{Quoted: true})
}
