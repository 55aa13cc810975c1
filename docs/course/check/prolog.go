package check

import (
	"regexp"
	"strings"
	"testing"

	"github.com/ichiban/prolog"
)

// Prolog is an ichiban interpreter with a lesson's program in it.
type Prolog struct {
	*prolog.Interpreter
	t   *testing.T
	out strings.Builder
}

// Load starts a Prolog.
func Load(t *testing.T, program string) *Prolog {
	t.Helper()
	p := &Prolog{t: t}
	p.Interpreter = prolog.New(nil, &p.out)
	if err := p.Exec(program); err != nil {
		t.Fatal("the lesson's Prolog does not load:", err)
	}
	return p
}

// Answers gives the value of template in each answer of goal, as [Join] does. An error is the last of them.
func (p *Prolog) Answers(template, goal string) string {
	// ichiban makes a system_error of a panic in a builtin, and then the context is what tells.
	const recovery = "error(Formal, Context), (Formal == system_error -> Shown = Context ; Shown = Formal)"
	solutions, err := p.Query("catch((call((" + goal + ")), Shown = (" + template + ")), " + recovery + ").")
	if err != nil {
		p.t.Error(goal, err)
		return ""
	}
	defer solutions.Close()
	var answers []string
	for solutions.Next() {
		var answer struct{ Shown prolog.TermString }
		if err := solutions.Scan(&answer); err != nil {
			p.t.Error(goal, err)
		}
		answers = append(answers, string(answer.Shown))
	}
	return Join(answers)
}

// Output returns what goal prints, through all its answers.
func (p *Prolog) Output(goal string) string {
	p.out.Reset()
	p.Answers("true", goal)
	return p.out.String()
}

// NoAnswer stands for a failure.
const NoAnswer = "no answer"

// Join puts answers on one line, with ; between them. In each, the free variables are called _A, _B and so on.
func Join(answers []string) string {
	if len(answers) == 0 {
		return NoAnswer
	}
	lettered := make([]string, len(answers))
	for i, answer := range answers {
		names := map[string]string{}
		lettered[i] = variable.ReplaceAllStringFunc(answer, func(number string) string {
			if names[number] == "" {
				names[number] = "_" + string(rune('A'+len(names)))
			}
			return names[number]
		})
	}
	return strings.Join(lettered, " ; ")
}

var variable = regexp.MustCompile(`\b_\d+`)
