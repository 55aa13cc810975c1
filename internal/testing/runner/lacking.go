package runner

import (
	_ "embed"
	"slices"
	"strings"
	"sync"

	"chessprolog/internal/testing/shield"
)

//go:embed lacking.txt
var lackingText string

// lacking has the predicates, as Name/Arity, that any program can call in SWI-Prolog and that are not here.
var lacking = sync.OnceValue(func() []string { return strings.Fields(lackingText) })

// Lacking holds a mark if the answer loses a test for want of such a predicate.
// One that is required, or that another answer or the solution defines, is the homework.
func (e *Exam) Lacking(report Report, others []Report) *Hold {
	for _, o := range report.Lost() {
		name := o.Unknown[strings.LastIndexByte(o.Unknown, ':')+1:] // without its module
		if name == "" || !slices.Contains(lacking(), name) {
			continue
		}
		isDefined := slices.ContainsFunc(others, func(other Report) bool { return other.defines(name) })
		isRequired := slices.ContainsFunc(e.Required, func(p shield.Predicate) bool { return p.String() == name })
		if !isDefined && !isRequired {
			return &Hold{
				Cause: "a test comes to " + name + ", which SWI-Prolog has and chessprolog lacks",
				Cure:  "mark it with SWI-Prolog; if that is the homework, add --require " + name,
			}
		}
	}
	return nil
}
