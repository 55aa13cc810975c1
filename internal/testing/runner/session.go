package runner

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"chessprolog/internal/engine/machine"
	"chessprolog/internal/engine/syntax"
	"chessprolog/internal/engine/term"
	"chessprolog/internal/lib/inout"
	"chessprolog/internal/lib/loader"
	"chessprolog/internal/message"
	"chessprolog/internal/testing/plunit"
	"chessprolog/internal/testing/shield"
)

// Session is a machine in which an answer is loaded with the tests.
type Session struct {
	Machine *machine.Machine
	Tests   []LoadedTest
	Loading

	trial  *trial
	folder *folder
	shield *shield.Shield
	loader *loader.Loader
	window *window // nil if all the tests are read
	survey *shield.Survey

	file      string          // the label of the innermost file that is being loaded
	ready     bool            // the loading is over
	hasAnswer bool            // a file of the student's has been loaded
	open      map[string]bool // by label: true while a file is being loaded, and false afterwards
	unasked   map[string]bool // the programs that were loaded with no file asking for them
	outputs   map[string]bool // the names of the files that Prolog code writes or deletes, which nobody need give
	misplaced bool            // one of those has since been asked for

	quotes map[string]syntax.Quotes // by label: what a file that is no module sets double_quotes to

	unit              string              // that is loading a file of the student's
	loadedBy          map[string][]string // by label: the units that have loaded a file of the student's
	unitsWithPrograms []string            // those of them that have loaded one which is no module

	clock       *clock // of the directive that is running
	brokenHooks map[*machine.Proc]bool
	definitions definitions
	doubts      []shield.Doubt
	clashes     []clash
	latest      LoadedTest // that has started
	metUnknown  bool       // it has called what nothing defines
}

// Loading is what came of loading an answer with the tests.
type Loading struct {
	// Faults are the answer's, and TeacherFaults those of the tests and the hand-outs: the first few of each kind.
	Faults, TeacherFaults []Fault
	// Requests are the files that were asked for, while loading or later.
	Requests []Request
	// Written lists the predicates that the answer defines.
	Written []shield.Predicate
	// Unused lists those of them that it does not call itself.
	Unused []shield.Predicate
	// HasNamesakes is true if the files that different units load define one predicate, each for its own unit.
	HasNamesakes bool
	// References are the modules that the tests compare the answer with.
	References []shield.Reference
}

// load starts a session. It starts again if that shows that a program was loaded ahead of the file that asks for it.
func (t *trial) load(ctx context.Context, w *window) (*Session, error) {
	for {
		s, err := t.newSession(w)
		if err != nil {
			return nil, err
		}
		err = s.load(ctx)
		if err == nil && !s.misplaced {
			return s, nil
		}
		err = errors.Join(err, s.Close())
		if err != nil {
			return nil, err
		}
	}
}

func (t *trial) newSession(w *window) (*Session, error) {
	m, err := t.NewMachine(t.Bare)
	if err != nil {
		return nil, err
	}
	s := &Session{
		Machine: m, trial: t, window: w,
		folder: newFolder(&t.Exam, t.answer, t.keepsHandOuts),
		shield: shield.New(m, t.rules),
		loader: loader.Of(m),
		open:   map[string]bool{}, unasked: map[string]bool{}, outputs: map[string]bool{},
		brokenHooks: map[*machine.Proc]bool{}, definitions: definitions{},
		quotes: map[string]syntax.Quotes{}, loadedBy: map[string][]string{},
	}
	s.loader.Supervise, s.loader.Rewrite = s.supervise, s.rewrite
	s.loader.Directive, s.loader.Expansion = s.runDirective, s.runExpansion
	if w != nil {
		s.loader.Skip = w.skip
	}
	if t.disk == nil {
		s.loader.Files = s.findSource
		m.AllowReading(s.findData)
		inout.AllowWriting(m, s.mayWrite)
	}
	return s, nil
}

// Close ends the session.
func (s *Session) Close() error { return s.Machine.Streams.Close() }

// TestScope is where the helpers outside the test units are, such as valid_query/1.
func (s *Session) TestScope() *machine.Scope { return s.shield.Scope(shield.Tests) }

