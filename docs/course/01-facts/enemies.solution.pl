%!  enemies(?One, ?Other) is nondet.
%
%   One and Other are pieces of different colours.
enemies(One, Other) :-
    piece(One, Colour, _),
    piece(Other, OtherColour, _),
    Colour \== OtherColour.
