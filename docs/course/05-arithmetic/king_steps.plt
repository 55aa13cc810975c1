:- begin_tests(king_steps).

test('along a row, each square is a step', set(Steps == [4])) :-
    king_steps([1,1], [1,5], Steps).

test('along a diagonal, each square is one step too', set(Steps == [7])) :-
    king_steps([1,1], [8,8], Steps).

test('it can go up and to the left', set(Steps == [5])) :-
    king_steps([7,6], [2,4], Steps).

test('it can go down and to the left', set(Steps == [6])) :-
    king_steps([2,8], [4,2], Steps).

test('staying takes no steps', set(Steps == [0])) :-
    king_steps([3,3], [3,3], Steps).

:- end_tests(king_steps).

valid_query(king_steps(From, To, _)) :-
    maplist(between(1, 8), From),
    maplist(between(1, 8), To).
