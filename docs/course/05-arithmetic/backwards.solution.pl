%!  backwards(+List, -Reversed) is det.
%
%   Reversed has the items of List, last first.
backwards(List, Reversed) :-
    backwards(List, [], Reversed).

backwards([], Reversed, Reversed).
backwards([Item|Items], SoFar, Reversed) :-
    backwards(Items, [Item|SoFar], Reversed).