// IsTeachers reports whether the file that messages call so is the teacher's.
func (s *Session) IsTeachers(file string) bool { return s.authorOf(file) != shield.Student }

// errSlowLoad ends a load that takes too long as a whole, though no one directive does.
var errSlowLoad = errors.New("loading takes too long")

// timeToLoad is the time for all the loading, or 0. Directives that loop get less and less, and cannot use it up.
func (t *trial) timeToLoad() time.Duration {
	const reading = 10 * time.Second
	if t.Timeout == 0 {
		return 0
	}
	return 4*t.Timeout + reading
}

func (s *Session) load(outer context.Context) error {
	ctx, limit := outer, s.trial.timeToLoad()
	if limit > 0 {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeoutCause(ctx, limit, fmt.Errorf("%w (%v)", errSlowLoad, limit))
		defer cancel()
	}
	s.trial.watch(Step{Time: limit})
	s.listen()
	plunit.Reserve(s.Machine, true)
	err := s.Machine.Protect(ctx, s.loadAll)
	plunit.Reserve(s.Machine, s.trial.disk == nil)
	s.ready = true
	s.Written, s.Unused, s.References = s.shield.Written(), s.shield.Unused(), s.shield.References()

	thrown, isThrown := errors.AsType[*machine.Error](err)
	_, metLimit := plunit.Stopped(err)
	switch {
	case outer.Err() != nil:
		return context.Cause(outer)
	case isThrown || metLimit || errors.Is(err, errSlowLoad):
		msg := message.Message{Text: err.Error()}
		if isThrown {
			_ = s.Machine.Protect(outer, func() { msg = message.Of(s.Machine).Thrown(thrown, message.Origin{}) })
		}
		s.Tests, s.shield.Author = nil, shield.Student
		s.complain(LoadError, msg)
		return nil
	}
	return err
}

// loadAll loads the hand-outs, the answer and the tests, in that order.
func (s *Session) loadAll() {
	for _, e := range s.folder.handOuts {
		s.loadUnlessLoaded(e)
	}
	if s.trial.disk != nil {
		s.loadFromDisk()
	} else {
		s.loadPrograms()
	}
	s.collectTests()
	if s.window != nil {
		s.survey = s.window.survey
	} else {
		s.survey = s.shield.Survey(s.parts())
	}
	s.shield.Adopt(s.survey)
}

// loadPrograms loads the student's programs and the tests. A program that some file asks for is loaded there.
func (s *Session) loadPrograms() {
	for _, name := range s.trial.Asked {
		if e := s.folder.find(name, ""); e != nil {
			s.trial.deferred[e.label] = true
		}
	}
	for _, e := range s.folder.programs {
		if !s.trial.deferred[e.label] {
			s.unasked[e.label] = !s.wasLoaded(e.label)
			s.loadUnlessLoaded(e)
		}
	}
	if s.trial.Cases == nil {
		s.loadUnlessLoaded(s.folder.tests)
	}
	for _, e := range s.folder.programs { // whatever was to load it has not
		s.loadUnlessLoaded(e)
	}
}

func (s *Session) wasLoaded(label string) bool {
	_, known := s.open[label]
	return known
}

func (s *Session) loadUnlessLoaded(e *entry) {
	if s.wasLoaded(e.label) || s.leftToUnits(e.label) {
		return
	}
	s.as(e.author, e.label, func() {
		if s.trial.disk != nil {
			s.consultFromDisk(e)
		} else {
			s.loader.ConsultInto(s.shield.Scope(e.author), e.label, e.source())
		}
	})
}

// as loads a file as the work of its author.
func (s *Session) as(author shield.Author, label string, load func()) {
	outerAuthor, outerFile, wasOpen := s.shield.Author, s.file, s.open[label]
	defer func() { s.shield.Author, s.file, s.open[label] = outerAuthor, outerFile, wasOpen }()
	s.shield.Author, s.file, s.open[label] = author, label, true
	if author == shield.Student && s.unit != "" {
		s.loadedBy[label] = append(s.loadedBy[label], s.unit)
	}
	if author == shield.Student {
		s.hasAnswer = true
		defer s.keepArguments()()
	} else {
		s.trust(label)
	}
	common := s.Machine.User.Syntax()
	quotes := common.DoubleQuotes
	load()
	if common.DoubleQuotes != quotes {
		s.quotes[label] = common.DoubleQuotes
	}
	s.shield.Share()
}

