%!  flip(+Size, +Pieces, -Flipped) is det.
%
%   Flipped has the Pieces, in the same order, as the opponent sees them.
flip(Size, Pieces, Flipped) :-
    maplist(flip_piece(Size), Pieces, Flipped).

flip_piece(Size, [Id, Row, Column], [Id, NewRow, NewColumn]) :-
    NewRow is Size + 1 - Row,
    NewColumn is Size + 1 - Column.
