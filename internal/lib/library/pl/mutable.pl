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

%!  ht_new(-Table) is det.
%!  ht_is_hashtable(@Term) is semidet.
%!  ht_size(+Table, -Count) is det.
%!  ht_put(+Table, +Key, ?Value) is det.
%!  ht_put(+Table, +Key, ?Value, ?Default, -Old) is det.
%!  ht_put_new(+Table, +Key, ?Value) is semidet.
%!  ht_update(+Table, +Key, ?Old, ?Value) is semidet.
%!  ht_del(+Table, +Key, ?Value) is semidet.
%
%   A table that is changed in place, until backtracking. Key must be new
%   for ht_put_new/3, and not new for ht_update/4 and ht_del/3.
%
%   ?- ht_new(_T), ht_put(_T, rook, 5), ht_get(_T, rook, V).
%   V = 5
ht_new(ht(0, Assoc)) :-
    empty_assoc(Assoc).

ht_is_hashtable(Term) :-
    subsumes_term(ht(_, _), Term).

ht_size(ht(Size, _), Size).

ht_put(Table, Key, Value) :-
    ht_put(Table, Key, Value, _, _).

ht_put(Table, Key, Value, Default, Old) :-
    (   ht_update(Table, Key, Found, Value)
    ->  Old = Found
    ;   ht_put_new(Table, Key, Value),
        Old = Default
    ).

ht_put_new(Table, Key, Value) :-
    \+ ht_get(Table, Key, _),
    arg(2, Table, Assoc0),
    put_assoc(Key, Assoc0, Value, Assoc),
    replace(Table, 1, Assoc).

ht_update(Table, Key, Old, Value) :-
    must_be(nonvar, Key),
    arg(2, Table, Assoc0),
    get_assoc(Key, Assoc0, Old, Assoc, Value),
    replace(Table, 0, Assoc).

ht_del(Table, Key, Value) :-
    must_be(nonvar, Key),
    arg(2, Table, Assoc0),
    del_assoc(Key, Assoc0, Value, Assoc),
    replace(Table, -1, Assoc).

replace(Table, Growth, Assoc) :-
    ht_size(Table, Size0),
    Size is Size0 + Growth,
    setarg(1, Table, Size),
    setarg(2, Table, Assoc).

%!  ht_get(+Table, +Key, ?Value) is semidet.
%!  ht_gen(+Table, ?Key, ?Value) is nondet.
%!  ht_keys(+Table, -Keys) is det.
%!  ht_pairs(?Table, ?Pairs) is det.
%
%   Reads a table, with its keys in order. ht_pairs/2 can also make one.
%
%   ?- ht_pairs(_T, [rook-5,pawn-1]), ht_keys(_T, L).
%   L = [pawn,rook]
ht_get(ht(_, Assoc), Key, Value) :-
    must_be(nonvar, Key),
    get_assoc(Key, Assoc, Value).

ht_gen(ht(_, Assoc), Key, Value) :-
    gen_assoc(Key, Assoc, Value).

ht_keys(ht(_, Assoc), Keys) :-
    assoc_to_keys(Assoc, Keys).

ht_pairs(Table, Pairs) :-
    (   var(Table)
    ->  must_be(list, Pairs),
        ht_new(Table),
        maplist(put_pair(Table), Pairs)
    ;   arg(2, Table, Assoc),
        assoc_to_list(Assoc, Pairs)
    ).

put_pair(Table, Key-Value) :-
    ht_put(Table, Key, Value).
