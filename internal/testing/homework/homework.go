// Package homework loads a student's submission together with a teacher's tests, behind a shield.
package homework

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"chessprolog/internal/engine/machine"
	"chessprolog/internal/engine/syntax"
	"chessprolog/internal/engine/term"
	"chessprolog/internal/lib/loader"
	"chessprolog/internal/message"
	"chessprolog/internal/testing/plunit"
	"chessprolog/internal/testing/shield"
	"chessprolog/internal/text"
)

// File is Prolog text, and what messages call it. The zero File has nothing to load.
type File struct{ Name, Text string }

// Homework is what to load, in this order. The tests come last, so that no directive of the submission's can find them.
type Homework struct {
	Support    []File
	Data       []string          // the paths of the files that both sides may read
	Operators  []syntax.Operator // to define before the submission is read
	Submission []File            // each is loaded, unless an earlier one has loaded it
	Tests      File
	// Window, if set, leaves out the tests that are not in it.
	Window *Window

	// FindSubmission and FindTeacher say what a name means in a directive of the file from.
	FindSubmission func(name, from string) (file File, exists bool)
	FindTeacher    func(name, from string, inTests bool) File
	// Directive returns the time for the directive at a place, or 0 to pass over it.
	// It hears in done whether time or memory ran out.
	Directive func(place string) (limit time.Duration, done func(late bool))
}

// FaultKind says what a Fault means for the marks.
type FaultKind string

// The kinds of fault.
const (
	LoadError FaultKind = "error"     // part of the file is lost
	Abandoned FaultKind = "abandoned" // a directive loops, halts or waits for input
	BannedUse FaultKind = "banned"    // a directive uses what is banned
	Replaced  FaultKind = "replaced"  // one definition has taken the place of another
	Warning   FaultKind = "warning"
)

// Fault is something that went wrong while a file was loaded.
type Fault struct {
	Kind        FaultKind
	Place, Text string
	Rendered    string // with the line of source and a hint
}

func (f Fault) String() string {
	if f.Place == "" {
		return f.Text
	}
	return f.Place + ": " + f.Text
}

// Loaded is what came of loading a Homework.
type Loaded struct {
	Tests                 []Test
	Faults, TeacherFaults []Fault // the first few of each kind
	Errors                int     // how many the submission has
	// Contents says of each support file whether it has Rules, and whether it defines what is Required.
	Contents map[string]shield.Contents
	// Operators are those that the tests have and the submission lacks.
	Operators []syntax.Operator
	index     *index
}

// phase is what is being loaded.
type phase int

const (
	support phase = iota
	submission
	tests
	finished
)

type loading struct {
	Homework
	Loaded
	m      *machine.Machine
	shield *shield.Shield
	loader *loader.Loader
	phase  phase
	texts  map[string]string // of the files that have been loaded
}

// Load loads h. It must be called inside a query.
func Load(m *machine.Machine, h Homework) Loaded {
	w := &loading{Homework: h, m: m, shield: shield.Of(m), loader: loader.Of(m), texts: map[string]string{}}
	report := message.Of(m)
	w.loader.Files, report.Listener = w.find, w.hear
	w.loader.Directive = (&Minder{Machine: m, Time: h.Directive, Isolate: true, Abandoned: w.abandoned, Excused: w.excused}).Run
	defer func() {
		w.enter(finished)
		w.loader.Directive, report.Listener, w.shield.Changed = nil, nil, false
	}()
	plunit.Reserve(m, true)
	for _, path := range h.Data {
		m.AllowReading(path)
	}
	w.loadSupport()
	w.loadSubmission()
	w.loadTests()
	return w.Loaded
}

func (w *loading) enter(p phase) {
	w.shield.Trusted = p == support || p == tests
	if w.phase, w.loader.Rewrite = p, nil; w.shield.Trusted {
		w.loader.Rewrite = w.shield.Exempt
	}
}

func (w *loading) loadSupport() {
	w.enter(support)
	for _, file := range w.Support {
		w.consult(w.shield.Support, file)
	}
	w.Contents = w.shield.SupportContents()
	w.shield.Share(w.shield.Support, true)
}

func (w *loading) loadSubmission() {
	// A test's condition may look at the arguments, and a submission is not to skip tests by changing them.
	arguments := w.m.NewVar()
	flag := func(access string) {
		w.m.Once(term.Pair(term.Colon, w.shield.Tests, term.Make(access, term.NewAtom("argv"), arguments)))
	}
	flag("current_prolog_flag")
	w.enter(submission)
	for _, op := range w.Homework.Operators {
		w.m.User.Syntax().Define(op)
	}
	for _, file := range w.Submission {
		w.consult(w.m.User, w.apart(file))
	}
	for _, p := range w.shield.Share(w.shield.Support, true) {
		text := fmt.Sprintf("the facts of %s/%d in %s replace the submission's", p.Name, p.Arity, p.File)
		w.add(Replaced, message.Message{Warning: true, Text: text})
	}
	flag("set_prolog_flag")
}

