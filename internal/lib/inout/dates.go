package inout

import (
	"math"
	"time"

	"chessprolog/internal/engine/machine"
	"chessprolog/internal/engine/term"
)

var dateBuiltins = []machine.Builtin{
	{
		Modes:  "stamp_date_time(+Stamp, -Date, +Zone) is det",
		Traits: machine.NoEffects,
		Doc: "Date is date(Year, Month, Day, Hour, Minute, Second, Offset, ZoneName, Summer) " +
			"at the time that get_time/1 calls Stamp. " +
			"Zone is local, 'UTC', or seconds west of Greenwich.",
		Example: "stamp_date_time(86400, D, 'UTC')",
		Output:  "D = date(1970,1,2,0,0,0.0,0,'UTC',-)",
		Func:    stampDateTime,
	},
	{
		Modes:  "date_time_stamp(+Date, -Stamp) is det",
		Traits: machine.NoEffects,
		Doc: "The reverse of stamp_date_time/3. Fields may overflow, as in day 40. date(Year, Month, Day), " +
			"or an unbound Offset, means local time.",
		Example: "date_time_stamp(date(1970,1,2,0,0,0,0,-,-), S)",
		Output:  "S = 86400.0",
		Func:    dateTimeStamp,
	},
	{
		Modes: "format_time(+Output, +Format, +Time) is det",
		Doc: "Writes a stamp or a date as C's strftime does, with %Y, %m, %d, %H, %M, %S, %A, %B and the rest, " +
			"to a stream or to atom(A), string(S), codes(Cs) or chars(Cs).",
		Example: "format_time(atom(A), '%A %d %B %Y', date(1972,7,11))",
		Output:  "A = 'Tuesday 11 July 1972'",
		Func:    formatTime,
	},
	{
		Modes:   "format_time(+Output, +Format, +Time, +Locale) is det",
		Doc:     "As format_time/3. Locale is posix or current, and names are in English either way.",
		Example: "format_time(atom(A), '%d %b', date(1972,7,11), posix)",
		Output:  "A = '11 Jul'",
		Func:    formatTime,
	},
}

var dateName = term.NewAtom("date")

// mostSeconds keeps a time well inside what time.Time can hold.
const mostSeconds = 1e18

// mustSeconds splits a number into whole seconds and a fraction that is not negative.
func mustSeconds(m *machine.Machine, t term.Term) (whole int64, fraction float64) {
	if !term.IsNumber(t) {
		panic(term.TypeError("float", t))
	}
	seconds := float64(m.Arith.Eval(term.Make("float", t)).(term.Float))
	if !(math.Abs(seconds) <= mostSeconds) {
		panic(term.RepresentationError("time").Because("this time is too far away"))
	}
	return int64(math.Floor(seconds)), seconds - math.Floor(seconds)
}

// A moment is a whole second, and a fraction of the next as the stamp had it.
type moment struct {
	time.Time
	fraction float64
}

func (t moment) stamp() float64 { return float64(t.Unix()) + t.fraction }

// zoneFields returns the last three arguments of date/9 for a local time.
func (t moment) zoneFields() []term.Term {
	name, east := t.Zone()
	return []term.Term{term.Int(-east), term.NewAtom(name), term.Bool(t.IsDST())}
}

func mustStamp(m *machine.Machine, t term.Term) moment {
	whole, fraction := mustSeconds(m, t)
	return moment{time.Unix(whole, 0), fraction}
}

// mustDateField expects an integer that cannot overflow a time.
func mustDateField(t term.Term) int {
	n := term.MustInt(t)
	if n != int(int32(n)) {
		panic(term.RepresentationError("int"))
	}
	return n
}

// mustDate reads date/3 or date/9. It binds an unbound offset, zone name and summer flag to the local ones.
func mustDate(m *machine.Machine, date term.Term) moment {
	fields, ok := term.Match(date, dateName, 9)
	if day, short := term.Match(date, dateName, 3); short {
		zero := term.Int(0)
		fields = []term.Term{day[0], day[1], day[2], zero, zero, zero, m.NewVar(), m.NewVar(), m.NewVar()}
	} else if !ok {
		panic(term.TypeError("time", date))
	}
	var n [5]int
	for i := range n {
		n[i] = mustDateField(fields[i])
	}
	seconds, fraction := mustSeconds(m, term.Deref(fields[5]))
	in := func(zone *time.Location) moment {
		minute := time.Date(n[0], time.Month(n[1]), n[2], n[3], n[4], 0, 0, zone)
		return moment{time.Unix(minute.Unix()+seconds, 0).In(zone), fraction}
	}
	if !term.IsVar(fields[6]) {
		name := ""
		if given, ok := term.Deref(fields[7]).(term.Atom); ok && given != term.Minus {
			name = given.String()
		}
		return in(time.FixedZone(name, -mustDateField(fields[6])))
	}
	local := in(time.Local)
	for i, value := range local.zoneFields() {
		if term.IsVar(fields[6+i]) {
			m.Unify(fields[6+i], value)
		}
	}
	return local
}

func stampDateTime(m *machine.Machine, args []term.Term) bool {
	t := mustStamp(m, args[0])
	var zone []term.Term
	switch {
	case term.IsInteger(args[2]):
		t.Time = t.In(time.FixedZone("", -mustDateField(args[2])))
		zone = []term.Term{args[2], term.Minus, term.Minus}
	case mustBeOneOf(args[2], "timezone", "local", "UTC") == "UTC":
		t.Time = t.UTC()
		zone = []term.Term{term.Int(0), args[2], term.Minus}
	default:
		zone = t.zoneFields()
	}
	seconds := float64(t.Second()) + math.Trunc(t.fraction*1e9)/1e9
	return m.Unify(args[1], term.New(dateName, append([]term.Term{
		term.Int(t.Year()), term.Int(t.Month()), term.Int(t.Day()),
		term.Int(t.Hour()), term.Int(t.Minute()), term.Float(seconds),
	}, zone...)...))
}

func dateTimeStamp(m *machine.Machine, args []term.Term) bool {
	return m.Unify(args[1], term.Float(mustDate(m, args[0]).stamp()))
}
