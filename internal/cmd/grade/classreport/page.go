package classreport

import (
	"cmp"
	_ "embed"
	"slices"
	"strings"

	"chessprolog/internal/testing/oracle"
)

//go:embed style.css
var style markup

// The policy lets the page load nothing and run nothing.
const pageLayout = `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>Class report: %[1]s</title>
<style>%[2]s</style>
<header><h1>Class report <small>%[1]s</small></h1><p>%[3]s</p><nav>%[4]s</nav></header>
<main>%[5]s</main>
`

// section is a part of the page. One with an empty body is left out.
type section struct {
	id, title string
	body      markup
}

// HTML returns the report as a page.
func (c Class) HTML() []byte {
	sections := slices.DeleteFunc([]section{
		{"held", "Held marks", c.held()},
		{"marks", "Marks", c.charts()},
		{"mistakes", "What to go over in class", c.mistakes()},
		{"differ", "Pass every test, and differ from the solution", c.undetected()},
		{"students", "Students", c.students()},
		{"similar", "Similar code", c.pairs()},
	}, func(s section) bool { return s.body == "" })
	links := each(sections, func(s section) markup { return fill(`<a href="#%s">%s</a>`, s.id, s.title) })
	body := each(sections, func(s section) markup {
		return fill("<section id=\"%s\"><h2>%s</h2>\n%s</section>\n", s.id, s.title, s.body)
	})
	return []byte(fill(pageLayout, c.Title, style, c.summary(), links, body))
}

// where returns the places in the class of the submissions that fit.
func (c Class) where(fits func(Submission) bool) (places []int) {
	for i, s := range c.Submissions {
		if fits(s) {
			places = append(places, i)
		}
	}
	return places
}

func (s Submission) who() string { return cmp.Or(s.Student, s.Name) }

// link leads to the work of the submission at that place.
func (c Class) link(place int) markup {
	return fill(`<a href="#s%d"><bdi>%s</bdi></a>`, place, c.Submissions[place].who())
}

func (c Class) links(places []int) markup {
	return fill(`<ul class="names">%s</ul>`, each(places, func(i int) markup { return fill(`<li>%s`, c.link(i)) }))
}

func (c Class) summary() string {
	marks := c.marks()
	parts := []string{count(len(c.Submissions), "submission")}
	if held := len(c.Submissions) - len(marks); held > 0 {
		parts = append(parts, count(held, "mark")+" held")
	}
	if len(marks) > 0 {
		median := (marks[len(marks)/2] + marks[(len(marks)-1)/2]) / 2
		parts = append(parts, "median "+points(median)+" of "+points(c.most()),
			count(len(c.where(Submission.passesAll)), "student")+" with full marks")
	}
	return strings.Join(parts, " · ")
}

func (c Class) held() markup {
	rows := each(c.where(func(s Submission) bool { return !s.isMarked() }), func(i int) markup {
		hold := c.Submissions[i].Hold
		return fill("<tr><td>%s<td>%s<td>%s\n", c.link(i), hold.Cause, hold.Cure)
	})
	if rows == "" {
		return ""
	}
	return fill(`<p>These have no mark until you settle them, and are left out of the figures below.</p>
<table class="held"><thead><tr><th>Student<th>Cause<th>Cure</thead>%s</table>`, rows)
}

// undetected lists the differences that no test sees.
func (c Class) undetected() markup {
	if !c.Compared {
		return ""
	}
	groups := c.groups(Submission.passesAll)
	if len(groups) == 0 {
		return `<p>No difference was found in a submission that passes every test.</p>`
	}
	return `<p>Their marks stand. If a difference matters, add its test and grade again.</p>` + c.cards(groups)
}

func (c Class) mistakes() markup {
	groups := c.groups(func(s Submission) bool { return s.isMarked() && !s.passesAll() })
	switch {
	case len(groups) == 0:
		return ""
	case !c.Compared:
		return `<p>Students who first fail the same test in the same way, the commonest first.
With <code>--solution</code>, each group has its smallest query.</p>` + c.cards(groups)
	}
	return `<p>Students whose programs go wrong in the same way, the commonest first.</p>` + c.cards(groups)
}

func (c Class) cards(groups []group) markup {
	return fill(`<div class="cards">%s</div>`, each(groups, c.card))
}

func (c Class) card(g group) markup {
	return fill("<article class=\"card\"><h3><b>%s</b> %s</h3>%s%s</article>\n",
		count(len(g.members), "student"), g.title, g.evidence, c.links(g.members))
}

// difference shows a query with both sets of answers, and what the teacher can do about it.
func difference(d oracle.Difference) markup {
	d.Finding = "" // it tells of one student's clause
	shown := fill(`<pre>%s</pre>`, strings.TrimSpace(strings.ReplaceAll(d.String(), "\n    ", "\n")))
	if !d.ForStudent {
		shown += `<p class="note">Only you see this. It is a mistake only if the exercise is about such a query.</p>`
	}
	return shown
}
