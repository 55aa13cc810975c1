package message

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"chessprolog/internal/engine/syntax"
	"chessprolog/internal/engine/term"
	"chessprolog/internal/message/mistake"
)

// This file has the warnings about a clause that has just been read. Each has several causes, with different cures.

// Singletons warns of the variables that appear only once in a sentence of the file, if there are any.
func (r *Reporter) Singletons(file string, s *syntax.Sentence) (msg Message, ok bool) {
	singles := singletons(s)
	if len(singles) == 0 {
		return msg, false
	}
	names := make([]string, len(singles))
	for i, single := range singles {
		names[i] = single.Text
	}
	msg = Message{Place: Place{file, singles[0].Pos}, Warning: true}
	msg.Hint, msg.Fix = r.singletonCure(file, s, singles)
	msg.Text = "singleton variable " + names[0] + ": it appears only once in its clause"
	if len(names) > 1 {
		msg.Text = "singleton variables " + strings.Join(names, ", ") + ": each appears only once in its clause"
	}
	return msg, true
}

// Apart warns that s is separated from the earlier clauses of its predicate, which start on firstLine.
func (r *Reporter) Apart(file string, s *syntax.Sentence, indicator string, firstLine int) Message {
	msg := Message{
		Place:   Place{file, s.Layout.Pos},
		Warning: true,
		Text:    fmt.Sprintf("the clauses of %s are not together; the first is on line %d", indicator, firstLine),
		Hint:    "move them together, or put `:- discontiguous " + indicator + ".` above them",
	}
	before := r.neighbours(file, s).before
	last := len(before) - 1
	switch {
	case last < 0:
	case isCutOff(before[last], s):
		msg.Hint = strayStop(before[last])
	case last > 0 && isCutOff(before[last-1], before[last]):
		msg.Hint = strayStop(before[last-1])
	case last > 0:
		if hint := r.intruder(before[last-1], before[last], s); hint != "" {
			msg.Hint = hint
		}
	}
	return msg
}

// intruder notices a clause between two of one predicate that was probably meant to belong to it.
func (r *Reporter) intruder(above, between, below *syntax.Sentence) string {
	name, arity := headOf(below)
	if n, a := headOf(above); n != name || a != arity {
		return ""
	}
	other, otherArity := headOf(between)
	if !MayMean(Predicate{Name: other, Arity: otherArity}, Predicate{Name: name, Arity: arity}) {
		return ""
	}
	return fmt.Sprintf("the clause on line %d defines %s; if it is meant for %s, correct it, and otherwise move it",
		between.Layout.Pos.Line, r.show(term.Indicator(other, otherArity)), r.show(term.Indicator(name, arity)))
}

func headTerm(s *syntax.Sentence) term.Term {
	if isRule(s) {
		return s.Term.(*term.Struct).Args[0]
	}
	return s.Term
}

func headOf(s *syntax.Sentence) (term.Atom, int) {
	name, args, _ := term.Callable(headTerm(s))
	return name, len(args)
}

func singletons(s *syntax.Sentence) (singles []syntax.Name) {
	for _, name := range s.Names {
		if name.Count == 1 && !strings.HasPrefix(name.Text, "_") {
			singles = append(singles, name)
		}
	}
	return singles
}

