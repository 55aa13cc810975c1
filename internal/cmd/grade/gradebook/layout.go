package gradebook

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"chessprolog/internal/cmd/grade/intake"
	"chessprolog/internal/text"
)

// layout is what the rows and columns of a sheet mean.
type layout struct {
	site        intake.Site
	students    []*student
	columns     []column // those that take marks
	decimalSign string
	groupColumn int // in Moodle's worksheet; -1 if there is none
}

// student is a row that is somebody's.
type student struct {
	row     row
	name    string
	id      string   // as the site's export has it
	aliases []string // user name, email address, the school's own number
}

func (s *student) String() string {
	if s.name == "" || s.id == "" {
		return cmp.Or(s.name, s.id, cmp.Or(s.aliases...))
	}
	return s.name + " (" + s.id + ")"
}

// column is an assignment.
type column struct {
	index          int
	heading, title string // with and without what the site adds
	most           string // its maximum, if the sheet says
	unfit          string // why it cannot take points
}

// recognise looks for a site's headings. A teacher may have put a title above them.
func recognise(t table) (layout, bool) {
	const mostTitleRows = 10
	for i, headings := range t.rows[:min(len(t.rows), mostTitleRows)] {
		for _, readSite := range []func(row, []row) (layout, bool){readMoodle, readCanvas, readBrightspace, readBlackboard} {
			l, fits := readSite(headings, t.rows[i+1:])
			if fits {
				l.decimalSign = decimalSignOf(t, l)
				return l, true
			}
		}
	}
	return layout{}, false
}

// decimalSignOf follows the marks and maxima in a sheet. Where none has a fraction,
// it goes by the separator, since spreadsheets use a semicolon where the comma is taken.
func decimalSignOf(t table, l layout) string {
	for _, c := range l.columns {
		cells := []string{c.most}
		for _, s := range l.students {
			cells = append(cells, s.row.text(c.index))
		}
		for _, cell := range cells {
			m := number.Match(cell)
			if m != nil && m[1] != "" {
				return m[1]
			}
		}
	}
	if t.separator == ';' {
		return ","
	}
	return "."
}

// find returns the first column with one of these headings, or -1.
func (r row) find(headings ...string) int {
	return slices.IndexFunc(r.cells, func(cell string) bool {
		return slices.ContainsFunc(headings, func(heading string) bool { return sameHeading(cell, heading) })
	})
}

func sameHeading(a, b string) bool {
	return strings.EqualFold(strings.Join(strings.Fields(a), " "), strings.Join(strings.Fields(b), " "))
}

// under returns the cell of r below a heading, or "".
func (r row) under(headings row, heading string) string { return r.text(headings.find(heading)) }

// "Participant 123", in any language.
var participant = text.Pattern{Source: `^(\pL\D*?)(\d+)$`}

func readMoodle(headings row, rows []row) (layout, bool) {
	ids, grade := headings.find("Identifier"), headings.find("Grade")
	names := headings.find("Full name")
	isEnglish := ids >= 0 && grade >= 0
	if !isEnglish && !isTranslatedWorksheet(headings, rows) {
		return layout{}, false
	}
	if !isEnglish {
		ids, names = 0, 1
	}
	l := layout{site: intake.Moodle, groupColumn: headings.find("Group")}
	for _, r := range rows {
		m := participant.Match(r.text(ids))
		if m == nil {
			continue
		}
		aliases := []string{r.under(headings, "Email address"), r.under(headings, "ID number"), r.under(headings, "Username")}
		l.students = append(l.students, &student{row: r, name: r.text(names), id: m[2], aliases: aliases})
	}
	if !isEnglish {
		l.groupColumn = unknownColumn
		for i := names + 1; i < len(headings.cells); i++ {
			l.columns = append(l.columns, column{index: i, heading: headings.text(i), title: headings.text(i)})
		}
		return l, true
	}
	c := column{index: grade, heading: "Grade", title: "Grade"}
	if l.students != nil {
		c.most = l.students[0].row.under(headings, "Maximum Grade")
	}
	if headings.find("Scale") >= 0 {
		c.unfit = "the assignment is graded on a scale; set its grade type to Point"
	}
	l.columns = []column{c}
	return l, true
}

// unknownColumn stands for a heading in a language that is not known here.
const unknownColumn = -2

// isTranslatedWorksheet reports whether every row starts with the same word and a number.
func isTranslatedWorksheet(headings row, rows []row) bool {
	const fewestColumns = 5 // Moodle writes more, whatever its settings
	isOtherSite := headings.find("Username", "Student", "OrgDefinedId") == 0
	if len(headings.cells) < fewestColumns || isOtherSite || headings.text(1) == "" {
		return false
	}
	words := map[string]bool{}
	for _, r := range rows {
		m := participant.Match(r.text(0))
		if m != nil {
			words[m[1]] = true
		} else if r.text(0) != "" {
			return false
		}
	}
	return len(words) == 1
}

// "Lab 1 (555)"
var canvasHeading = text.Pattern{Source: `^(.*) \(\d+\)$`}

