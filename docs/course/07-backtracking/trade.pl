% The tests use these values. Leave them as they are.
worth(pawn, 1).
worth(knight, 3).
worth(bishop, 3).
worth(rook, 5).
worth(queen, 9).

%!  trade(+Kinds, +Pawns, -Chosen) is nondet.
%
%   Chosen has some of the Kinds, in the same order, and their worth adds up to Pawns.
% Write your clauses here.
