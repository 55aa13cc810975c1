package clpfd

import (
	"slices"

	"chessprolog/internal/engine/term"
	"chessprolog/internal/lib/fd"
)

func (s *store) postAllDifferent(args []term.Term) { s.AllDifferent(s.variables(args[0])) }

func (s *store) postAllDistinct(args []term.Term) { s.Distinct(s.variables(args[0])) }

func (s *store) postCircuit(args []term.Term) { s.Circuit(s.variables(args[0])) }

func (s *store) postElement(args []term.Term) {
	items := s.variables(args[1])
	s.Element(s.variable(args[0]), items, s.variable(args[2]))
}

func mustRows(relation term.Term) (rows [][]fd.Int) {
	for _, row := range term.MustList(relation) {
		rows = append(rows, mustIntegers(row))
	}
	return rows
}

func (s *store) postTuplesIn(args []term.Term) {
	tuples, rows := term.MustList(args[0]), mustRows(args[1])
	for _, tuple := range tuples {
		s.Origin = term.Make("tuples_in", term.List(tuple), args[1])
		s.Table(s.variables(tuple), rows)
	}
}

func (s *store) postLexChain(args []term.Term) {
	var previous []*fd.Var
	for i, list := range term.MustList(args[0]) {
		vars := s.variables(list)
		if i > 0 && len(vars) != len(previous) {
			s.Fail()
		} else if i > 0 {
			s.Lex(previous, vars)
		}
		previous = vars
	}
}

func (s *store) postCardinality(args []term.Term) {
	var keys []fd.Int
	var counts []*fd.Var
	items := s.variables(args[0])
	for _, pair := range term.MustList(args[1]) {
		parts, ok := term.Match(pair, term.Minus, 2)
		if term.IsVar(pair) {
			panic(term.InstantiationError())
		} else if !ok {
			panic(term.DomainError("gcc_pair", pair))
		}
		keys, counts = append(keys, mustInteger(parts[0])), append(counts, s.variable(parts[1]))
	}
	sorted := slices.SortedFunc(slices.Values(keys), fd.Int.Cmp)
	distinct := slices.CompactFunc(sorted, func(a, b fd.Int) bool { return a.Cmp(b) == 0 })
	if len(distinct) < len(keys) {
		panic(term.DomainError("gcc_unique_key_pairs", args[1]))
	}
	s.Cardinality(items, keys, counts)
}

func (s *store) postSerialized(args []term.Term) {
	starts, durations := s.variables(args[0]), mustIntegers(args[1])
	if len(starts) != len(durations) || slices.ContainsFunc(durations, func(d fd.Int) bool { return d.Sign() < 0 }) {
		s.Fail()
		return
	}
	s.Serialized(starts, durations)
}

func (s *store) postCumulative(args []term.Term) {
	limit := fd.Of(1)
	if len(args) == 2 && !term.Is(args[1], term.Nil) {
		options := term.MustList(args[1])
		value, ok := term.Match(options[0], term.NewAtom("limit"), 1)
		if !ok || len(options) > 1 {
			panic(term.DomainError("cumulative_options_empty_or_limit", args[1]))
		}
		limit = mustInteger(value[0])
	}
	var tasks []fd.Task
	for _, task := range term.MustList(args[0]) {
		parts, ok := term.Match(task, term.NewAtom("task"), 5)
		if term.IsVar(task) {
			panic(term.InstantiationError())
		} else if !ok {
			s.Fail()
			return
		}
		vars := s.variables(term.List(parts[:4]...))
		t := fd.Task{Start: vars[0], Duration: vars[1], End: vars[2], Use: vars[3]}
		s.Restrict(t.Duration, fd.Range(fd.Of(1), fd.Sup))
		s.Restrict(t.Use, fd.Range(fd.Of(0), fd.Sup))
		s.compare(equal, term.Pair(term.Plus, parts[0], parts[1]), parts[2])
		tasks = append(tasks, t)
	}
	if !s.Propagate() {
		return
	}
	for _, t := range tasks {
		if !t.Start.Finite() || !t.End.Finite() {
			panic(term.InstantiationError().Because("each task needs an earliest start and a latest end"))
		}
	}
	s.Cumulative(tasks, limit)
}
