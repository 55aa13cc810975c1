%!  vacant(+Size, +Pieces, ?Square) is nondet.
%
%   Square is on the board, and none of the Pieces is on it.
% Write your clauses here.
