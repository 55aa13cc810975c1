:- begin_tests(doubled).

test('two pawns in a column give that column, once', set(Columns == [[3]])) :-
    doubled(wp, [[wp,7,3], [wp,6,3]], Columns).

test('with no doubled pawns, the list is empty', set(Columns == [[]])) :-
    doubled(wp, [[wp,7,3], [wp,7,4]], Columns).

test('other pieces in the column do not count', set(Columns == [[]])) :-
    doubled(wp, [[wp,7,3], [bp,2,3], [bp,3,3], [wr,8,3]], Columns).

test('the columns are sorted, and three pawns count once', set(Columns == [[2, 6]])) :-
    doubled(bp, [[bp,2,6], [bp,2,2], [bp,3,6], [bp,2,8], [bp,4,6], [bp,5,2]], Columns).

:- end_tests(doubled).

valid_query(doubled(_, Pieces, _)) :-
    findall([R, C], member([_, R, C], Pieces), Squares),
    is_set(Squares),
    maplist(maplist(between(1, 8)), Squares).
