:- begin_tests(shade).

test('the top left square is light, and not also dark', set(Shade == [light])) :-
    shade(1, 1, Shade).

test('the square beside it is dark', set(Shade == [dark])) :-
    shade(1, 2, Shade).

test('the bottom left square is dark', set(Shade == [dark])) :-
    shade(8, 1, Shade).

test('the bottom right square is light', set(Shade == [light])) :-
    shade(8, 8, Shade).

test('a square in the middle has its shade too', set(Shade == [light])) :-
    shade(5, 3, Shade).

test('it refuses the wrong shade', fail) :-
    shade(4, 7, light).

:- end_tests(shade).

valid_query(shade(Row, Column, _)) :-
    maplist(between(1, 8), [Row, Column]).
