:- begin_tests(turn).

test('a quarter turn clockwise takes the top left corner to the top right',
     set(Turned == [board(row(bk, wk), row(bq, wq))])) :-
    turn(board(row(wk, wq), row(bk, bq)), Turned).

test('asked from right to left, it turns the other way', set(Board == [board(row(wn, bn), row(wr, br))])) :-
    turn(Board, board(row(wr, wn), row(br, bn))).

test('a half turn swaps opposite corners', set(Turned == [board(row(bq, bk), row(wq, wk))])) :-
    half_turn(board(row(wk, wq), row(bk, bq)), Turned).

:- end_tests(turn).

valid_query(turn(_, _)).
valid_query(half_turn(_, _)).
