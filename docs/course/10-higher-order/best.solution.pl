%!  best(:Score, +List, -Best) is semidet.
%
%   Best is the first item of List with the highest score.
best(Score, [First|Items], Best) :-
    foldl(better(Score), Items, First, Best).

better(Score, Item, SoFar, Next) :-
    call(Score, Item, New),
    call(Score, SoFar, Old),
    (   New > Old
    ->  Next = Item
    ;   Next = SoFar
    ).
