:- begin_tests(square).

test('a8 is the top left square', set(Row-Column == [1-1])) :-
    phrase(square(Row, Column), [a, '8']).

test('g3 is in row 6 and column 7', set(Row-Column == [6-7])) :-
    phrase(square(Row, Column), [g, '3']).

test('there is no rank 9', fail) :-
    phrase(square(_, _), [a, '9']).

test('there is no file i', fail) :-
    phrase(square(_, _), [i, '1']).

test('it leaves what follows the name', set(Rest == [[e, '4']])) :-
    phrase(square(_, _), [e, '2', e, '4'], Rest).

test('it writes a name too', set(Chars == [[h, '1']])) :-
    phrase(square(8, 8), Chars).

:- end_tests(square).

valid_query(square(Row, Column, _, _)) :-
    forall((member(N, [Row, Column]), nonvar(N)), between(1, 8, N)).
