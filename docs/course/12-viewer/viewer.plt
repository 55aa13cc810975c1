% bare

:- begin_tests(viewer).

test('prompt_user/2 prints the prompt', Text == "<Input File>:") :-
    open_string("sample.txt\n", In),
    printed(prompt_user(In, _), Text).

test('prompt_user/2 gives one line, spaces and all, as an atom or a string', Typed == "my boards/one.txt") :-
    open_string("my boards/one.txt\nmore\n", In),
    printed(prompt_user(In, Path), _),
    format(string(Typed), "~w", [Path]).

test('read_rows/2 gives eight rows', [true(Count == 8), nondet]) :-
    open_string("000000N0\n00R00000\n0000Q000\n0p000000\n000000p0\n0000000B\n000K0000\n00000000\n", In),
    read_rows(In, Rows),
    length(Rows, Count).

test('read_rows/2 gives characters, the top row first', [true(Top == ['0','0','0','0','0','0','N','0']), nondet]) :-
    open_string("000000N0\n00R00000\n0000Q000\n0p000000\n000000p0\n0000000B\n000K0000\n00000000\n", In),
    read_rows(In, Rows),
    Rows = [Top|_].

test('print_rows/1 prints light and dark squares in turn', Text == "   1 2 3 4 5 6 7 8\n\c
        1 ()[]()[]()[]()[]\n\c
        2 []()[]()[]()[]()\n\c
        3 ()[]()[]()[]()[]\n\c
        4 []()[]()[]()[]()\n\c
        5 ()[]()[]()[]()[]\n\c
        6 []()[]()[]()[]()\n\c
        7 ()[]()[]()[]()[]\n\c
        8 []()[]()[]()[]()") :-
    Row = ['0','0','0','0','0','0','0','0'],
    printed(print_rows([Row, Row, Row, Row, Row, Row, Row, Row]), Text).

test('together they print the sample, with every kind of piece', Text == "   1 2 3 4 5 6 7 8\n\c
        1 ()[]()[]()[]kN[]\n\c
        2 []()Rk()[]()[]()\n\c
        3 ()[]()[]Qu[]()[]\n\c
        4 []pn[]()[]()[]()\n\c
        5 ()[]()[]()[]pn[]\n\c
        6 []()[]()[]()[]Bi\n\c
        7 ()[]()Kg()[]()[]\n\c
        8 []()[]()[]()[]()") :-
    open_string("000000N0\n00R00000\n0000Q000\n0p000000\n000000p0\n0000000B\n000K0000\n00000000\n", In),
    printed((read_rows(In, Rows), print_rows(Rows)), Text).

% printed(Goal, Text) says that Goal succeeds and prints Text, apart from white space at the ends of lines.
printed(Goal, Text) :-
    stream_property(Screen, alias(user_output)),
    with_output_to(string(Raw), ( current_output(Out),
                                  setup_call_cleanup(set_stream(Out, alias(user_output)),
                                                     once(Goal),
                                                     set_stream(Screen, alias(user_output)))
                                )),
    string_codes(Raw, Codes),
    reverse(Codes, Backward),
    foldl(keep, Backward, [], Kept),
    string_codes(Text, Kept).

keep(Code, [], []) :- code_type(Code, space), !.
keep(0'\s, [0'\n|Codes], [0'\n|Codes]) :- !.
keep(Code, Codes, [Code|Codes]).

:- end_tests(viewer).
