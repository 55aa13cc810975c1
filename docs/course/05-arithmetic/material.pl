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
% Write your clauses here.
