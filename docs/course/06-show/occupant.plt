% bare

:- begin_tests(occupant).

test('every square of an empty board is empty', set(Id == ['--'])) :-
    occupant([], 1, 1, Id).

test('an occupied square has its piece, and is not also empty', set(Id == [wk])) :-
    occupant([[wk,2,3]], 2, 3, Id).

test('the row comes before the column', set(Id == ['--'])) :-
    occupant([[wk,2,3]], 3, 2, Id).

test('it looks past pieces in the same row or column', set(Id == [bq])) :-
    occupant([[wk,2,3], [wr,5,4], [bq,2,4], [bk,1,1]], 2, 4, Id).

:- end_tests(occupant).

valid_query(occupant(Pieces, Row, Column, _)) :-
    maplist(between(1, 8), [Row, Column]),
    findall([R, C], member([_, R, C], Pieces), Squares),
    is_set(Squares),
    maplist(maplist(between(1, 8)), Squares).
