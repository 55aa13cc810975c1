package classreport

import (
	"math"
	"slices"

	"chessprolog/internal/testing/plunit"
)

// marks returns those that are not held, from the lowest.
func (c Class) marks() (marks []float64) {
	for _, i := range c.where(Submission.isMarked) {
		marks = append(marks, c.Submissions[i].Points)
	}
	slices.Sort(marks)
	return marks
}

func (c Class) most() (most float64) {
	for _, s := range c.Submissions {
		most = max(most, s.Most)
	}
	return most
}

func (c Class) charts() markup {
	if len(c.marks()) == 0 {
		return ""
	}
	return fill(`<div class="charts"><figure><figcaption>Students with each mark</figcaption>%s</figure>
<figure><figcaption>Students who pass each test</figcaption>%s</figure></div>`, c.histogram(), c.passRates())
}

// bin is a bar of the histogram: the marks from its own up to the next bin's.
type bin struct {
	from     float64
	students int
}

// bins has one for each whole mark, or for each of some equal ranges if those would be too many.
func (c Class) bins() (bins []bin, width float64) {
	const mostBins = 16
	width = max(1, math.Ceil(c.most()/(mostBins-1)))
	if c.most() > 0 && c.most() < 2 && slices.ContainsFunc(c.marks(), isFraction) {
		width = 0.125
	}
	bins = make([]bin, int(c.most()/width)+1)
	for i := range bins {
		bins[i].from = float64(i) * width
	}
	for _, mark := range c.marks() {
		const rounding = 1e-9 // ten tests of 0.1 points earn a little under 1
		bins[min(int(mark/width+rounding), len(bins)-1)].students++
	}
	return bins, width
}

func isFraction(mark float64) bool { return mark != math.Trunc(mark) }

func (c Class) histogram() markup {
	const width, top, base = 480.0, 18.0, 170.0
	bins, binWidth := c.bins()
	tallest := slices.MaxFunc(bins, func(a, b bin) int { return a.students - b.students }).students
	step := width / float64(len(bins))
	var bars markup
	for i, b := range bins {
		left, middle := float64(i)*step, (float64(i)+0.5)*step
		height := (base - top) * float64(b.students) / float64(tallest)
		bars += fill(`<text x="%.1f" y="%.0f" class="axis">%s</text>`, middle, base+18, points(b.from))
		if b.students > 0 {
			bars += fill(`<rect x="%.1f" y="%.1f" width="%.1f" height="%.1f" rx="2"/><text x="%.1f" y="%.1f">%d</text>`,
				left+2, base-height, step-4, height, middle, base-height-5, b.students)
		}
	}
	chart := fill(`<svg viewBox="0 0 %.0[1]f %.0[2]f" role="img" aria-label="The spread of marks">
%[3]s<path d="M0 %.0[4]fH%.0[1]f"/></svg>`, width, base+24, bars, base)
	if binWidth != 1 || slices.ContainsFunc(c.marks(), isFraction) {
		chart += `<p class="note">A bar counts the marks from its number up to the next bar's.</p>`
	}
	return chart
}

func (c Class) passRates() markup {
	type tally struct{ passed, ran int }
	var names []string
	tallies := map[string]*tally{}
	for _, i := range c.where(Submission.isMarked) {
		for _, t := range c.Submissions[i].Tests {
			if tallies[t.Name] == nil {
				names, tallies[t.Name] = append(names, t.Name), new(tally)
			}
			tallies[t.Name].ran++
			if t.Verdict == plunit.Pass {
				tallies[t.Name].passed++
			}
		}
	}
	return fill(`<table class="rates">%s</table>`, each(names, func(name string) markup {
		t := tallies[name]
		percent := 100 * float64(t.passed) / float64(t.ran)
		return fill(`<tr><th scope="row">%s<td><svg viewBox="0 0 100 8" preserveAspectRatio="none" aria-hidden="true">`+
			`<rect class="whole" width="100" height="8"/><rect width="%.1f" height="8"/></svg><td>%d of %d`+"\n",
			name, percent, t.passed, t.ran)
	}))
}
