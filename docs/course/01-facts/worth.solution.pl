%!  worth(?Kind, ?Pawns) is nondet.
%
%   A piece of that kind is worth so many pawns.
worth(pawn, 1).
worth(knight, 3).
worth(bishop, 3).
worth(rook, 5).
worth(queen, 9).
