% The tests use these values. Leave them as they are.
worth(pawn, 1).
worth(knight, 3).
worth(bishop, 3).
worth(rook, 5).
worth(queen, 9).
worth(king, 0).

%!  material(+Pieces, -Balance) is det.
%
%   Balance is the worth of the white pieces less that of the black ones.
material(Pieces, Balance) :-
    material(Pieces, 0, Balance).

material([], Balance, Balance).
material([[Id, _, _]|Pieces], SoFar, Balance) :-
    value(Id, Value),
    Next is SoFar + Value,
    material(Pieces, Next, Balance).

value(Id, Value) :-
    piece(Id, white, Kind),
    worth(Kind, Value).
value(Id, Value) :-
    piece(Id, black, Kind),
    worth(Kind, Pawns),
    Value is -Pawns.