func (r *Reporter) singletonCure(file string, s *syntax.Sentence, singles []syntax.Name) (hint string, fix *Fix) {
	const mostCompared = 50
	near := r.neighbours(file, s)
	if n := len(near.before); n > 0 && isCutOff(near.before[n-1], s) {
		return strayStop(near.before[n-1]), nil
	}
	if near.after != nil && isCutOff(s, near.after) {
		return strayStop(s), nil
	}
	singles = singles[:min(len(singles), mostCompared)]
	for _, single := range slices.Backward(singles) {
		for _, other := range s.Names[:min(len(s.Names), mostCompared)] {
			if len(single.Text) > 3 && other.Text[0] != '_' && Misspelt(single.Text, other.Text) {
				fix = Respell(single.Pos, single.Text, other.Text)
				return "is " + single.Text + " a misspelling of " + other.Text + "?", fix
			}
		}
	}
	for _, single := range singles {
		if hint := collectingHint(s.Term, single); hint != "" {
			return hint, nil
		}
		if constant := lowerFirst(single.Text); meansConstant(s, single, constant, near.text) {
			return fmt.Sprintf("a name with a capital is a variable, and matches anything: write %s "+
				"for a constant, or _ for any value", constant), nil
		}
	}
	head := headTerm(s)
	_, args, _ := term.Callable(head)
	isArgument := func(single syntax.Name) bool { return slices.Contains(args, term.Term(single.Var)) }
	isBaseCase := !isRule(s) && slices.ContainsFunc(args, term.IsAtomic)
	twoAreArguments := len(singles) == 2 && isArgument(singles[0]) && isArgument(singles[1])
	if isBaseCase && twoAreArguments {
		return fmt.Sprintf("if %s and %s are the same value, give them one name; write _ for a "+
			"value that does not matter",
			singles[0].Text, singles[1].Text), nil
	}
	// Two singletons may be one variable, and the last of several arguments is usually a result.
	only := singles[0]
	mayBeResult := len(args) > 1 && Occurrences(only.Var, args[len(args)-1]) > 0
	if len(singles) == 1 && !mayBeResult {
		fix = Respell(only.Pos, only.Text, "_"+only.Text)
	}
	// Of several arguments, any may be a result. To write _ there would end the warning, and leave the result unbound.
	if len(args) > 1 && Occurrences(singles[0].Var, head) > 0 {
		return "if " + singles[0].Text + " is a result, this clause must give it a value; " +
			"if it is an input that the clause does not need, write _", fix
	}
	return "check the spelling, or write _" + singles[0].Text + " if its value does not matter", fix
}

// collectingHint is for a singleton in findall/3, bagof/3 or setof/3, where to write _ would not help. It is ""
// for any other.
func collectingHint(t term.Term, v syntax.Name) (hint string) {
	term.Walk(t, func(part term.Term) bool {
		switch name, args, _ := term.Callable(part); {
		case len(args) != 3 || !slices.Contains([]string{"findall", "bagof", "setof"}, name.String()):
		case args[0] == v.Var:
			hint = fmt.Sprintf("%s/3 collects %s, which its goal does not mention; use the same name in both",
				name, v.Text)
		case name.String() != "findall" && Occurrences(v.Var, args[1]) > 0:
			hint = mistake.Grouping(name.String()+"/3", []string{v.Text}, v.Text+"^ before its goal").String()
		}
		return hint == ""
	})
	return hint
}

func lowerFirst(name string) string {
	first, size := utf8.DecodeRuneInString(name)
	return string(unicode.ToLower(first)) + name[size:]
}

// meansConstant reports whether a variable looks like a proper name: the text around has it in lower case, or it
// stands in plain data.
func meansConstant(s *syntax.Sentence, v syntax.Name, constant, around string) bool {
	const roles = `acc any anybody anyone anything arg elem element everyone everything head ignored input item list
		name num number other out output person rest result somebody someone something tail term thing
		unused value var whatever who`
	if len(constant) < 3 || constant != strings.ToLower(constant) || slices.Contains(strings.Fields(roles), constant) {
		return false
	}
	for _, before := range []string{"(", ",", ", "} {
		if strings.Contains(around, before+constant+",") || strings.Contains(around, before+constant+")") {
			return true
		}
	}
	_, args, _ := term.Callable(s.Term)
	at := slices.Index(args, term.Term(v.Var))
	if at < 0 || isRule(s) || len(singletons(s)) < len(s.Names) {
		return false
	}
	suggestsBaseCase := func(arg term.Term) bool {
		_, isCompound := arg.(*term.Struct)
		if term.IsNumber(arg) {
			return at > 0
		}
		return isCompound || term.Is(arg, term.Nil)
	}
	return !slices.ContainsFunc(args, suggestsBaseCase)
}

func isRule(s *syntax.Sentence) bool {
	name, args, _ := term.Callable(s.Term)
	return len(args) == 2 && syntax.IsRuleNeck(name)
}

