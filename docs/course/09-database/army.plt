:- begin_tests(army).

test('it gives the kind of a piece of that colour', set(Kinds == [[queen]])) :-
    army(black, [[wk,8,5], [bq,1,4]], Kinds).

test('a side with no pieces has an empty army', set(Kinds == [[]])) :-
    army(black, [[wk,8,5]], Kinds).

test('it has one kind for each piece, all in one list', set(Sorted == [[king, pawn, pawn, rook]])) :-
    army(white, [[wp,7,1], [wr,8,1], [bk,1,5], [wk,8,5], [wp,7,2]], Kinds),
    msort(Kinds, Sorted).

:- end_tests(army).
