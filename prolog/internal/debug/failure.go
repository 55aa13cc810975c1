package debug

import (
	"cmp"
	"fmt"
	"slices"

	"chessprolog/prolog/internal/machine"
	"chessprolog/prolog/internal/syntax"
	"chessprolog/prolog/internal/term"
)

// attempt is a clause whose head matched, and the failure that got furthest in its body.
type attempt struct {
	clause  *machine.Clause
	stopped *failure
}

// failure is a call that gave no answer at all. Failures after an answer are only the end of a search, and tell nothing.
type failure struct {
	proc     *machine.Proc // nil for a negation
	site     *machine.Goal
	text     string
	attempts []attempt
	cause    *failure  // the failed call of the user's, inside this one, that leads deepest
	depth    int       // of the chain of causes
	goal     term.Term // a copy, kept only if there is no cause
	names    names
}

func (f *failure) isUsers() bool { return f != nil && f.proc != nil && f.proc.Visible() }

// leads reports whether f is, or holds, a failed call of the user's.
func (f *failure) leads() bool { return f.isUsers() || f != nil && f.cause != nil }

// rank orders the failures in one clause: a plain goal before one that was only tested, then the later, then the deeper.
func rank(f, g *failure) int {
	key := func(f *failure) []int {
		k := []int{1, 0, 0, f.depth}
		if f.site != nil {
			k[1], k[2] = f.site.Pos.Line, f.site.Pos.Column
			if f.site.Tested {
				k[0] = 0
			}
		}
		return k
	}
	return slices.Compare(key(f), key(g))
}

// blame offers the failure of b to its caller.
func (e *explainer) blame(b *box, attempts []attempt) {
	caller := e.recordOf(b.parent)
	if caller.answered || len(caller.attempts) == 0 {
		return
	}
	f := &failure{proc: b.proc, site: b.site, attempts: attempts}
	for _, a := range attempts {
		if a.stopped.leads() && (f.cause == nil || a.stopped.depth > f.cause.depth) {
			f.cause = a.stopped
		}
	}
	if f.cause != nil {
		f.depth, f.attempts = f.cause.depth+1, nil
	}
	latest := &caller.attempts[len(caller.attempts)-1]
	if old := latest.stopped; old != nil && rank(f, old) <= 0 && (b.parent != nil || f.proc == old.proc) {
		return
	}
	known := namesFor(e.m, b.goal, b)
	f.text, latest.stopped = write(e.m, b.goal, known), f
	if f.cause == nil {
		f.goal, f.names = e.m.Copy(b.goal), names{}
		copies := term.Variables(f.goal)
		for i, v := range term.Variables(b.goal) {
			f.names[copies[i]] = known[v]
		}
	}
}

func (e *explainer) failureLines(goal term.Term) []string {
	lines := []string{write(e.m, goal, namesFor(e.m, goal, nil)) + " fails."}
	f := e.root.attempts[0].stopped
	if f == nil {
		return lines
	}
	var path []string
	for ; f.cause != nil; f = f.cause {
		path = append(path, "  "+f.text+located(f.site))
	}
	const ends = 2
	if len(path) > 2*ends+1 {
		path = slices.Concat(path[:ends], []string{fmt.Sprintf("  ... %d more calls ...", len(path)-2*ends)}, path[len(path)-ends:])
	}
	if len(path) > 0 || f.text+" fails." != lines[0] {
		lines = slices.Concat(lines, []string{"The deepest goal that fails is the last of these:"}, path, []string{"  " + f.text + located(f.site)})
		if len(path) == 0 {
			lines[1] = "The goal that fails is:"
		}
	}
	hint := arithmeticHint(e.m, f.goal)
	if f.isUsers() {
		lines = append(lines, e.clauseLines(f, &hint)...)
	}
	if hint != "" {
		lines = append(lines, "hint: "+hint)
	}
	return lines
}

func located(site *machine.Goal) string {
	if place := siteOf(site); place != "" {
		return "  % at " + place
	}
	return ""
}

// clauseLines says what became of each clause. Of many, it picks those that came closest.
func (e *explainer) clauseLines(f *failure, hint *string) []string {
	const most = 6
	name, clauses := indicator(e.m, f.proc), f.proc.Clauses()
	if len(clauses) == 0 {
		return []string{name + " has no clauses."}
	}
	_, args, _ := term.Callable(f.goal)
	verdicts := make([]verdict, len(clauses))
	for i, c := range clauses {
		verdicts[i] = verdict{clause: c, order: i, misfit: firstMisfit(e.m, c, args)}
	}
	slices.SortStableFunc(verdicts, func(a, b verdict) int { return cmp.Compare(b.misfit, a.misfit) })
	verdicts = verdicts[:min(most, len(verdicts))]
	slices.SortFunc(verdicts, func(a, b verdict) int { return cmp.Compare(a.order, b.order) })

	lines := []string{"The clauses of " + name + ":"}
	for _, v := range verdicts {
		lines = append(lines, "  "+placeOf(v.clause)+": "+e.judge(f, v, args, hint))
	}
	if rest := len(clauses) - len(verdicts); rest > 0 {
		lines = append(lines, fmt.Sprintf("  and %d more, which come no closer", rest))
	}
	recursive := f.site != nil && f.site.Clause.Proc == f.proc
	if *hint == "" && recursive && !slices.ContainsFunc(clauses, isBaseCase) {
		*hint = "every clause of " + name + " calls it again; it needs a base case, a clause for " + f.text
	} else if *hint == "" && recursive && len(f.attempts) == 0 {
		*hint = "no clause covers this case; is the base case missing, or not quite right?"
	}
	return lines
}

