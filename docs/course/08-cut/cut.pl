% Three ways to write "otherwise".

careless(Id, 9) :- piece(Id, _, queen).
careless(_, 1).

hasty(Id, 9) :- piece(Id, _, queen), !.
hasty(_, 1).

worth(Id, Pawns) :-
    (   piece(Id, _, queen)
    ->  Pawns = 9
    ;   Pawns = 1
    ).
