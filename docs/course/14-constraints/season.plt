:- begin_tests(season).

test('full points are all wins', set(Record == [[2, 0, 0]])) :-
    season(2, 6, Record).

test('it gives every record, in plain numbers', set(Record == [[1, 4, 0], [2, 1, 2]])) :-
    season(5, 7, Record).

test('some scores cannot be had', fail) :-
    season(3, 8, _).

test('it finds the points too', set(Points-Record == [0-[0, 0, 1], 1-[0, 1, 0], 3-[1, 0, 0]])) :-
    season(1, Points, Record).

:- end_tests(season).

valid_query(season(Games, _, _)) :-
    between(0, 10, Games).
