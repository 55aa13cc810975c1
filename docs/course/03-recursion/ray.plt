:- begin_tests(ray).

test('one diagonal step is on the ray', nondet) :-
    ray(square(b, 1), square(c, 2)).

test('the file and the rank go up together', fail) :-
    ray(square(a, 1), square(c, 2)).

test('it lists the long diagonal, without its first square', set(To == [square(b, 2), square(c, 3), square(d, 4)])) :-
    ray(square(a, 1), To).

test('it stops at the edge', set(To == [square(b, 4)])) :-
    ray(square(a, 3), To).

test('it lists where a ray can start', set(From == [square(b, 1), square(c, 2)])) :-
    ray(From, square(d, 3)).

:- end_tests(ray).

valid_query(ray(From, To)) :-
    forall((member(square(_, Rank), [From, To]), nonvar(Rank)), between(1, 4, Rank)).
