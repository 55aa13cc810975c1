%!  vacant(+Size, +Pieces, ?Square) is nondet.
%
%   Square is on the board, and none of the Pieces is on it.
vacant(Size, Pieces, [Row, Column]) :-
    between(1, Size, Row),
    between(1, Size, Column),
    \+ member([_, Row, Column], Pieces).
