package library

import (
	_ "embed"
	"strings"

	"chessprolog/internal/engine/machine"
)

// Each file is a string of its own because an embed.FS would copy them all at start-up.
var (
	//go:embed pl/aggregate.pl
	aggregateSource string
	//go:embed pl/apply.pl
	applySource string
	//go:embed pl/assoc.pl
	assocSource string
	//go:embed pl/codesio.pl
	codesioSource string
	//go:embed pl/concurrent.pl
	concurrentSource string
	//go:embed pl/csv.pl
	csvSource string
	//go:embed pl/dates.pl
	datesSource string
	//go:embed pl/dcg_basics.pl
	dcgBasicsSource string
	//go:embed pl/dcg_high_order.pl
	dcgHighOrderSource string
	//go:embed pl/errors.pl
	errorsSource string
	//go:embed pl/files.pl
	filesSource string
	//go:embed pl/heaps.pl
	heapsSource string
	//go:embed pl/append.pl
	appendSource string
	//go:embed pl/lists.pl
	listsSource string
	//go:embed pl/mutable.pl
	mutableSource string
	//go:embed pl/options.pl
	optionsSource string
	//go:embed pl/ordsets.pl
	ordsetsSource string
	//go:embed pl/pairs.pl
	pairsSource string
	//go:embed pl/predsort.pl
	predsortSource string
	//go:embed pl/printing.pl
	printingSource string
	//go:embed pl/pure_input.pl
	pureInputSource string
	//go:embed pl/random.pl
	randomSource string
	//go:embed pl/rbtrees.pl
	rbtreesSource string
	//go:embed pl/sequences.pl
	sequencesSource string
	//go:embed pl/sets.pl
	setsSource string
	//go:embed pl/shell.pl
	shellSource string
	//go:embed pl/subterms.pl
	subtermsSource string
	//go:embed pl/text.pl
	textSource string
	//go:embed pl/textbook.pl
	textbookSource string
	//go:embed pl/timing.pl
	timingSource string
	//go:embed pl/topics.pl
	topicsSource string
	//go:embed pl/ugraphs.pl
	ugraphsSource string
)

// sources lists the Prolog files. The first line of each is its title.
func sources() []machine.Library {
	files := make([]machine.Library, 0, 40)
	for _, file := range [...][2]string{
		{"aggregate.pl", aggregateSource},
		{"apply.pl", applySource},
		{"assoc.pl", assocSource},
		{"codesio.pl", codesioSource},
		{"concurrent.pl", concurrentSource},
		{"csv.pl", csvSource},
		{"dates.pl", datesSource},
		{"dcg_basics.pl", dcgBasicsSource},
		{"dcg_high_order.pl", dcgHighOrderSource},
		{"errors.pl", errorsSource},
		{"files.pl", filesSource},
		{"heaps.pl", heapsSource},
		{"append.pl", appendSource},
		{"lists.pl", listsSource},
		{"mutable.pl", mutableSource},
		{"options.pl", optionsSource},
		{"ordsets.pl", ordsetsSource},
		{"pairs.pl", pairsSource},
		{"predsort.pl", predsortSource},
		{"printing.pl", printingSource},
		{"pure_input.pl", pureInputSource},
		{"random.pl", randomSource},
		{"rbtrees.pl", rbtreesSource},
		{"sequences.pl", sequencesSource},
		{"sets.pl", setsSource},
		{"shell.pl", shellSource},
		{"subterms.pl", subtermsSource},
		{"text.pl", textSource},
		{"textbook.pl", textbookSource},
		{"timing.pl", timingSource},
		{"topics.pl", topicsSource},
		{"ugraphs.pl", ugraphsSource},
	} {
		title, _, _ := strings.Cut(file[1], "\n")
		files = append(files, machine.Library{
			Title: strings.TrimPrefix(title, "% "), File: file[0], Source: file[1], Origin: machine.LibraryCode,
		})
	}
	return files
}
