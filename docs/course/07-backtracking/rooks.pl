%!  rooks(+Size, -Pieces) is nondet.
%
%   Pieces has Size white rooks, and no two share a row or a column.
% Write your clauses here.
