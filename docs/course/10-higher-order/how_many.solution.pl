% Two goals for the tests to pass in. Leave them as they are.
white(Id) :- piece(Id, white, _).
has_pieces(Colour) :- piece(_, Colour, _).

%!  how_many(:Goal, +List, -Count) is det.
%
%   Goal succeeds for Count of the items of List.
how_many(Goal, List, Count) :-
    include(Goal, List, Kept),
    length(Kept, Count).
