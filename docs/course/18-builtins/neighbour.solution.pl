%!  neighbour(+Row, +Column, ?Square) is nondet.
%
%   Square touches the square in that row and column, on a board of size 8.
neighbour(Row, Column, [R, C]) :-
    must_be(integer, Row),
    must_be(integer, Column),
    between(1, 8, R),
    between(1, 8, C),
    max(abs(R - Row), abs(C - Column)) =:= 1.
