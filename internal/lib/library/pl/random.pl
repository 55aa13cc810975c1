% Random choices

%!  random(-Float) is det.
%
%   Float lies between 0 and 1, and is neither.
%
%   ?- random(_F), X is floor(_F).
%   X = 0
random(Float) :-
    Float is random_float.

%!  random_between(+Low, +High, -N) is semidet.
%
%   N is an integer from Low to High, both included.
%
%   ?- random_between(8, 8, N).
%   N = 8
random_between(Low, High, N) :-
    (   integer(Low),
        integer(High)
    ->  Low =< High,
        N is Low + random(High - Low + 1)
    ;   maplist(must_be(integer), [Low,High])
    ).

%!  random(+Low, +High, -N) is det.
%
%   N is at least Low and less than High. It is an integer if both are.
%
%   ?- random(1, 2, N).
%   N = 1
random(Low, High, N) :-
    (   integer(Low),
        integer(High)
    ->  N is Low + random(High - Low)
    ;   must_be(number, Low),
        must_be(number, High),
        N is Low + (High - Low) * random_float
    ).

%!  random_member(-Item, +List) is semidet.
%
%   Item is one of the items of List.
%
%   ?- random_member(X, [e4,e4]).
%   X = e4
random_member(Item, List) :-
    random_index(List, Index),
    nth0(Index, List, Item).

random_index(List, Index) :-
    '$must_be_list'(List),
    length(List, Count),
    Count > 0,
    Index is random(Count).

%!  random_select(?Item, ?List, ?Rest) is semidet.
%
%   Takes Item from some place of List, or puts it at some place of Rest.
%
%   ?- random_select(X, [a,a], L).
%   X = a, L = [a]
random_select(Item, List, Rest) :-
    (   \+ is_list(List),
        is_list(Rest)
    ->  random_index([Item|Rest], Index)
    ;   random_index(List, Index)
    ),
    nth0(Index, List, Item, Rest).

%!  random_permutation(?List, ?Shuffled) is det.
%
%   Shuffled has the items of List in a random order.
%
%   ?- random_permutation([b,c,a], _S), msort(_S, L).
%   L = [a,b,c]
random_permutation(List, Shuffled) :-
    (   \+ is_list(List),
        is_list(Shuffled)
    ->  shuffle(Shuffled, List)
    ;   '$must_be_list'(List),
        shuffle(List, Shuffled)
    ).

shuffle(List, Shuffled) :-
    map_list_to_pairs(lot, List, Pairs),
    keysort(Pairs, Sorted),
    pairs_values(Sorted, Shuffled).

lot(_, Lot) :-
    Lot is random(1 << 62).

%!  randset(+Count, +Max, -Set) is semidet.
%!  randseq(+Count, +Max, -List) is semidet.
%
%   Count different integers from 1 to Max, sorted or in a random order.
%
%   ?- randset(3, 3, L).
%   L = [1,2,3]
randset(Count, Max, Set) :-
    must_be(nonneg, Count),
    must_be(integer, Max),
    Count =< Max,
    First is Max - Count + 1,
    findall(Top, between(First, Max, Top), Tops),
    empty_assoc(None),
    foldl(draw, Tops, None, Drawn),
    assoc_to_keys(Drawn, Set).

randseq(Count, Max, List) :-
    randset(Count, Max, Set),
    shuffle(Set, List).

% Floyd's sampling: a number drawn twice gives way to Top, which is new.
draw(Top, Drawn0, Drawn) :-
    N is 1 + random(Top),
    (   get_assoc(N, Drawn0, _)
    ->  put_assoc(Top, Drawn0, drawn, Drawn)
    ;   put_assoc(N, Drawn0, drawn, Drawn)
    ).

%!  random_numlist(+Chance, +Low, +High, -List) is det.
%
%   List holds each integer from Low to High with that Chance.
%
%   ?- random_numlist(1.0, 1, 3, L).
%   L = [1,2,3]
random_numlist(Chance, Low, High, List) :-
    findall(N, (between(Low, High, N), maybe(Chance)), List).

%!  random_subseq(+List, -Taken, -Left) is det.
%
%   Each item of List goes to Taken or to Left, at the toss of a coin.
%
%   ?- random_subseq([a,a], _T, _L), append(_T, _L, All).
%   All = [a,a]
random_subseq(List, Taken, Left) :-
    '$must_be_list'(List),
    partition(toss, List, Taken, Left).

toss(_) :-
    maybe.

%!  maybe is semidet.
%!  maybe(+Chance) is semidet.
%!  maybe(+Times, +OutOf) is semidet.
%
%   Succeeds half of the time, or with that chance.
%
%   ?- ( maybe(1.0) -> X = always ; X = never ).
%   X = always
maybe :-
    random(2) =:= 0.

maybe(Chance) :-
    must_be(between(0.0, 1.0), Chance),
    random_float < Chance.

maybe(Times, OutOf) :-
    must_be(nonneg, Times),
    must_be(nonneg, OutOf),
    (   Times =< OutOf
    ->  random(OutOf) < Times
    ;   domain_error(not_less_than_zero, OutOf-Times)
    ).
