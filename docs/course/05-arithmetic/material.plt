:- begin_tests(material).

test('an empty board is level', set(Balance == [0])) :-
    material([], Balance).

test('a white piece counts for White', set(Balance == [5])) :-
    material([[wr,8,1]], Balance).

test('a black piece counts against', set(Balance == [-9])) :-
    material([[bq,1,4]], Balance).

test('it adds up a whole position', set(Balance == [-2])) :-
    material([[wk,8,5], [bn,3,3], [wp,7,1], [wp,7,2], [bk,1,5], [wb,5,3], [bb,1,3], [bp,2,8]], Balance).

:- end_tests(material).

valid_query(material(Pieces, _)) :-
    findall([R, C], member([_, R, C], Pieces), Squares),
    is_set(Squares),
    maplist(maplist(between(1, 8)), Squares).
