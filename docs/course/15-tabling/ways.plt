:- begin_tests(ways).

test('there is one way along a row', set(Ways == [1])) :-
    ways(0, 5, Ways).

test('there is one way down a column', set(Ways == [1])) :-
    ways(5, 0, Ways).

test('there are three ways to the next square on the diagonal', set(Ways == [3])) :-
    ways(1, 1, Ways).

test('the two distances may differ', set(Ways == [25])) :-
    ways(2, 3, Ways).

test('it is quick on a large board', set(Ways == [260543813797441])) :-
    ways(20, 20, Ways).

:- end_tests(ways).
