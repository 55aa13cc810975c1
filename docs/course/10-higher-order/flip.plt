:- begin_tests(flip).

test('an empty board stays empty', set(Flipped == [[]])) :-
    flip(8, [], Flipped).

test('both the row and the column are turned', set(Flipped == [[[wk,1,4]]])) :-
    flip(8, [[wk,8,5]], Flipped).

test('it turns every piece, on a board of any size', set(Flipped == [[[bn,3,3], [wq,2,2], [wp,1,2]]])) :-
    flip(3, [[bn,1,1], [wq,2,2], [wp,3,2]], Flipped).

:- end_tests(flip).

valid_query(flip(Size, Pieces, _)) :-
    between(1, 8, Size),
    findall([R, C], member([_, R, C], Pieces), Squares),
    is_set(Squares),
    maplist(maplist(between(1, Size)), Squares).
