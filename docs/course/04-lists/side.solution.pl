%!  side(+Colour, +Pieces, -Own) is det.
%
%   Own has the Pieces of that colour, in the same order.
side(_, [], []).
side(Colour, [[Id, Row, Column]|Pieces], [[Id, Row, Column]|Own]) :-
    piece(Id, Colour, _),
    side(Colour, Pieces, Own).
side(Colour, [[Id, _, _]|Pieces], Own) :-
    piece(Id, Other, _),
    Other \== Colour,
    side(Colour, Pieces, Own).