func readCanvas(headings row, rows []row) (layout, bool) {
	ids, names := headings.find("ID"), headings.find("Student", "LastName")
	if ids < 0 || names < 0 {
		return layout{}, false
	}
	l := layout{site: intake.Canvas}
	var possible row
	for _, r := range rows {
		if r.find("Points Possible") >= 0 {
			possible = r
		} else if r.text(ids) != "" {
			name := strings.TrimSpace(r.under(headings, "FirstName") + " " + r.text(names))
			aliases := []string{r.text(ids), r.under(headings, "SIS User ID"), r.under(headings, "SIS Login ID")}
			l.students = append(l.students, &student{row: r, name: name, id: r.text(ids), aliases: aliases})
		}
	}
	for i := range headings.cells {
		c := column{index: i, heading: headings.text(i), title: headings.text(i), most: possible.text(i)}
		_, hasMaximum := parseNumber(c.most)
		m := canvasHeading.Match(c.heading)
		if m != nil {
			c.title = m[1]
		}
		isReadOnly := strings.HasPrefix(c.most, "(") // "(read only)", in any language
		if hasMaximum || m != nil && !isReadOnly {
			l.columns = append(l.columns, c)
		}
	}
	return l, true
}

// "Lab 1 Points Grade <Numeric MaxPoints:10 Weight:5>"
var brightspaceHeading = text.Pattern{Source: `(?i)^(.*) Points Grade(?: *<.*?MaxPoints:([\d.,]+).*>| *<.*>)?$`}

func readBrightspace(headings row, rows []row) (layout, bool) {
	if headings.find("End-of-Line Indicator", "OrgDefinedId") < 0 {
		return layout{}, false
	}
	l := layout{site: intake.Brightspace}
	for _, r := range rows {
		id := strings.TrimPrefix(r.under(headings, "OrgDefinedId"), "#")
		user := strings.TrimPrefix(r.under(headings, "Username"), "#")
		if id != "" || user != "" {
			name := strings.TrimSpace(r.under(headings, "First Name") + " " + r.under(headings, "Last Name"))
			aliases := []string{user, id, r.under(headings, "Email")}
			l.students = append(l.students, &student{row: r, name: name, id: id, aliases: aliases})
		}
	}
	for i := range headings.cells {
		m := brightspaceHeading.Match(headings.text(i))
		if m != nil {
			l.columns = append(l.columns, column{index: i, heading: m[0], title: m[1], most: m[2]})
		}
	}
	return l, true
}

// "Lab 1 [Total Pts: 10 Score] |555". A column that Blackboard calculates has "up to 10".
var blackboardHeading = text.Pattern{Source: `^(.*?)(?: *\[[^\[\]:]*: *(\D*)([\d.,]+) *([^\[\]]*)\])? *(\|\d+)?$`}

func readBlackboard(headings row, rows []row) (layout, bool) {
	l := layout{site: intake.Blackboard}
	for i := range headings.cells {
		m := blackboardHeading.Match(headings.text(i))
		if m == nil || m[1] == m[0] || m[2] != "" {
			continue
		}
		c := column{index: i, heading: m[0], title: m[1], most: m[3]}
		if slices.Contains([]string{"Percentage", "Letter", "Complete/Incomplete"}, m[4]) {
			c.unfit = "it shows a " + m[4] + "; set its display to Score, and download the sheet again"
		}
		l.columns = append(l.columns, c)
	}
	last, first, users := headings.find("Last Name"), headings.find("First Name"), headings.find("Username")
	if users < 0 && l.columns != nil && l.columns[0].index > 2 { // in another language, the order is the same
		last, first, users = 0, 1, 2
	}
	for _, r := range rows {
		if user := r.text(users); user != "" {
			name := strings.TrimSpace(r.text(first) + " " + r.text(last))
			aliases := []string{user, r.under(headings, "Student ID")}
			l.students = append(l.students, &student{row: r, name: name, id: user, aliases: aliases})
		}
	}
	return l, users >= 0
}

// choose finds the column that --column names, by its whole heading or by its title.
func (l layout) choose(name string) (column, error) {
	fitting := slices.DeleteFunc(slices.Clone(l.columns), func(c column) bool {
		return name != "" && !sameHeading(c.heading, name) && !sameHeading(c.title, name)
	})
	switch {
	case l.columns == nil:
		return column{}, errors.New("it has no column for an assignment's points; " +
			"make the assignment on the site, and export its points")
	case len(fitting) == 0:
		return column{}, fmt.Errorf("no column for marks is called %q; --column can be %s", name, choices(l.columns))
	case len(fitting) > 1:
		return column{}, fmt.Errorf("say which column gets the marks: --column can be %s", choices(fitting))
	case fitting[0].unfit != "":
		return column{}, fmt.Errorf("%q cannot take points, since %s", fitting[0].title, fitting[0].unfit)
	}
	return fitting[0], nil
}

// choices gives the shortest name that tells each column from the others.
func choices(columns []column) string {
	namesakes := map[string]int{}
	for _, c := range columns {
		namesakes[strings.ToLower(c.title)]++
	}
	var names []string
	for _, c := range columns {
		name := c.title
		if namesakes[strings.ToLower(name)] > 1 {
			name = c.heading
		}
		names = append(names, strconv.Quote(name))
	}
	return strings.Join(names, ", ")
}
