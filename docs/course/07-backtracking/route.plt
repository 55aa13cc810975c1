:- begin_tests(route).

test('with no jumps, the path is one square', set(Path == [[[1,1]]])) :-
    route(8, 0, [1,1], [1,1], Path).

test('a path has both ends, the start first', set(Path == [[[1,1], [2,3]]])) :-
    route(8, 1, [1,1], [2,3], Path).

test('it finds every route', set(Path == [[[1,1], [2,3], [4,4]], [[1,1], [3,2], [4,4]]])) :-
    route(8, 2, [1,1], [4,4], Path).

test('a route with fewer jumps does not count', fail) :-
    route(8, 2, [1,1], [2,3], _).

test('it lists where two jumps can end, the start among them', set(To == [[1,1], [1,3], [3,1]])) :-
    route(3, 2, [1,1], To, _).

test('it goes any number of jumps', set(To == [[1,2], [2,1], [2,3], [3,2]])) :-
    route(3, 3, [1,1], To, _).

:- end_tests(route).

valid_query(route(Size, Jumps, From, _, _)) :-
    between(1, 8, Size),
    between(0, 3, Jumps),
    maplist(between(1, Size), From).
