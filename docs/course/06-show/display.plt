% bare

:- begin_tests(display).

test('it prints the heading and an empty square', Text == "Board Position:\n--") :-
    printed(show(1, []), Text).

test('it prints every row, with one space between squares', Text == "Board Position:\n-- --\n-- --") :-
    printed(show(2, []), Text).

test('the row comes before the column', Text == "Board Position:\n-- -- --\n-- -- wk\n-- -- --") :-
    printed(show(3, [[wk,2,3]]), Text).

test('pieces can come in any order, and stand in the corners', Text == "Board Position:\nbn -- br\n-- -- --\nwp -- wp") :-
    printed(show(3, [[wp,3,3], [bn,1,1], [wp,3,1], [br,1,3]]), Text).

test('it prints a board of size 8', Text == "Board Position:\n\c
        -- -- -- -- -- -- -- --\n\c
        -- -- wk wr -- -- -- --\n\c
        -- -- -- -- -- -- -- --\n\c
        -- -- -- -- -- -- -- --\n\c
        -- bk -- -- -- -- -- --\n\c
        -- -- -- -- -- -- -- --\n\c
        -- -- -- -- -- br -- --\n\c
        -- -- -- -- -- -- -- --") :-
    printed(show(8, [[br,7,6], [wr,2,4], [wk,2,3], [bk,5,2]]), Text).

test('asked for more answers, it prints nothing more', Text == "Board Position:\nwk --\n-- bk") :-
    printed(forall(show(2, [[wk,1,1], [bk,2,2]]), true), Text).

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

:- end_tests(display).
