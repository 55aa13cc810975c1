:- begin_tests(neighbour).

test('a square in the middle has eight neighbours', set(Square == [[3,4], [3,5], [3,6], [4,4], [4,6], [5,4], [5,5], [5,6]])) :-
    neighbour(4, 5, Square).

test('the top right corner has three', set(Square == [[1,7], [2,7], [2,8]])) :-
    neighbour(1, 8, Square).

test('the bottom left corner has three', set(Square == [[7,1], [7,2], [8,2]])) :-
    neighbour(8, 1, Square).

test('it can check a square too', nondet) :-
    neighbour(4, 5, [3,4]).

test('an unbound row is an error', error(instantiation_error)) :-
    neighbour(_, 1, _).

test('a row that is no integer is an error', error(type_error(integer, a))) :-
    neighbour(a, 1, _).

test('a column that is no integer is an error', error(type_error(integer, 1.5))) :-
    neighbour(1, 1.5, _).

:- end_tests(neighbour).

valid_query(neighbour(Row, Column, _)) :-
    maplist(between(1, 8), [Row, Column]).
