%!  blocker(+Pieces, +From, +To, -Piece) is semidet.
%
%   Piece is the nearest to From of the Pieces between From and To.
% Write your clauses here.
