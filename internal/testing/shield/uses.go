package shield

import (
	"cmp"
	"maps"
	"slices"

	"chessprolog/internal/engine/machine"
	"chessprolog/internal/engine/term"
)

// Test is a test as the shield sees it. Its terms may be templates.
type Test struct {
	Unit                       *machine.Scope
	Body, Options, UnitOptions term.Term
}

// uses is what some tests mention, themselves or in the helpers that they call.
type uses struct {
	inBodies names // the goals in the bodies of the tests
	goals    names // those, and the goals of their options and helpers
	data     names // which may be handed to the program to call
}

// usesFinder goes through a test and its helpers, and tells their goals from their data.
type usesFinder struct {
	*uses
	shield *Shield
	scope  *machine.Scope
	seen   map[*machine.Proc]bool
	inBody bool
}

func (s *Shield) usesOf(tests ...Test) *uses {
	all := &uses{names{}, names{}, names{}}
	// What the options check after the body is never handed over.
	checks := &uses{all.inBodies, all.goals, names{}}
	seen, seenInChecks := map[*machine.Proc]bool{}, map[*machine.Proc]bool{}
	for _, t := range tests {
		usesFinder{all, s, t.Unit, seen, true}.goal(t.Body, 0)
		options, _ := term.Prefix(t.Options)
		for _, option := range append(options, t.Options) {
			name, args, ok := term.Callable(option)
			if !ok || len(args) != 1 {
				continue
			}
			switch name.String() {
			case "forall", "setup":
				usesFinder{all, s, t.Unit, seen, false}.goal(args[0], 0)
			case "true", "condition", "cleanup":
				usesFinder{checks, s, t.Unit, seenInChecks, false}.goal(args[0], 0)
			}
		}
	}
	return all
}

// goal reads a goal that may get up to that many more arguments.
func (f usesFinder) goal(t term.Term, added int) {
	name, args, ok := term.Callable(t)
	if !ok || len(args)+added > machine.MaxArity {
		return
	}
	if name == term.Colon && len(args) == 2 && term.Is(args[0], f.shield.m.User.Name) && !f.inBody {
		f.data.add(args[1]) // an option may reach a helper through user
	}
	if (name == term.Caret || name == term.Colon) && len(args) == 2 {
		if scope, _ := args[0].(*machine.Scope); scope != f.shield.library {
			f.goal(args[1], added)
		}
		return
	}
	var library *machine.Proc
	for arity := len(args); arity <= len(args)+added; arity++ {
		called := Predicate{name.String(), arity}
		f.goals[called] = true
		if f.inBody {
			f.inBodies[called] = true
		}
		if helper := called.in(f.scope).Target(); helper.IsUsers() && helper.Scope.Private {
			f.helper(helper)
		} else if library == nil && !f.shield.programDefines(called) {
			library = f.shield.libraryProc(called)
		}
	}
	for i, arg := range args {
		if library == nil || !library.TakesModule(i) {
			f.data.add(arg)
		} else if library.Calls(i).IsGoal() {
			f.goal(arg, 0)
		} else {
			f.goal(arg, mostAdded)
		}
	}
}

func (f usesFinder) helper(p *machine.Proc) {
	if f.seen[p] || p.Scope == f.shield.handOuts {
		return
	}
	f.seen[p], f.inBody = true, false
	for _, c := range p.Clauses() {
		if c.Source == nil { // the program may have asserted it
			continue
		}
		for _, arg := range c.Args() {
			f.data.add(arg)
		}
		f.goal(c.Body, 0)
	}
}

// Survey is what the shield learns from all the tests together. It holds for any machine that has the same files.
type Survey struct {
	inBodies names              // what the tests call themselves, or have as data
	data     names              // what they may hand to the program
	helpers  map[Predicate]bool // the predicates outside the units that the tests use
	// unitHelpers are the same for the units that have loaded the program, which in plunit would see them.
	unitHelpers map[Predicate]bool
	// programs are the helpers that the tests hand over, with what those call. A meta-interpreter reads their clauses.
	programs map[Predicate]bool
}

// ValidQuery names the helper that says which goals an exercise is about. No test calls it, but package oracle does.
const ValidQuery = "valid_query"

// Survey reads the tests, once they are loaded.
func (s *Shield) Survey(tests []Test) *Survey {
	uses := s.usesOf(tests...)
	survey := &Survey{inBodies: uses.inBodies, data: uses.data, helpers: names{}, unitHelpers: names{}}
	maps.Copy(survey.inBodies, uses.data)
	hooks := []term.Term{term.NewAtom("term_expansion"), term.NewAtom("goal_expansion"), term.NewAtom(ValidQuery)}
	for p := range s.reachOf(tests, slices.Concat(s.testDirectives, hooks), s.tests, s.handOuts) {
		if p.Scope == s.tests {
			survey.helpers[predicateOf(p)] = true
		} else if p.Scope.HasProgram && !p.Dynamic {
			survey.unitHelpers[predicateOf(p)] = true
		}
	}
	survey.programs = s.helpersBehind(uses.data, tests)
	return survey
}

