%!  flip(+Size, +Pieces, -Flipped) is det.
%
%   Flipped has the Pieces, in the same order, as the opponent sees them.
% Write your clauses here.
