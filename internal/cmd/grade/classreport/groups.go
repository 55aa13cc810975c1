package classreport

import (
	"slices"

	"chessprolog/internal/testing/runner"
)

// symptom is how a mistake shows. Students who have the same one have made the same mistake, as far as can be seen.
type symptom struct {
	title    string
	evidence markup
}

// group is the students with one symptom, by their places in the class.
type group struct {
	symptom
	members []int
}

// groups sorts the submissions that fit by their symptoms, with the largest group first.
func (c Class) groups(fits func(Submission) bool) (groups []group) {
	places := map[symptom]int{}
	for _, i := range c.where(fits) {
		for _, s := range c.Submissions[i].symptoms() {
			place, known := places[s]
			if !known {
				place, groups = len(groups), append(groups, group{symptom: s})
				places[s] = place
			}
			groups[place].members = append(groups[place].members, i)
		}
	}
	slices.SortStableFunc(groups, func(a, b group) int { return len(b.members) - len(a.members) })
	return groups
}

// symptoms are the smallest queries on which the submission differs from the solution, or else its first failure.
func (s Submission) symptoms() (found []symptom) {
	lost := s.lostTests()
	if len(lost) > 0 && len(runner.OfKind(s.Faults, runner.LoadError)) > 0 {
		return []symptom{{title: "with errors in loading"}}
	}
	for _, d := range s.Differences {
		evidence := difference(d)
		if len(lost) == 0 && d.Test != "" {
			evidence += fill(`<p class="note">The test that would settle it:</p><pre>%s</pre>`, d.Test)
		}
		found = append(found, symptom{"on " + d.Query, evidence})
	}
	if len(found) > 0 || len(lost) == 0 {
		return slices.Compact(found)
	}
	first := lost[0]
	first.Why = "" // it quotes one student's clauses
	return []symptom{{"in the test " + first.Name + ": " + string(first.Verdict), account(first)}}
}

// account shows the goal of a test, with what was expected and what came.
func account(t Test) markup {
	if t.Goal == "" {
		return ""
	}
	return fill(`<pre>%s</pre>`, t.Account())
}
