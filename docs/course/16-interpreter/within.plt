:- begin_tests(within).

test('a fact is within a depth of 1', set(Front == [c3])) :-
    within(1, protects(b2, Front)).

test('a fact is not within a depth of 0', fail) :-
    within(0, protects(b2, c3)).

test('each goal of a pair gets the whole depth', nondet) :-
    within(1, (protects(b2, c3), protects(c3, d4))).

test('each level of depth reaches one pawn more', set(Depth-Front == [2-c3, 3-c3, 3-d4])) :-
    between(1, 3, Depth),
    within(Depth, supports(b2, Front)).

test('depth to spare does no harm', set(Front == [c3, d4, e5])) :-
    within(10, supports(b2, Front)).

test('it ends when there is no proof', fail) :-
    within(10, supports(e5, b2)).

:- end_tests(within).
