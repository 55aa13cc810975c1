:- begin_tests(blocker).

test('it finds a piece in the way', set(Piece == [[wp,7,1]])) :-
    blocker([[wr,8,1], [wp,7,1]], [8,1], [4,1], Piece).

test('the pieces on the two squares are not in the way', fail) :-
    blocker([[wr,8,1], [br,8,6]], [8,1], [8,6], _).

test('a piece beyond the end, or beside the line, is not in the way', fail) :-
    blocker([[wb,8,3], [bp,4,7], [bp,7,5]], [8,3], [5,6], _).

test('of several, it gives only the nearest', set(Piece == [[bn,3,6]])) :-
    blocker([[wp,6,3], [bn,3,6], [bq,1,8], [wp,5,4]], [1,8], [8,1], Piece).

test('it looks along a row, up to the last square before the end', set(Piece == [[wn,8,2]])) :-
    blocker([[wk,8,5], [wn,8,2], [wr,8,1]], [8,5], [8,1], Piece).

:- end_tests(blocker).

valid_query(blocker(Pieces, [Row, Column], [ToRow, ToColumn], _)) :-
    maplist(between(1, 8), [Row, Column, ToRow, ToColumn]),
    [Row, Column] \== [ToRow, ToColumn],
    ( Row =:= ToRow ; Column =:= ToColumn ; abs(ToRow - Row) =:= abs(ToColumn - Column) ),
    memberchk([_, Row, Column], Pieces),
    findall([R, C], member([_, R, C], Pieces), Squares),
    is_set(Squares),
    maplist(maplist(between(1, 8)), Squares).
