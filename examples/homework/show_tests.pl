% Tests for the show/2 assignment:
%
%     chessprolog grade show_tests.pl submissions/*.pl

:- begin_tests(show).

test(one_square, [output("Board Position:\n--")]) :-
    show(1, []).

test(one_piece, [points(2), output("Board Position:\n-- -- --\n-- -- wk\n-- -- --")]) :-
    show(3, [[wk,2,3]]).

test(sample, [points(3), output(Text), setup(sample_text(Text))]) :-
    show(8, [[br,7,6], [wr,2,4], [wk,2,3], [bk,5,2]]).

test(one_answer, [all(X == [done])]) :-
    show(2, [[bp,1,1]]),
    X = done.

sample_text("\c
    Board Position:\n\c
    -- -- -- -- -- -- -- --\n\c
    -- -- wk wr -- -- -- --\n\c
    -- -- -- -- -- -- -- --\n\c
    -- -- -- -- -- -- -- --\n\c
    -- bk -- -- -- -- -- --\n\c
    -- -- -- -- -- -- -- --\n\c
    -- -- -- -- -- br -- --\n\c
    -- -- -- -- -- -- -- --").

:- end_tests(show).
