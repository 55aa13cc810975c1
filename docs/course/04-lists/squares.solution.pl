%!  squares(+Pieces, -Squares) is det.
%
%   Squares has the [Row, Column] of each piece, in the same order.
squares([], []).
squares([[_, Row, Column]|Pieces], [[Row, Column]|Squares]) :-
    squares(Pieces, Squares).
