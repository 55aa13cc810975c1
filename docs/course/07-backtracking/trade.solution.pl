% The tests use these values. Leave them as they are.
worth(pawn, 1).
worth(knight, 3).
worth(bishop, 3).
worth(rook, 5).
worth(queen, 9).

%!  trade(+Kinds, +Pawns, -Chosen) is nondet.
%
%   Chosen has some of the Kinds, in the same order, and their worth adds up to Pawns.
trade([], 0, []).
trade([Kind|Kinds], Pawns, [Kind|Chosen]) :-
    worth(Kind, Worth),
    Worth =< Pawns,
    Left is Pawns - Worth,
    trade(Kinds, Left, Chosen).
trade([_|Kinds], Pawns, Chosen) :-
    trade(Kinds, Pawns, Chosen).
