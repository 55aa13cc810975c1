%!  occupant(+Pieces, +Row, +Column, -Id) is det.
%
%   Id is the piece on that square, or '--' if it is empty.
occupant([], _, _, '--').
occupant([[Id, Row, Column]|_], Row, Column, Id).
occupant([[_, R, C]|Pieces], Row, Column, Id) :-
    [R, C] \== [Row, Column],
    occupant(Pieces, Row, Column, Id).
