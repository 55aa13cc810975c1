%!  neighbour(+Row, +Column, ?Square) is nondet.
%
%   Square touches the square in that row and column, on a board of size 8.
% Write your clauses here.