// keepArguments returns what sets the flag argv back. A test's condition may look at it, as Exercism's do.
func (s *Session) keepArguments() (restore func()) {
	m, arguments := s.Machine, s.Machine.NewVar()
	library := m.NewScope("runner", machine.LibraryCode)
	access := func(name string) {
		defer m.Uninterrupted()()
		m.Once(term.Pair(term.Colon, library, term.Make(name, term.NewAtom("argv"), arguments)))
	}
	access("current_prolog_flag")
	return func() { access("set_prolog_flag") }
}

// supervise carries out a load that Prolog code asks for. Whoever asks, a file goes to its author's scope.
func (s *Session) supervise(label string, into *machine.Scope, load loading) {
	if label == nothing {
		return
	}
	label, author := s.identify(label)
	if unit := s.askingUnit(); unit != nil && author == shield.Student {
		s.loadFor(unit, func() { s.loadAsked(label, author, into, load) })
	} else {
		s.loadAsked(label, author, into, load)
	}
}

// loading loads a file into a scope. Unless again is true, one that is loaded is only imported.
type loading = func(into *machine.Scope, again bool)

func (s *Session) loadAsked(label string, author shield.Author, into *machine.Scope, load loading) {
	if s.unasked[label] && !s.open[label] && !s.ready {
		s.trial.deferred[label], s.misplaced = true, true
	}
	home := s.shield.Scope(author)
	if author == shield.Student && !into.Private {
		home = into
	}
	// While loading, once is enough. A test that loads a file means to start afresh.
	again := s.ready || author == shield.Student && s.hasErrors()
	if into.Private {
		defer s.shareQuotes(label, home.Syntax())()
	}
	s.as(author, label, func() { load(home, again) })
	if into != home && into.IsModule() && into != s.Machine.User {
		load(into, false) // for the imports
	}
}

// shareQuotes gives a file the flag double_quotes of the unit that loads it, and returns what gives the unit the
// file's. In plunit they are one module, though here the file is read with the dialect of its own scope.
func (s *Session) shareQuotes(label string, own *syntax.Dialect) (finish func()) {
	unit, before := s.Machine.Syntax, own.DoubleQuotes
	own.DoubleQuotes = unit.DoubleQuotes
	return func() {
		own.DoubleQuotes = before
		unit.DoubleQuotes = cmp.Or(s.quotes[label], unit.DoubleQuotes)
	}
}

func (s *Session) hasErrors() bool {
	return slices.ContainsFunc(s.Faults, func(f Fault) bool { return f.Kind == LoadError })
}

// rewrite has the last word on each clause and directive.
func (s *Session) rewrite(clause term.Term) term.Term {
	directive, isDirective := term.Match(clause, term.Neck, 1)
	if !isDirective {
		s.noteDefinition(clause)
		return s.shield.Read(clause)
	}
	if file, ok := term.Match(directive[0], term.NewAtom("include"), 1); ok && s.includesOthers(file[0]) {
		return term.New(term.Neck, term.Make("consult", file[0])) // its clauses are not to change sides
	}
	if header, ok := term.Match(directive[0], term.NewAtom("module"), 2); ok && s.shield.Author == shield.Tests {
		return s.withoutModule(clause, header[0], term.MustList(header[1]))
	}
	return s.shield.Read(clause)
}

// withoutModule keeps a file of tests in its private scope, which the name of a module would lead to.
// It still gets the flags and the operators of a module.
func (s *Session) withoutModule(header, name term.Term, exports []term.Term) term.Term {
	if s.trial.disk != nil && len(exports) > 0 { // a library with its own tests
		return header
	}
	if module, isNamed := term.Deref(name).(term.Atom); isNamed {
		s.shield.TestsModule = module
	}
	s.Machine.Syntax = s.Machine.User.Syntax().Nest()
	s.TestScope().SetSyntax(s.Machine.Syntax)
	var operators term.Term = term.True
	for _, export := range exports {
		if _, isOperator := term.Match(export, term.NewAtom("op"), 3); isOperator {
			operators = term.Pair(term.Comma, operators, export)
		}
	}
	return term.New(term.Neck, operators)
}
