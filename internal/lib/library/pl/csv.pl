% Comma-separated values

%!  csv_read_file(+File, -Rows) is semidet.
%!  csv_read_file(+File, -Rows, +Options) is semidet.
%!  csv_read_stream(+Stream, -Rows, +Options) is semidet.
%!  csv_read_file_row(+File, -Row, +Options) is nondet.
%
%   Reads a table as csv//2 does. In a file named .tsv, tabs are the separator.
%
%   ?- open_string("rook,5\npawn,1\n", _S), csv_read_stream(_S, Rows, [functor(worth)]).
%   Rows = [worth(rook,5),worth(pawn,1)]
csv_read_file(File, Rows) :-
    csv_read_file(File, Rows, []).

csv_read_file(File, Rows, Options) :-
    file_options(File, Options, All),
    include(for_open, Options, OpenOptions),
    phrase_from_file(rows(Found, All), File, OpenOptions),
    Rows = Found.

csv_read_stream(Stream, Rows, Options) :-
    phrase_from_stream(rows(Found, Options), Stream),
    Rows = Found.

csv_read_file_row(File, Row, Options) :-
    csv_read_file(File, Rows, Options),
    option(line(Line), Options, _),
    nth1(Line, Rows, Row).

file_options(File, Options, All) :-
    (   file_name_extension(_, Extension, File),
        downcase_atom(Extension, tsv)
    ->  append(Options, [separator(0'\t)], All)
    ;   All = Options
    ).

for_open(encoding(_)).

%!  csv_write_file(+File, +Rows) is det.
%!  csv_write_file(+File, +Rows, +Options) is det.
%!  csv_write_stream(+Stream, +Rows, +Options) is det.
%
%   Writes a table as csv//2 does.
%
%   ?- tmp_file(table, _F), csv_write_file(_F, [row('a,b', 1)]), csv_read_file(_F, Rows).
%   Rows = [row('a,b',1)]
csv_write_file(File, Rows) :-
    csv_write_file(File, Rows, []).

csv_write_file(File, Rows, Options) :-
    must_be(list, Rows),
    file_options(File, Options, All),
    include(for_open, Options, OpenOptions),
    setup_call_cleanup(open(File, write, Stream, OpenOptions),
                       csv_write_stream(Stream, Rows, All),
                       close(Stream)).

csv_write_stream(Stream, Rows, Options) :-
    phrase(lines(Rows, Options), Codes),
    format(Stream, "~s", [Codes]).

%!  csv(?Rows)// is semidet.
%!  csv(?Rows, +Options)// is semidet.
%
%   The text of a table, with a term row(Field, ...) for each line. The
%   options are separator(Code), functor(Name), arity(N), match_arity(false),
%   convert(false) to leave numbers as atoms, strip(true), ignore_quotes(true),
%   case(up or down) and skip_header(CommentStart).
%
%   ?- phrase(csv(Rows), `e4,"a, b"`).
%   Rows = [row(e4,'a, b')]
csv(Rows) -->
    csv(Rows, []).

csv(Rows, Options) -->
    (   { var(Rows) }
    ->  rows(Rows, Options)
    ;   lines(Rows, Options)
    ).

rows(Rows, Options) -->
    {   option(separator(Separator), Options, 0',),
        option(functor(Name), Options, row),
        option(arity(Arity), Options, _),
        option(match_arity(Match), Options, true),
        option(convert(Convert), Options, true),
        option(case(Case), Options, preserve),
        option(strip(Strip), Options, false),
        option(ignore_quotes(NoQuotes), Options, false)
    },
    header(Options),
    rows(Rows, 1, shape(Name, Arity, Match), style(Separator, Strip, NoQuotes, Convert, Case)).

header(Options) -->
    (   { option(skip_header(Start), Options) }
    ->  comments(Start),
        empty_lines
    ;   []
    ).

comments(Start) --> atom(Start), string_without(`\n`, _), eol, !, comments(Start).
comments(_) --> [].

empty_lines --> whites, line_end, !, empty_lines.
empty_lines --> [].

rows([], _, _, _) --> eos, !.
rows([Row|Rows], Number, Shape, Style) -->
    fields(Fields, Style),
    {   row(Shape, Number, Fields, Row),
        Next is Number + 1
    },
    rows(Rows, Next, Shape, Style).

row(shape(Name, Arity, Match), Number, Fields, Row) :-
    length(Fields, Count),
    (   ( Match == false ; Arity = Count )
    ->  Row =.. [Name|Fields]
    ;   format(atom(Message),
               "the number of fields in row ~d is ~d, not ~d: look for an empty line, \c
                or give the option separator(Code) or match_arity(false)",
               [Number,Count,Arity]),
        throw(error(domain_error(row_arity(Arity), Count), context(_, Message)))
    ).

fields([Field|Fields], Style) -->
    field(Codes, Style),
    {   Style = style(Separator, _, _, Convert, Case),
        field_value(Convert, Case, Codes, Field)
    },
    (   [Separator]
    ->  fields(Fields, Style)
    ;   ( line_end -> [] ; eos ),
        { Fields = [] }
    ).

line_end --> "\n".
line_end --> "\r\n".
line_end --> "\r".

field(Codes, style(_, _, false, _, _)) -->
    "\"",
    !,
    quoted(Codes).
field(Codes, style(Separator, Strip, _, _, _)) -->
    string_without([Separator,0'\n,0'\r], Raw),
    {   Strip == true
    ->  split_string(Raw, "", " \t", [Stripped]),
        string_codes(Stripped, Codes)
    ;   Codes = Raw
    }.

quoted([0'"|Codes]) --> "\"\"", !, quoted(Codes).
quoted([]) --> "\"", !.
quoted([Code|Codes]) --> [Code], quoted(Codes).

field_value(Convert, Case, Codes, Value) :-
    (   Convert == true
    ->  name(Read, Codes)
    ;   atom_codes(Read, Codes)
    ),
    (   atom(Read)
    ->  in_case(Case, Read, Value)
    ;   Value = Read
    ).

in_case(preserve, Atom, Atom).
in_case(up, Atom, Upper) :- upcase_atom(Atom, Upper).
in_case(down, Atom, Lower) :- downcase_atom(Atom, Lower).

lines(Rows, Options) -->
    { option(separator(Separator), Options, 0',) },
    foldl(line(Separator), Rows).

line(Separator, Row) -->
    { Row =.. [_|Fields] },
    written_fields(Fields, Separator),
    "\r\n".

written_fields([], _) --> [].
written_fields([Field|Fields], Separator) -->
    written_field(Field, Separator),
    (   { Fields == [] }
    ->  []
    ;   [Separator],
        written_fields(Fields, Separator)
    ).

written_field(Field, Separator) -->
    { format(codes(Codes), "~w", [Field]) },
    (   { intersection([Separator,0'",0'\n,0'\r], Codes, []) }
    ->  string(Codes)
    ;   "\"", foldl(escaped, Codes), "\""
    ).

escaped(0'") --> !, "\"\"".
escaped(Code) --> [Code].
