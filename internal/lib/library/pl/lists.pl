% Lists

%!  append(+Lists, ?Whole) is nondet.
%
%   Whole is all the Lists, one after another.
%
%   ?- append([[a],[],[b,c]], L).
%   L = [a,b,c]
append(Lists, Whole) :-
    '$must_be_list'(Lists),
    append_all(Lists, Whole).

append_all([], []).
append_all([List|Lists], Whole) :-
    append(List, Rest, Whole),
    append_all(Lists, Rest).

%!  prefix(?Front, ?Whole) is nondet.
%
%   Whole starts with Front.
%
%   ?- prefix([e4,X], [e4,e5,f4]).
%   X = e5
prefix(Front, Whole) :-
    append(Front, _, Whole).

%!  select(?Item, ?List, ?Rest) is nondet.
%
%   Rest is List less one occurrence of Item. Backwards, it inserts
%   Item at each place of Rest.
%
%   ?- select(b, [a,b,c], L).
%   L = [a,c]
select(Item, [X|Xs], Rest) :-
    select_from(Xs, X, Item, Rest).

% The tail comes first, so that the last item leaves no choice point.
select_from(Xs, Item, Item, Xs).
select_from([Next|Xs], X, Item, [X|Rest]) :-
    select_from(Xs, Next, Item, Rest).

%!  selectchk(?Item, ?List, ?Rest) is semidet.
%
%   The first answer of select/3.
%
%   ?- selectchk(a, [b,a,c,a], L).
%   L = [b,c,a]
selectchk(Item, List, Rest) :-
    select(Item, List, Others),
    !,
    Rest = Others.

%!  select(?Old, ?OldList, ?New, ?NewList) is nondet.
%
%   NewList is OldList with New in place of one occurrence of Old.
%
%   ?- select(pawn, [king,pawn], queen, L).
%   L = [king,queen]
select(Old, OldList, New, NewList) :-
    replace_one(OldList, Old, New, NewList).

replace_one([Old|Xs], Old, New, [New|Xs]).
replace_one([X|Xs], Old, New, [X|Ys]) :-
    replace_one(Xs, Old, New, Ys).

%!  selectchk(?Old, ?OldList, ?New, ?NewList) is semidet.
%
%   The first answer of select/4.
%
%   ?- selectchk(a, [a,b,a], z, L).
%   L = [z,b,a]
selectchk(Old, OldList, New, NewList) :-
    replace_one(OldList, Old, New, NewList),
    !.

%!  nextto(?X, ?Y, ?List) is nondet.
%
%   Y comes straight after X in List.
%
%   ?- nextto(b, Y, [a,b,c]).
%   Y = c
nextto(X, Y, [X,Y|_]).
nextto(X, Y, [_|Xs]) :-
    nextto(X, Y, Xs).

%!  delete(+List, @Pattern, -Rest) is det.
%
%   Rest is List without the items that unify with Pattern. It binds
%   nothing in either.
%
%   ?- delete([a,b,a,c], a, L).
%   L = [b,c]
delete([], _, []).
delete([X|Xs], Pattern, Rest) :-
    (   X \= Pattern
    ->  Rest = [X|Others]
    ;   Rest = Others
    ),
    delete(Xs, Pattern, Others).

%!  nth0(?Index, ?List, ?Item, ?Rest) is nondet.
%!  nth1(?Index, ?List, ?Item, ?Rest) is nondet.
%
%   Item is at Index in List, counted from 0 or from 1, and Rest holds
%   the other items. Backwards, it inserts Item into Rest.
%
%   ?- nth1(2, L, x, [a,b]).
%   L = [a,x,b]
nth0(Index, List, Item, Rest) :-
    (   var(Index)
    ->  take_any(List, Item, Rest, 0, Index)
    ;   integer(Index),
        Index >= 0
    ->  take_at(Index, List, Item, Rest)
    ;   type_error(nonneg, Index)
    ).

nth1(Index, List, Item, Rest) :-
    (   var(Index)
    ->  take_any(List, Item, Rest, 1, Index)
    ;   integer(Index),
        Index >= 1
    ->  Skip is Index - 1,
        take_at(Skip, List, Item, Rest)
    ;   type_error(positive_integer, Index)
    ).

take_any([Item|Rest], Item, Rest, Index, Index).
take_any([X|Xs], Item, [X|Rest], Here, Index) :-
    Next is Here + 1,
    take_any(Xs, Item, Rest, Next, Index).

take_at(0, List, Item, Rest) :-
    !,
    List = [Item|Rest].
take_at(Skip, [X|Xs], Item, [X|Rest]) :-
    Fewer is Skip - 1,
    take_at(Fewer, Xs, Item, Rest).

