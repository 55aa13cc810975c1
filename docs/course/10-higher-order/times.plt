:- begin_tests(times).

test('no steps lead to the start', set(End == [5])) :-
    times(0, succ, 5, End).

test('each step goes on from the last', set(End == [31])) :-
    times(3, plus(10), 1, End).

test('it gives every end, when a step has several answers', set(End == [[a], [b], [c]])) :-
    times(2, [From, To]>>select(_, From, To), [a, b, c], End).

test('it fails if a step does', fail) :-
    times(2, [From, To]>>select(_, From, To), [a], _).

:- end_tests(times).

valid_query(times(N, plus(_), Start, _)) :-
    N >= 0,
    integer(Start).
