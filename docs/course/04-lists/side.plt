:- begin_tests(side).

test('an empty board has no white pieces', set(Own == [[]])) :-
    side(white, [], Own).

test('a piece of that colour is always kept', set(Own == [[[wk,8,5]]])) :-
    side(white, [[wk,8,5]], Own).

test('a piece of the other colour is dropped', set(Own == [[]])) :-
    side(white, [[bk,1,5]], Own).

test('it keeps the order, and works for black too', set(Own == [[[br,1,8], [bk,1,5]]])) :-
    side(black, [[wk,8,5], [br,1,8], [wp,7,1], [bk,1,5], [wq,8,4]], Own).

:- end_tests(side).

valid_query(side(_, Pieces, _)) :-
    findall([R, C], member([_, R, C], Pieces), Squares),
    is_set(Squares),
    maplist(maplist(between(1, 8)), Squares).