%!  last(?List, ?Last) is nondet.
%
%   Last is the final item of List.
%
%   ?- last([a,b,c], X).
%   X = c
last([X|Xs], Last) :-
    last_after(Xs, X, Last).

last_after([], Last, Last).
last_after([X|Xs], _, Last) :-
    last_after(Xs, X, Last).

%!  same_length(?List1, ?List2) is nondet.
%
%   The lists have equally many items.
%
%   ?- same_length([a,b], [1,2|T]).
%   T = []
same_length([], []).
same_length([_|Xs], [_|Ys]) :-
    same_length(Xs, Ys).

%!  proper_length(@List, -Length) is semidet.
%
%   As length/2, but fails unless List is a complete list.
%
%   ?- proper_length([a,b], N).
%   N = 2
proper_length(List, Length) :-
    is_list(List),
    length(List, Count),
    Length = Count.

%!  reverse(?List, ?Reversed) is nondet.
%
%   Reversed has the items of List from last to first.
%
%   ?- reverse([a,b,c], L).
%   L = [c,b,a]
reverse(List, Reversed) :-
    (   var(Reversed)
    ->  true
    ;   same_length(List, Reversed)     % ends the search when only Reversed is known
    ),
    reverse_onto(List, [], Reversed).

reverse_onto([], Reversed, Reversed).
reverse_onto([X|Xs], Seen, Reversed) :-
    reverse_onto(Xs, [X|Seen], Reversed).

%!  permutation(?List, ?Arranged) is nondet.
%
%   Arranged has the items of List in some order.
%
%   ?- findall(_P, permutation([1,2], _P), L).
%   L = [[1,2],[2,1]]
permutation(List, Arranged) :-
    '$must_be_open_list'(List),
    '$must_be_open_list'(Arranged),
    same_length(List, Arranged),
    arrange(List, Arranged).

arrange([], []).
arrange(List, [First|Arranged]) :-
    select(First, List, Rest),
    arrange(Rest, Arranged).

%!  flatten(+Nested, -Flat) is det.
%
%   Flat holds the items of Nested and of all the lists inside it.
%
%   ?- flatten([a,[b,[],[c]]], L).
%   L = [a,b,c]
flatten(Nested, Flat) :-
    leaves(Nested, Leaves, []),
    Flat = Leaves.

leaves(Nested, Leaves, Tail) :-
    (   var(Nested)
    ->  Leaves = [Nested|Tail]
    ;   Nested == []
    ->  Leaves = Tail
    ;   Nested = [X|Xs]
    ->  leaves(X, Leaves, Middle),
        leaves(Xs, Middle, Tail)
    ;   Leaves = [Nested|Tail]
    ).

%!  clumped(+Items, -Counts) is det.
%
%   Counts has a pair Item-Count for each run of identical Items.
%
%   ?- clumped([a,a,b,a], L).
%   L = [a-2,b-1,a-1]
clumped([], []).
clumped([X|Xs], [X-Count|Counts]) :-
    run_length(Xs, X, 1, Count, Rest),
    clumped(Rest, Counts).

run_length([Y|Ys], X, Seen, Count, Rest) :-
    Y == X,
    !,
    More is Seen + 1,
    run_length(Ys, X, More, Count, Rest).
run_length(Rest, _, Count, Count, Rest).

%!  max_member(-Max, +List) is semidet.
%!  min_member(-Min, +List) is semidet.
%
%   The last or the first item of List in the standard order of terms.
%
%   ?- max_member(X, [3-rook,9-queen,1-pawn]).
%   X = 9-queen
max_member(Max, List) :-
    max_member(@=<, Max, List).

min_member(Min, List) :-
    min_member(@=<, Min, List).

%!  max_member(:AtMost/2, -Max, +List) is semidet.
%!  min_member(:AtMost/2, -Min, +List) is semidet.
%
%   The greatest or the least item of List, where call(AtMost, X, Y)
%   says that X is no greater than Y.
%
%   ?- min_member(=<, X, [2+2,1+2]).
%   X = 1+2
max_member(AtMost, Max, List) :-
    '$must_be_list'(List),
    List = [X|Xs],
    greatest(Xs, AtMost, X, Max).

min_member(AtMost, Min, List) :-
    '$must_be_list'(List),
    List = [X|Xs],
    least(Xs, AtMost, X, Min).

greatest([], _, Max, Max).
greatest([X|Xs], AtMost, Best, Max) :-
    (   call(AtMost, X, Best)
    ->  greatest(Xs, AtMost, Best, Max)
    ;   greatest(Xs, AtMost, X, Max)
    ).

least([], _, Min, Min).
least([X|Xs], AtMost, Best, Min) :-
    (   call(AtMost, Best, X)
    ->  least(Xs, AtMost, Best, Min)
    ;   least(Xs, AtMost, X, Min)
    ).
