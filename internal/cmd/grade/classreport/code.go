package classreport

import (
	"math"
	"slices"
	"strings"

	"chessprolog/internal/cmd/grade/intake"
	"chessprolog/internal/cmd/grade/similar"
	"chessprolog/internal/testing/oracle"
	"chessprolog/internal/testing/runner"
	"chessprolog/internal/text"
)

// A report shows this much of a file, and the code of this many pairs, so that it stays a size to open.
const (
	mostLines   = 2000
	longestLine = 400
	mostPairs   = 50
)

func (c Class) students() markup {
	everyone := c.where(func(Submission) bool { return true })
	return c.links(everyone) + each(everyone, c.student)
}

func (c Class) student(place int) markup {
	s := c.Submissions[place]
	mark, outcome := points(s.Points)+" of "+points(s.Most), markup("")
	switch {
	case !s.isMarked():
		mark, outcome = "held", fill(`<p>%s</p>`, s.Hold.Cause)
	case s.passesAll():
		outcome = `<p>Every test passes.</p>`
	default:
		outcome = fill(`<ul class="failures">%s</ul>`, each(s.lostTests(), func(t Test) markup {
			return fill(`<li><b>%s</b> <span class="verdict">%s</span> %s`, t.Name, string(t.Verdict), t.Summary)
		}))
	}
	outcome += each(s.Differences, func(d oracle.Difference) markup {
		return difference(d) + fill(`<p>%s</p>`, d.Finding)
	})
	code := each(s.Files, func(f intake.File) markup { return listing(f, s.marksIn(f), s.notesIn(f)) })
	return fill(`<article class="student" id="s%d"><h3><bdi>%s</bdi> <span>%s</span></h3>
<div class="columns"><div>%s</div><div>%s</div></div></article>`+"\n", place, s.who(), mark, outcome, code)
}

// marksIn returns the clauses of a file that are known to be faulty.
func (s Submission) marksIn(f intake.File) []similar.Clause {
	isFaulty := func(line int) bool {
		blames := func(d oracle.Difference) bool { return d.File == f.Name && d.Line == line }
		return slices.ContainsFunc(s.Differences, blames)
	}
	if len(s.Differences) == 0 {
		return nil
	}
	return slices.DeleteFunc(similar.Clauses(f), func(c similar.Clause) bool { return !isFaulty(c.FirstLine) })
}

// notesIn returns what to say under the lines of a file, by their numbers.
func (s Submission) notesIn(f intake.File) map[int][]string {
	notes := map[int][]string{}
	for _, fault := range s.Faults {
		if line := fault.Place.Pos.Line; fault.Place.File == f.Name && line > 0 {
			notes[line] = append(notes[line], noteOf(fault))
		}
	}
	for _, d := range s.Differences {
		if d.File == f.Name && d.Line > 0 {
			notes[d.Line] = append(notes[d.Line], "this clause makes "+d.Query+" differ")
		}
	}
	return notes
}

func noteOf(fault runner.Fault) string { return string(fault.Kind) + ": " + fault.Text }

// listing shows a file with numbered lines. The lines of the clauses are marked.
func listing(f intake.File, clauses []similar.Clause, notes map[int][]string) markup {
	marked := map[int]bool{}
	for _, c := range clauses {
		for line := c.FirstLine; line <= min(c.LastLine, mostLines); line++ {
			marked[line] = marked[line] || c.File == f.Name
		}
	}
	var shown []markup
	number := 0
	for line := range strings.Lines(text.Decode(f.Text)) {
		number++
		if number > mostLines {
			shown = append(shown, fill(`<em>The file goes on past line %d.</em>`, mostLines))
			break
		}
		layout := markup(`<code>%s</code>`)
		if marked[number] {
			layout = `<code class="marked">%s</code>`
		}
		shown = append(shown, fill(layout, text.Clip(strings.TrimRight(line, "\n"), longestLine)))
		for _, note := range notes[number] {
			shown = append(shown, fill(`<em>↑ %s</em>`, note))
		}
	}
	lines := each(shown, func(line markup) markup { return line + "\n" })
	return fill("<h4><bdi>%s</bdi></h4><div class=\"code\">\n%s</div>", f.Name, lines)
}

func (c Class) pairs() markup {
	const caution = `<p>Similar code is a reason to look, and no proof: students can think alike.
Names, layout, comments and the order of predicates are ignored.
So are the hand-outs, what much of the class shares, and very short answers.</p>`
	if len(c.Pairs) == 0 {
		return caution + `<p>No pair stands out.</p>`
	}
	shown := min(len(c.Pairs), mostPairs)
	body := caution + each(c.Pairs[:shown], c.sideBySide)
	if shown < len(c.Pairs) {
		others := each(c.Pairs[shown:], func(p similar.Pair) markup { return fill("<li>%s\n", c.pairTitle(p)) })
		body += fill(`<h3>More pairs</h3><ul>%s</ul>`, others)
	}
	return body
}

func (c Class) pairTitle(p similar.Pair) markup {
	return fill(`%s and %s <span>%.0f%% alike</span>`, c.link(p.A), c.link(p.B), math.Round(100*p.Score))
}

func (c Class) sideBySide(p similar.Pair) markup {
	var left, right []similar.Clause
	for _, m := range p.Matches {
		left, right = append(left, m.A), append(right, m.B)
	}
	side := func(place int, clauses []similar.Clause) markup {
		return each(c.Submissions[place].Files, func(f intake.File) markup { return listing(f, clauses, nil) })
	}
	return fill(`<article class="pair"><h3>%s</h3><div class="columns"><div>%s</div><div>%s</div></div></article>`+"\n",
		c.pairTitle(p), side(p.A, left), side(p.B, right))
}