// lastGoal returns where the last goal of a rule starts.
func lastGoal(rule *syntax.Sentence) syntax.Pos {
	body, layout := rule.Term.(*term.Struct).Args[1], rule.Layout.Args[1]
	for parts, ok := term.Match(body, term.Comma, 2); ok; parts, ok = term.Match(body, term.Comma, 2) {
		body, layout = parts[1], layout.Args[1]
	}
	return layout.Pos
}

// isCutOff reports whether next reads as the rest of rule's body, which a full stop has ended too early.
func isCutOff(rule, next *syntax.Sentence) bool {
	name, _, _ := term.Callable(next.Term)
	isDirective := name == term.Neck || name.String() == "?-"
	if !isRule(rule) || isRule(next) || isDirective {
		return false
	}
	shared, lonely := false, false
	for _, single := range singletons(next) {
		if i := slices.IndexFunc(rule.Names, func(n syntax.Name) bool { return n.Text == single.Text }); i >= 0 {
			shared, lonely = true, lonely || rule.Names[i].Count == 1
		}
	}
	at, last := next.Start.Pos, lastGoal(rule)
	if at.Column <= rule.Start.Column {
		isAllSingletons := len(singletons(next)) == len(next.Names)
		continuesRule := lonely && at.Line == last.Line+1
		return continuesRule && isAllSingletons && !samePredicate(rule, next)
	}
	linesUp := at.Column == last.Column && last.Line > rule.Start.Line
	return shared || linesUp
}

func samePredicate(a, b *syntax.Sentence) bool {
	name, arity := headOf(a)
	other, otherArity := headOf(b)
	return name == other && arity == otherArity
}

func strayStop(rule *syntax.Sentence) string {
	return fmt.Sprintf("the full stop on line %d ends the rule, so the goal after it is read as a new clause; "+
		"write a comma there", lastGoal(rule).Line)
}

// CutOff returns the hint for a sentence that is really the rest of the rule above it, or "".
func (r *Reporter) CutOff(file string, s *syntax.Sentence) string {
	if before := r.neighbours(file, s).before; len(before) > 0 && isCutOff(before[len(before)-1], s) {
		return strayStop(before[len(before)-1])
	}
	return ""
}

// neighbourhood is what stands near a sentence.
type neighbourhood struct {
	before []*syntax.Sentence
	after  *syntax.Sentence // may be nil
	text   string
}

// neighbours reads the lines around s again, so that a file without warnings costs nothing.
func (r *Reporter) neighbours(file string, s *syntax.Sentence) (near neighbourhood) {
	const linesAround, mostBytes, mostPerFile = 25, 8 << 10, 200
	source := r.texts[file]
	if source == nil {
		return near
	}
	lines := source.split()
	source.rereadings++
	if source.rereadings > mostPerFile || s.Start.Line > len(lines) {
		return near
	}
	first := max(0, s.Start.Line-linesAround)
	for first > 0 && first < s.Start.Line-1 && !strings.HasSuffix(strings.TrimSpace(lines[first-1]), ".") {
		first++
	}
	window, size := lines[first:min(len(lines), s.Start.Line+linesAround)], 0
	for _, line := range window {
		size += len(line)
	}
	if size > mostBytes {
		return near
	}
	near.text = strings.Join(window, "\n")
	src := &shifted{syntax.TextSource(near.text), first}
	for _, end := src.PeekRune(); end == nil && near.after == nil; _, end = src.PeekRune() {
		switch other, err := r.m.Syntax.Read(src, &r.m.Store); {
		case err != nil:
			if line, _ := src.Position(); line > s.Start.Line {
				return near
			} else if line < s.Start.Line {
				near.before = nil
			}
		case other.Start.Pos == s.Start.Pos:
		case other.Start.Line < s.Start.Line,
			other.Start.Line == s.Start.Line && other.Start.Column < s.Start.Column:
			near.before = append(near.before, other)
		default:
			near.after = other
		}
	}
	return near
}

// shifted is a part of a text that keeps the line numbers of the whole.
type shifted struct {
	syntax.Source
	lines int
}

func (s *shifted) Position() (line, column int) {
	line, column = s.Source.Position()
	return line + s.lines, column
}
