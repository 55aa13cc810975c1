%!  firsts(+List, -Firsts) is det.
%
%   Firsts has each item of List once, where it first appears.
firsts(List, Firsts) :-
    firsts(List, [], Firsts).

firsts([], _, []).
firsts([Item|Items], Seen, Firsts) :-
    (   member(Item, Seen)
    ->  Firsts = Rest
    ;   Firsts = [Item|Rest]
    ),
    firsts(Items, [Item|Seen], Rest).
