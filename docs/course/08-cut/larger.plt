:- begin_tests(larger).

test('the first can be the larger', set(N == [7])) :-
    larger(7, 3, N).

test('the second can be the larger', set(N == [7])) :-
    larger(3, 7, N).

test('they can be equal', set(N == [5])) :-
    larger(5, 5, N).

test('it accepts the larger', nondet) :-
    larger(7, 3, 7).

test('it refuses the smaller, when that is the second', fail) :-
    larger(7, 3, 3).

test('it refuses the smaller, when that is the first', fail) :-
    larger(3, 7, 3).

:- end_tests(larger).

valid_query(larger(_, _, _)).
