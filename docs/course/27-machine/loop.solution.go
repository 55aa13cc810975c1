package machine

import (
	terms "course/19-terms"
	unify "course/20-unification"
	mini "course/22-prolog"
)

// Run calls answer for each answer of goal, until that returns false, and then undoes its bindings.
// It tells answer whether no choice point is left, and it leaves none for a clause that MayMatch rules out.
// A goal is "A, B", one of mini.Builtins, or a predicate of the program. Run never calls itself.
func Run(m *mini.Machine, goal terms.Term, answer func(last bool) bool) {
	defer m.Undo(m.Mark())
	r := &run{m: m, goals: &Goals{First: goal}}
	for {
		succeeded := false
		if r.goals != nil {
			succeeded = r.step()
		} else if !answer(len(r.choices) == 0) {
			return
		}
		if !succeeded && !r.backtrack() {
			return
		}
	}
}

type run struct {
	m       *mini.Machine
	goals   *Goals
	choices []Choice
}

// step works on the first goal, and reports false if that fails.
func (r *run) step() bool {
	key, args := mini.Split(r.goals.First)
	switch {
	case key == ",/2":
		r.goals = &Goals{args[0], &Goals{args[1], r.goals.Rest}}
		return true
	case mini.Builtins[key] != nil:
		r.goals = r.goals.Rest
		return mini.Builtins[key](r.m, args)
	case r.m.Clauses[key] == nil:
		panic(mini.Error("unknown procedure " + key))
	}
	var candidates []terms.Term
	for _, clause := range r.m.Clauses[key] {
		if _, parts := mini.Split(clause); MayMatch(parts[0], r.goals.First) {
			candidates = append(candidates, clause)
		}
	}
	return candidates != nil && r.try(candidates)
}

// try calls the first goal with the first of the clauses, and leaves a choice point for any others.
func (r *run) try(clauses []terms.Term) bool {
	if len(clauses) > 1 {
		r.choices = append(r.choices, Choice{r.m.Mark(), r.goals, clauses[1:]})
	}
	_, parts := mini.Split(unify.Rename(clauses[0]))
	goal := r.goals.First
	r.goals = &Goals{parts[1], r.goals.Rest}
	return r.m.Unify(parts[0], goal)
}

// backtrack goes back until a clause matches, and reports false if none is left.
func (r *run) backtrack() bool {
	for len(r.choices) > 0 {
		choice := r.choices[len(r.choices)-1]
		r.choices = r.choices[:len(r.choices)-1]
		r.m.Undo(choice.Mark)
		r.goals = choice.Goals
		if r.try(choice.Clauses) {
			return true
		}
	}
	return false
}
