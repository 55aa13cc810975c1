%!  all_apart(+List) is semidet.
%
%   No two items of List are the same, now or later.
all_apart([]).
all_apart([Item|Items]) :-
    maplist(dif(Item), Items),
    all_apart(Items).
