:- begin_tests(undo).

test('it swaps the two squares', set(Back == [move(wn, square(f, 3), square(g, 1))])) :-
    undo(move(wn, square(g, 1), square(f, 3)), Back).

test('it works for any piece, and from right to left', set(Move == [move(bq, square(d, 8), square(h, 4))])) :-
    undo(Move, move(bq, square(h, 4), square(d, 8))).

test('another piece cannot take the move back', fail) :-
    undo(move(wr, square(a, 1), square(a, 4)), move(wq, square(a, 4), square(a, 1))).

:- end_tests(undo).

valid_query(undo(_, _)).
