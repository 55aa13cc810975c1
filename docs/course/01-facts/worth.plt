:- begin_tests(worth).

test('a rook is worth 5 pawns, and nothing else', set(Pawns == [5])) :-
    worth(rook, Pawns).

test('the knight and the bishop are worth 3', set(Kind == [bishop, knight])) :-
    worth(Kind, 3).

test('the king has no price', fail) :-
    worth(king, _).

test('the table has five rows', set(Kind-Pawns == [bishop-3, knight-3, pawn-1, queen-9, rook-5])) :-
    worth(Kind, Pawns).

:- end_tests(worth).

valid_query(worth(_, _)).
