%!  army(+Colour, +Pieces, -Kinds) is det.
%
%   Kinds has the kind of each piece of that colour, in any order.
army(Colour, Pieces, Kinds) :-
    findall(Kind, (member([Id, _, _], Pieces), piece(Id, Colour, Kind)), Kinds).
