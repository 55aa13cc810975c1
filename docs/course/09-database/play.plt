:- begin_tests(play).

test('a piece moves to an empty square, and leaves its own', set(Position == [[a4-wr, a8-br, e1-wk]])) :-
    new_game, play(a1, a4),
    findall(Square-Id, at(Square, Id), Facts), msort(Facts, Position).

test('a piece that is taken leaves the board', set(Position == [[a1-br, e1-wk]])) :-
    new_game, play(a8, a1),
    findall(Square-Id, at(Square, Id), Facts), msort(Facts, Position).

test('there is no move from an empty square', fail) :-
    new_game, play(d4, a8).

test('a piece cannot take its own side', fail) :-
    new_game, play(a1, e1).

test('a move that is refused changes nothing', set(Position == [[a1-wr, a8-br, e1-wk]])) :-
    new_game, \+ play(a1, e1), \+ play(d4, a8),
    findall(Square-Id, at(Square, Id), Facts), msort(Facts, Position).

:- end_tests(play).
