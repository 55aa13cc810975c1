% Key-Value pairs

%!  pairs_keys_values(?Pairs, ?Keys, ?Values) is nondet.
%
%   Pairs has Key-Value for each key and the value in the same place.
%
%   ?- pairs_keys_values(L, [rook,pawn], [5,1]).
%   L = [rook-5,pawn-1]
pairs_keys_values([], [], []).
pairs_keys_values([Key-Value|Pairs], [Key|Keys], [Value|Values]) :-
    pairs_keys_values(Pairs, Keys, Values).

%!  pairs_keys(?Pairs, ?Keys) is nondet.
%
%   Keys holds the left side of each pair.
%
%   ?- pairs_keys([rook-5,pawn-1], L).
%   L = [rook,pawn]
pairs_keys([], []).
pairs_keys([Key-_|Pairs], [Key|Keys]) :-
    pairs_keys(Pairs, Keys).

%!  pairs_values(?Pairs, ?Values) is nondet.
%
%   Values holds the right side of each pair.
%
%   ?- pairs_values([rook-5,pawn-1], L).
%   L = [5,1]
pairs_values([], []).
pairs_values([_-Value|Pairs], [Value|Values]) :-
    pairs_values(Pairs, Values).

%!  group_pairs_by_key(+Pairs, -Groups) is det.
%
%   Groups has Key-Values for each run of pairs with the same key.
%   Use keysort/2 first to get one group for each key.
%
%   ?- group_pairs_by_key([a-1,a-2,b-3], L).
%   L = [a-[1,2],b-[3]]
group_pairs_by_key([], []).
group_pairs_by_key([Key-Value|Pairs], [Key-[Value|Values]|Groups]) :-
    run_of(Pairs, Key, Values, Rest),
    group_pairs_by_key(Rest, Groups).

run_of([Next-Value|Pairs], Key, Values, Rest) :-
    Next == Key,
    !,
    Values = [Value|More],
    run_of(Pairs, Key, More, Rest).
run_of(Rest, _, [], Rest).

%!  transpose_pairs(+Pairs, -Transposed) is det.
%
%   Transposed has each pair turned round, sorted by the new keys.
%
%   ?- transpose_pairs([rook-5,pawn-1], L).
%   L = [1-pawn,5-rook]
transpose_pairs(Pairs, Transposed) :-
    pairs_keys_values(Pairs, Keys, Values),
    pairs_keys_values(Turned, Values, Keys),
    keysort(Turned, Transposed).

%!  map_list_to_pairs(:KeyOf/2, +List, -Pairs) is nondet.
%
%   Pairs has Key-Item for each item, where call(KeyOf, Item, Key).
%
%   ?- map_list_to_pairs(atom_length, [queen,rook], L).
%   L = [5-queen,4-rook]
map_list_to_pairs(KeyOf, List, Pairs) :-
    with_keys(List, KeyOf, Pairs).

with_keys([], _, []).
with_keys([X|Xs], KeyOf, [Key-X|Pairs]) :-
    call(KeyOf, X, Key),
    with_keys(Xs, KeyOf, Pairs).
