% Sets and tables that change in place

%!  empty_nb_set(?Set) is semidet.
%!  add_nb_set(+Item, +Set) is det.
%!  add_nb_set(+Item, +Set, ?New) is semidet.
%
%   A set that keeps copies of its items, even after backtracking. New says
%   whether Item was not yet there; if it is given as false, nothing is added.
%
%   ?- empty_nb_set(_S), (member(_X, [b,a,b]), add_nb_set(_X, _S), fail ; nb_set_to_list(_S, L)).
%   L = [a,b]
empty_nb_set(Set) :-
    (   var(Set)
    ->  empty_buckets(8, Buckets),
        Set = nb_set(Buckets, 0)
    ;   size_nb_set(Set, 0)
    ).

% The buckets are copied, so that they hold no binding for backtracking to undo.
empty_buckets(Count, Buckets) :-
    length(Lists, Count),
    maplist(=([]), Lists),
    Term =.. [buckets|Lists],
    duplicate_term(Term, Buckets).

add_nb_set(Item, Set) :-
    add_nb_set(Item, Set, _).

add_nb_set(Item, Set, New) :-
    Set = nb_set(Buckets, Size0),
    bucket(Item, Buckets, _, Items),
    (   member(Old, Items),
        Old =@= Item
    ->  New = false
    ;   New = true,
        store(Buckets, Item),
        Size is Size0 + 1,
        nb_setarg(2, Set, Size),
        make_room(Set)
    ).

bucket(Item, Buckets, Index, Items) :-
    variant_hash(Item, Hash),
    functor(Buckets, _, Count),
    Index is Hash mod Count + 1,
    arg(Index, Buckets, Items).

store(Buckets, Item) :-
    bucket(Item, Buckets, Index, Items),
    nb_setarg(Index, Buckets, [Item|Items]).

make_room(Set) :-
    Set = nb_set(Old, Size),
    functor(Old, _, Count),
    (   Size =< Count
    ->  true
    ;   Larger is 4 * Count,
        empty_buckets(Larger, Empty),
        nb_setarg(1, Set, Empty),
        arg(1, Set, Buckets),
        forall(stored(Old, Item), store(Buckets, Item))
    ).

stored(Buckets, Item) :-
    arg(_, Buckets, Items),
    member(Item, Items).

%!  size_nb_set(+Set, -Count) is det.
%!  nb_set_to_list(+Set, -Items) is det.
%!  gen_nb_set(+Set, ?Item) is nondet.
%
%   Counts the items of Set, or gives them in order.
%
%   ?- empty_nb_set(_S), add_nb_set(e4, _S), size_nb_set(_S, N).
%   N = 1
size_nb_set(nb_set(_, Size), Size).

nb_set_to_list(nb_set(Buckets, _), Items) :-
    findall(Item, stored(Buckets, Item), Unsorted),
    sort(Unsorted, Items).

gen_nb_set(Set, Item) :-
    nb_set_to_list(Set, Items),
    member(Item, Items).

%!  ht_is_hashtable(@Term) is semidet.
%!  ht_size(+Table, -Count) is det.
%
%   Term is a table that ht_new/1 has made, and Table has Count keys.
%
%   ?- ht_new(_T), ht_is_hashtable(_T), ht_put(_T, rook, 5), ht_size(_T, N).
%   N = 1
ht_is_hashtable(Term) :-
    nonvar(Term),
    Term = ht(_, _, _).

ht_size(ht(Size, _, _), Size).

%!  ht_put(+Table, +Key, ?Value, ?Default, -Old) is det.
%!  ht_put_new(+Table, +Key, ?Value) is semidet.
%!  ht_update(+Table, +Key, ?Old, ?Value) is semidet.
%
%   As ht_put/3. Old is the value that Key had, or else Default. Key must
%   be new for ht_put_new/3, and not new for ht_update/4.
%
%   ?- ht_new(_T), ht_put_new(_T, rook, 4), ht_update(_T, rook, Old, 5).
%   Old = 4
ht_put(Table, Key, Value, Default, Old) :-
    (   ht_get(Table, Key, Found)
    ->  Old = Found
    ;   Old = Default
    ),
    ht_put(Table, Key, Value).

ht_put_new(Table, Key, Value) :-
    \+ ht_get(Table, Key, _),
    ht_put(Table, Key, Value).

ht_update(Table, Key, Old, Value) :-
    ht_get(Table, Key, Old),
    ht_put(Table, Key, Value).

%!  ht_gen(+Table, ?Key, ?Value) is nondet.
%!  ht_keys(+Table, -Keys) is det.
%!  ht_pairs(?Table, ?Pairs) is det.
%
%   Reads a table, with its keys in order. ht_pairs/2 can also make one.
%
%   ?- ht_pairs(_T, [rook-5,pawn-1]), ht_keys(_T, L).
%   L = [pawn,rook]
ht_gen(Table, Key, Value) :-
    sorted_pairs(Table, Pairs),
    member(Key-Value, Pairs).

ht_keys(Table, Keys) :-
    sorted_pairs(Table, Pairs),
    pairs_keys(Pairs, Keys).

ht_pairs(Table, Pairs) :-
    (   var(Table)
    ->  must_be(list, Pairs),
        ht_new(Table),
        maplist(put_pair(Table), Pairs)
    ;   sorted_pairs(Table, Pairs)
    ).

sorted_pairs(ht(_, Buckets, _), Pairs) :-
    Buckets =.. [_|Chains],
    foldl(chain_pairs, Chains, Unsorted, []),
    keysort(Unsorted, Pairs).

chain_pairs([], Pairs, Pairs).
chain_pairs(entry(Key, Value, Next), [Key-Value|Pairs], Rest) :-
    chain_pairs(Next, Pairs, Rest).

put_pair(Table, Key-Value) :-
    ht_put(Table, Key, Value).
