:- begin_tests(squares).

test('no pieces stand on no squares', set(Squares == [[]])) :-
    squares([], Squares).

test('one piece stands on one square', set(Squares == [[[2,3]]])) :-
    squares([[wk,2,3]], Squares).

test('the squares are in the order of the pieces', set(Squares == [[[8,5], [1,4], [7,2]]])) :-
    squares([[wk,8,5], [bq,1,4], [wp,7,2]], Squares).

:- end_tests(squares).

valid_query(squares(Pieces, _)) :-
    findall([R, C], member([_, R, C], Pieces), Squares),
    is_set(Squares),
    maplist(maplist(between(1, 8)), Squares).
