%!  squares(+Pieces, -Squares) is det.
%
%   Squares has the [Row, Column] of each piece, in the same order.
% Write your clauses here.
