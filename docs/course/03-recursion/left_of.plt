:- begin_tests(left_of).

test('a file is left of the next one', nondet) :-
    left_of(a, b).

test('it goes any number of steps', nondet) :-
    left_of(a, h).

test('a file is not left of itself', fail) :-
    left_of(c, c).

test('it does not go the other way', fail) :-
    left_of(e, b).

test('it lists the files to the right', set(Right == [e, f, g, h])) :-
    left_of(d, Right).

test('it lists the files to the left', set(Left == [a, b, c])) :-
    left_of(Left, d).

:- end_tests(left_of).

valid_query(left_of(_, _)).
