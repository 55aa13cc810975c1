id([Id, _, _], Id).

has_colour(Colour, [Id, _, _]) :-
    piece(Id, Colour, _).

farthest([_, Row, _], SoFar, Farthest) :-
    Farthest is min(Row, SoFar).

each(_, [], []).
each(Goal, [Item|Items], [Result|Results]) :-
    call(Goal, Item, Result),
    each(Goal, Items, Results).

pieces([[wk,8,5], [bk,1,5], [wp,4,2]]).
