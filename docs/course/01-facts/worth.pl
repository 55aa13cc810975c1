%!  worth(?Kind, ?Pawns) is nondet.
%
%   A piece of that kind is worth so many pawns.
worth(pawn, 1).
% Write the other facts here.
