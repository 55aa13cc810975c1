% Sorting by your own order

%!  predsort(:Compare/3, +List, -Sorted) is semidet.
%
%   Sorts List with call(Compare, Order, X, Y), which gives Order as
%   compare/3 does. Of items that compare as =, only one is kept.
%
%   ?- predsort([_O,_X,_Y]>>compare(_O, _Y, _X), [1,3,2,3], L).
%   L = [3,2,1]
predsort(Compare, List, Sorted) :-
    '$must_be_list'(List),
    length(List, Count),
    sort_front(Count, Compare, List, _, Result),
    Sorted = Result.

% sort_front(+Count, :Compare, +List, -Rest, -Sorted) sorts the first Count items.
sort_front(0, _, List, List, []) :-
    !.
sort_front(1, _, [X|Rest], Rest, [X]) :-
    !.
sort_front(2, Compare, [X,Y|Rest], Rest, Sorted) :-
    !,
    call(Compare, Order, X, Y),
    in_order(Order, X, Y, Sorted).
sort_front(Count, Compare, List, Rest, Sorted) :-
    Half is Count // 2,
    OtherHalf is Count - Half,
    sort_front(Half, Compare, List, Middle, Left),
    sort_front(OtherHalf, Compare, Middle, Rest, Right),
    merge_by(Left, Right, Compare, Sorted).

in_order(<, X, Y, [X,Y]).
in_order(=, X, _, [X]).
in_order(>, X, Y, [Y,X]).

merge_by([], Ys, _, Ys) :-
    !.
merge_by(Xs, [], _, Xs) :-
    !.
merge_by([X|Xs], [Y|Ys], Compare, Merged) :-
    call(Compare, Order, X, Y),
    !,
    merge_heads(Order, X, Xs, Y, Ys, Compare, Merged).

merge_heads(<, X, Xs, Y, Ys, Compare, [X|Merged]) :-
    merge_by(Xs, [Y|Ys], Compare, Merged).
merge_heads(=, X, Xs, _, Ys, Compare, [X|Merged]) :-
    merge_by(Xs, Ys, Compare, Merged).
merge_heads(>, X, Xs, Y, Ys, Compare, [Y|Merged]) :-
    merge_by([X|Xs], Ys, Compare, Merged).
