:- begin_tests(bishop).

test('it allows a diagonal move', nondet) :-
    bishop(8, [8,3], [5,6]).

test('it refuses a move along a row', fail) :-
    bishop(8, [4,4], [4,6]).

test('staying put is not a move', fail) :-
    bishop(8, [4,4], [4,4]).

test('from a corner it has one diagonal, which ends at the edge', set(To == [[2,2], [3,3], [4,4]])) :-
    bishop(4, [1,1], To).

test('it goes in all four directions', set(To == [[1,2], [1,4], [3,2], [3,4], [4,1], [4,5]])) :-
    bishop(5, [2,3], To).

test('it stays on the board', fail) :-
    bishop(4, [3,3], [5,5]).

:- end_tests(bishop).

valid_query(bishop(Size, From, _)) :-
    between(1, 8, Size),
    maplist(between(1, Size), From).