// helpersBehind returns the tests' predicates that have one of those names, and all that they lead to.
func (s *Shield) helpersBehind(given names, tests []Test) names {
	scopes := []*machine.Scope{s.tests}
	for _, t := range tests {
		if !slices.Contains(scopes, t.Unit) {
			scopes = append(scopes, t.Unit)
		}
	}
	var heads []term.Term
	for _, scope := range scopes {
		for _, p := range scope.Procs() {
			if given.has(predicateOf(p)) && len(p.Clauses()) > 0 {
				heads = append(heads, p.Clauses()[0].Head)
			}
		}
	}
	found := names{}
	for p := range reach(heads, scopes) {
		found[predicateOf(p)] = true
	}
	return found
}

// Adopt ends the loading: from now on, names have the meanings that follow from the survey.
func (s *Shield) Adopt(survey *Survey) {
	s.survey = survey
	s.Share()
	for _, module := range s.m.Modules() {
		for _, p := range module.Procs() {
			if name := predicateOf(p); s.studentHeads[name] && survey.data.has(name) {
				s.yieldToHelper(p)
			}
		}
	}
}

// reachOf returns the predicates, in the scopes and in the units, that the tests and some other terms lead to.
func (s *Shield) reachOf(tests []Test, from []term.Term, scopes ...*machine.Scope) map[*machine.Proc]bool {
	for _, t := range tests {
		from = append(from, t.Body, t.Options, t.UnitOptions)
		if !slices.Contains(scopes, t.Unit) {
			scopes = append(scopes, t.Unit)
		}
	}
	return reach(from, scopes)
}

// Reached returns the predicates that the tests may come to call, on either side.
func (s *Shield) Reached(tests []Test) map[*machine.Proc]bool {
	return s.reachOf(tests, nil, append(s.m.Modules(), s.tests, s.handOuts)...)
}

// Call is a predicate that a test, or one of the tests' helpers, calls or hands over.
type Call struct {
	Predicate
	// File is the teacher's file that defines it. It is empty for the library's and for the program's.
	File string
	// InBody is true if the test itself calls it.
	InBody    bool
	IsLibrary bool
	// IsRedefinable is true of a library predicate that a program may have its own of.
	IsRedefinable bool
	// TakesGoals is true of a library predicate such as findall/3, and false of a control construct.
	TakesGoals bool
}

// Calls lists what a test calls.
func (s *Shield) Calls(t Test) (calls []Call) {
	uses := s.usesOf(t)
	for _, name := range slices.SortedFunc(maps.Keys(uses.goals), comparePredicates) {
		p := name.in(t.Unit).Target()
		call := Call{Predicate: name, InBody: uses.inBodies[name], IsLibrary: p.Defined() && !p.IsUsers()}
		call.IsRedefinable = call.IsLibrary && CanRequire(s.m, name)
		call.TakesGoals = call.IsLibrary && takesGoals(p)
		if p.IsUsers() && len(p.Clauses()) > 0 {
			if source := p.Clauses()[0].Source; source != nil && s.teachersFiles[source.File] {
				call.File = source.File
			}
		}
		if !machine.IsControl(p.Name, p.Arity) {
			calls = append(calls, call)
		}
	}
	for _, name := range slices.SortedFunc(maps.Keys(uses.data), comparePredicates) {
		if name.Arity > 0 && name.Arity <= machine.MaxArity && !uses.goals[name] && s.isRedefinable(name) {
			calls = append(calls, Call{Predicate: name, IsLibrary: true, IsRedefinable: true}) // as in succeeds(last([a], a))
		}
	}
	return calls
}

func takesGoals(library *machine.Proc) bool {
	for i := range library.Arity {
		if library.TakesModule(i) {
			return true
		}
	}
	return false
}

// isRedefinable reports whether p is a library predicate that a program may have its own of.
func (s *Shield) isRedefinable(p Predicate) bool {
	return s.libraryProc(p) != nil && CanRequire(s.m, p)
}

func comparePredicates(a, b Predicate) int {
	return cmp.Or(cmp.Compare(a.Name, b.Name), cmp.Compare(a.Arity, b.Arity))
}

// AsksProgram reports whether a test mentions any predicate that the student has written.
func (s *Shield) AsksProgram(t Test) bool {
	for p := range s.Reached([]Test{t}) {
		if s.studentHeads[predicateOf(p)] {
			return true
		}
	}
	return false
}

// Mentions reports whether a test or one of its helpers has a term with that name.
func (s *Shield) Mentions(t Test, p Predicate) bool {
	found := s.usesOf(t).data
	found.add(t.Options)
	return found.has(p)
}

// Written lists the predicates that the student's files have clauses for.
func (s *Shield) Written() []Predicate {
	return slices.SortedFunc(maps.Keys(s.studentHeads), comparePredicates)
}

// Unused lists those of them that no other predicate of the student's mentions. Only a test can want them.
func (s *Shield) Unused() []Predicate { return slices.DeleteFunc(s.Written(), s.studentUses.has) }
