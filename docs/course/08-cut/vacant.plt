:- begin_tests(vacant).

test('a square with no piece is vacant', nondet) :-
    vacant(3, [[wk,1,2], [bk,3,3]], [2,1]).

test('a square with a piece is not, wherever that is in the list', fail) :-
    vacant(3, [[wk,1,2], [bk,3,3]], [3,3]).

test('a square off the board is not', fail) :-
    vacant(3, [[wk,1,2]], [4,1]).

test('it lists the vacant squares', set(Square == [[1,1], [2,1]])) :-
    vacant(2, [[wk,1,2], [bk,2,2]], Square).

test('on an empty board, every square is vacant', set(Square == [[1,1], [1,2], [2,1], [2,2]])) :-
    vacant(2, [], Square).

:- end_tests(vacant).

valid_query(vacant(Size, Pieces, _)) :-
    between(1, 8, Size),
    findall([R, C], member([_, R, C], Pieces), Squares),
    is_set(Squares),
    maplist(maplist(between(1, Size)), Squares).
