% Reading dates

%!  date(-Date) is det.
%
%   Date is today, as date(Year, Month, Day).
%
%   ?- date(_Today), functor(_Today, Name, Arity).
%   Name = date, Arity = 3
date(date(Year, Month, Day)) :-
    get_time(Now),
    stamp_date_time(Now, date(Year, Month, Day, _, _, _, _, _, _), local).

%!  date_time_value(?Key, +Date, ?Value) is nondet.
%
%   Picks from a term of stamp_date_time/3 its year, month, day, hour,
%   minute, second, utc_offset, time_zone, daylight_saving, date or time.
%
%   ?- stamp_date_time(0, _D, 'UTC'), date_time_value(date, _D, V).
%   V = date(1970,1,1)
date_time_value(Key, date(Year, Month, Day, Hour, Minute, Second, Offset, Zone, Summer), Value) :-
    member(Key-Value,
           [ year-Year, month-Month, day-Day, hour-Hour, minute-Minute, second-Second,
             utc_offset-Offset, time_zone-Zone, daylight_saving-Summer,
             date-date(Year, Month, Day), time-time(Hour, Minute, Second)
           ]),
    Value \== (-).

%!  day_of_the_week(+Date, -Number) is det.
%!  day_of_the_year(+Date, -Number) is det.
%
%   Number is the place of date(Year, Month, Day) in its week, from 1 for
%   Monday to 7 for Sunday, or in its year.
%
%   ?- day_of_the_week(date(1972,7,11), N).
%   N = 2
day_of_the_week(Date, Number) :-
    date_number('%u', Date, Number).

day_of_the_year(Date, Number) :-
    date_number('%j', Date, Number).

date_number(Format, Date, Number) :-
    format_time(codes(Digits), Format, Date),
    number_codes(Number, Digits).

%!  parse_time(+Text, -Stamp) is semidet.
%!  parse_time(+Text, ?Format, -Stamp) is semidet.
%
%   Text is a time in the Format iso_8601 or rfc_1123. With no zone, it
%   is taken to be in UTC.
%
%   ?- parse_time('1970-01-02T00:00:30Z', Format, Stamp).
%   Format = iso_8601, Stamp = 86430.0
parse_time(Text, Stamp) :-
    parse_time(Text, _, Stamp).

parse_time(Text, Format, Stamp) :-
    string_codes(Text, Codes),
    phrase(moment(Format, date(Year, Month, Day), time(Hour, Minute, Second), Offset), Codes),
    !,
    date_time_stamp(date(Year, Month, Day, Hour, Minute, Second, Offset, -, -), Stamp).

moment(iso_8601, Date, Time, Offset) -->
    iso_date(Date),
    (   ( "T" ; " " )
    ->  clock(Time),
        zone(Offset)
    ;   { Time = time(0, 0, 0), Offset = 0 }
    ).
moment(rfc_1123, date(Year, Month, Day), Time, Offset) -->
    name_among("Mon Tue Wed Thu Fri Sat Sun", _), ", ",
    ( field(2, 1, 31, Day) ; field(1, 1, 9, Day) ), " ",
    name_among("Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec", Month), " ",
    field(4, 0, 9999, Year), " ",
    clock(Time), " ",
    ( "GMT", { Offset = 0 } ; zone(Offset) ).

iso_date(date(Year, Month, Day)) -->
    field(4, 0, 9999, Year),
    ( "-", { Dash = `-` } ; { Dash = [] } ),
    day_in_year(Dash, Year, Month, Day).

day_in_year(Dash, _, Month, Day) -->
    field(2, 1, 12, Month), Dash, field(2, 1, 31, Day).
day_in_year(_, _, 1, Day) -->
    field(3, 1, 366, Day).
day_in_year(`-`, _, Month, 1) -->
    field(2, 1, 12, Month).
day_in_year(Dash, Year, 1, Day) -->
    "W", field(2, 1, 53, Week), Dash, field(1, 1, 7, Weekday),
    {   day_of_the_week(date(Year, 1, 4), Fourth),      % 4 January is always in week 1
        Day is 4 - Fourth + 7 * (Week - 1) + Weekday
    }.

clock(time(Hour, Minute, Second)) -->
    field(2, 0, 24, Hour),
    (   colon, field(2, 0, 59, Minute)
    ->  (   colon, field(2, 0, 60, Whole)
        ->  fraction(Fraction),
            { Second is Whole + Fraction }
        ;   { Second = 0 }
        )
    ;   { Minute = 0, Second = 0 }
    ).

fraction(Fraction) -->
    ( "." ; "," ),
    digits([First|Rest]),
    !,
    { number_codes(Fraction, [0'0,0'.,First|Rest]) }.
fraction(0) --> [].

% An offset counts the seconds west of Greenwich.
zone(0) --> "Z".
zone(Offset) -->
    ( "+", { Sign = -1 } ; "-", { Sign = 1 } ),
    clock(time(Hours, Minutes, 0)),
    { Offset is Sign * (3600 * Hours + 60 * Minutes) }.
zone(0) --> [].

colon --> ":", !.
colon --> [].

field(Width, Least, Most, Number, Text, Rest) :-
    length(Digits, Width),
    append(Digits, Rest, Text),
    maplist(is_digit, Digits),
    number_codes(Number, Digits),
    between(Least, Most, Number).

name_among(Names, Place) -->
    [A,B,C],
    {   string_codes(Name, [A,B,C]),
        split_string(Names, " ", "", List),
        nth1(Place, List, Name)
    }.
