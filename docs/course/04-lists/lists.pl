has(Item, [Item|_]).
has(Item, [_|Items]) :-
    has(Item, Items).

ids([], []).
ids([[Id, _, _]|Pieces], [Id|Ids]) :-
    ids(Pieces, Ids).

without(_, [], []).
without(Item, [Item|Items], Kept) :-
    without(Item, Items, Kept).
without(Item, [Other|Items], [Other|Kept]) :-
    Other \== Item,
    without(Item, Items, Kept).

joined([], Back, Back).
joined([Item|Front], Back, [Item|Whole]) :-
    joined(Front, Back, Whole).