type verdict struct {
	clause *machine.Clause
	order  int
	misfit int // the first argument that does not unify, or the arity
}

func firstMisfit(m *machine.Machine, c *machine.Clause, args []term.Term) (i int) {
	slots := make([]term.Term, c.Vars)
	m.Try(func() bool {
		for i < len(args) && m.Unify(m.Instantiate(c.Args()[i], slots), args[i]) {
			i++
		}
		return true
	})
	return i
}

func (e *explainer) judge(f *failure, v verdict, args []term.Term, hint *string) (text string) {
	m, c := e.m, v.clause
	slots := make([]term.Term, c.Vars)
	head := m.Instantiate(c.Head, slots)
	known := c.NamesOf(slots)
	for _, unnamed := range term.Variables(head) {
		known[unnamed] = cmp.Or(known[unnamed], "_")
	}
	text = write(m, head, known)
	if i := v.misfit; i < len(args) {
		_, wanted, _ := term.Callable(head)
		m.Try(func() bool {
			m.Unify(term.List(wanted[:i]...), term.List(args[:i]...))
			for v, name := range f.names {
				known[v] = name
			}
			text += fmt.Sprintf(" does not match: argument %d is %s, not %s", i+1, write(m, args[i], known), write(m, wanted[i], known))
			return true
		})
		return text
	}
	at := slices.IndexFunc(f.attempts, func(a attempt) bool { return a.clause == c })
	if at < 0 {
		return text + " is not tried, because of a cut above it"
	}
	stopped := f.attempts[at].stopped
	if stopped == nil {
		return text + " matches, but its body fails"
	}
	*hint = cmp.Or(*hint, arithmeticHint(m, stopped.goal))
	return text + " matches, but " + stopped.text + " fails"
}

func isBaseCase(c *machine.Clause) bool {
	return !slices.ContainsFunc(c.Goals, func(g *machine.Goal) bool { return g.Proc == c.Proc })
}

// arithmeticHint notices a sum that was passed or unified as if it had been worked out.
func arithmeticHint(m *machine.Machine, goal term.Term) string {
	name, args, _ := term.Callable(goal)
	if slices.Contains([]string{"is", "<", ">", "=<", ">=", "=:=", `=\=`, `\+`}, name.String()) {
		return ""
	}
	for _, arg := range args {
		s, ok := term.Deref(arg).(*term.Struct)
		if ok && len(s.Args) == 2 && slices.Contains([]term.Atom{'+', '-', '*'}, s.Functor()) && term.Walk(s, isArithmetic) {
			return m.Syntax.Format(s, syntax.Style{MaxDepth: 10}) + " is a term, not a number: Prolog does no arithmetic in arguments. Work it out first with is/2, as in J is I+1."
		}
	}
	return ""
}

func isArithmetic(t term.Term) bool {
	s, ok := t.(*term.Struct)
	return term.IsNumber(t) || ok && slices.Contains([]term.Atom{'+', '-', '*', '/'}, s.Functor())
}

// snapshotLoop describes a search that does not end, while its bindings still stand.
func (e *explainer) snapshotLoop(b *box) {
	if b.depth <= maxWhyDepth {
		e.loop = []string{fmt.Sprintf("There is still no answer after %d calls, where why/1 gives up.", maxWhyCalls)}
		return
	}
	var calls []*box // of the user's predicates, outermost first
	for ; b != nil; b = b.parent {
		if b.proc.Visible() {
			calls = append(calls, b)
		}
	}
	slices.Reverse(calls)
	e.loop = []string{fmt.Sprintf("The calls are nested %d deep, where why/1 gives up. They start:", maxWhyDepth)}
	for _, call := range calls[:min(5, len(calls))] {
		e.loop = append(e.loop, "  "+call.text(e.m)+located(call.site))
	}
	if len(calls) == 0 {
		return
	}
	last := calls[len(calls)-1]
	hint := "no base case stops " + indicator(e.m, last.proc) + "; is it missing, below the recursive clause, or never reached?"
	if len(calls) > 3 {
		hint = cmp.Or(arithmeticHint(e.m, calls[3].goal), hint)
	}
	e.loop = append(e.loop, "  ...", "hint: "+hint)
}