func (w *loading) loadTests() {
	w.enter(tests)
	file, scope, program := w.Homework.Tests, w.shield.Tests, w.m.User.Syntax()
	// As in SWI-Prolog, the tests are read with the flags and the operators that the submission leaves.
	dialect := scope.Syntax()
	dialect.DoubleQuotes, dialect.BackQuotes = program.DoubleQuotes, program.BackQuotes
	var inherited []syntax.Operator
	if window := w.Homework.Window; window != nil {
		inherited, w.loader.Skip, file.Text = window.inherited, window.skip, window.text
	} else {
		inherited, file.Text = inheritable(program, dialect), text.Decode([]byte(file.Text))
		w.texts[file.Name] = file.Text
	}
	for _, op := range inherited {
		dialect.Define(op)
	}
	w.loader.ConsultInto(scope, file.Name, file.Text)
	w.shield.Share(scope, false)
	if w.Loaded.Tests = Collect(w.m, w.texts); w.Homework.Window == nil {
		w.index = newIndex(w.Loaded.Tests, file, inherited)
		w.Loaded.Operators = slices.DeleteFunc(dialect.Operators(), func(op syntax.Operator) bool {
			return program.IsOperator(op.Name)
		})
	}
}

// inheritable lists the operators in which a program differs from the standard, less those that make up a test.
func inheritable(program, standard *syntax.Dialect) []syntax.Operator {
	const fixed = ` :- ?- --> , ; | -> *-> \+ : = \= == \== =@= \=@= is =:= =\= < > =< >= `
	return slices.DeleteFunc(program.Operators(), func(op syntax.Operator) bool {
		known, _ := standard.Operator(op.Name, op.Specifier.Fixity())
		return known == op || strings.Contains(fixed, " "+op.Name.String()+" ")
	})
}

func (w *loading) consult(scope *machine.Scope, file File) {
	if _, loaded := w.texts[file.Name]; !loaded {
		w.texts[file.Name] = text.Decode([]byte(file.Text))
		w.loader.ConsultInto(scope, file.Name, w.texts[file.Name])
	}
}

// apart renames a file of the submission's that has the name of one of the teacher's.
func (w *loading) apart(file File) File {
	if file.Name == w.Homework.Tests.Name || slices.ContainsFunc(w.Support, func(f File) bool { return f.Name == file.Name }) {
		file.Name += " (submitted)"
	}
	return file
}

// find stands in for the disk. Once all is loaded, there is nothing more to load.
func (w *loading) find(name, from string) (path, said string, ok bool) {
	var file File
	switch ok = true; w.phase {
	case submission:
		file, ok = w.FindSubmission(name, from)
		file = w.apart(file)
	case support, tests:
		file = w.FindTeacher(name, from, w.phase == tests)
	case finished:
		isIt := func(f File) bool { return stem(f.Name) == stem(name) }
		if !slices.ContainsFunc(w.Submission, isIt) && !slices.ContainsFunc(w.Support, isIt) {
			w.shield.Note("a running test cannot load " + text.Clip(name, 80) + "; if it is a support file, give it to --with")
		}
	}
	w.texts[file.Name] = text.Decode([]byte(file.Text))
	return cmp.Or(file.Name, "<nothing>"), w.texts[file.Name], ok
}

func stem(name string) string { return strings.TrimSuffix(filepath.Base(name), filepath.Ext(name)) }

func (w *loading) hear(msg message.Message) {
	switch {
	case !msg.Warning:
		w.add(LoadError, msg)
	case strings.Contains(msg.Text, " replaces its definition in "):
		w.add(Replaced, msg)
	default:
		w.add(Warning, msg)
	}
}

func (w *loading) add(kind FaultKind, msg message.Message) {
	const mostOfAKind, longest = 5, 1500
	faults := &w.TeacherFaults
	if w.phase == submission {
		if faults = &w.Faults; kind == LoadError {
			w.Errors++
		}
	}
	count := 0
	for _, f := range *faults {
		if f.Kind == kind {
			count++
		}
	}
	if count == mostOfAKind {
		return
	}
	said := text.Clip(msg.Text, longest/5)
	if msg.Culprit != "" {
		said = msg.Culprit + ": " + said
	}
	*faults = append(*faults, Fault{kind, msg.Place.String(), said, text.Clip(message.Of(w.m).Render(msg, false), longest)})
}

func (w *loading) abandoned(at message.Place, cause Cause, text string) {
	switch msg := (message.Message{Place: at, Warning: true, Text: text}); {
	case cause == Banned:
		w.add(BannedUse, msg)
	case w.phase == submission || cause == Loops:
		w.add(Abandoned, msg)
	}
}

// excused reports whether an error in a directive of the teacher's comes only of how it is run here:
// it calls what the submission lacks, or it looks around on the disk.
func (w *loading) excused(goal term.Term, at message.Origin, thrown *machine.Error) bool {
	if w.phase == submission {
		return false
	}
	msg := message.Message{Place: at.Place(), Warning: true}
	if missing := plunit.UnknownProcedure(thrown); missing != nil {
		msg.Text = "this directive calls " + w.m.Syntax.Format(missing, syntax.Quoted) +
			", which is left for the submission to define"
	} else if _, text, _ := message.Of(w.m).Words(thrown.Ball); strings.Contains(text, machine.SandboxMessage) {
		msg.Text = "this directive is abandoned, since " + machine.SandboxMessage
	}
	if msg.Text != "" && !term.Is(w.m.Unqualified(goal), term.NewAtom("main")) {
		w.add(Warning, msg)
	}
	return msg.Text != ""
}
