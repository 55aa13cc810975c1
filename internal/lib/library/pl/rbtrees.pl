% Ordered maps: the interface of red-black trees

% A map is rb(Assoc). The AVL trees of put_assoc/4 have the same costs as
% red-black ones, so they serve for both.

%!  rb_new(-Map) is det.
%!  rb_empty(?Map) is semidet.
%!  is_rbtree(@Term) is semidet.
%
%   Map has no keys. Term is a map.
%
%   ?- rb_new(_M), rb_size(_M, N).
%   N = 0
rb_new(Map) :-
    rb_empty(Map).

rb_empty(rb(Assoc)) :-
    empty_assoc(Assoc).

is_rbtree(Term) :-
    nonvar(Term),
    Term = rb(Assoc),
    is_assoc(Assoc).

%!  list_to_rbtree(+Pairs, -Map) is det.
%!  ord_list_to_rbtree(+Pairs, -Map) is det.
%!  rb_visit(+Map, -Pairs) is det.
%!  rb_keys(+Map, -Keys) is det.
%!  rb_size(+Map, -Count) is det.
%
%   Converts between a map and its Key-Value pairs, or its keys, in order.
%
%   ?- list_to_rbtree([rook-5,pawn-1], _M), rb_visit(_M, L).
%   L = [pawn-1,rook-5]
list_to_rbtree(Pairs, Map) :-
    sort(Pairs, Sorted),
    ord_list_to_rbtree(Sorted, Map).

ord_list_to_rbtree(Pairs, Map) :-
    rb_new(Empty),
    foldl(insert_pair, Pairs, Empty, Map).

insert_pair(Key-Value, Map0, Map) :-
    rb_insert(Map0, Key, Value, Map).

rb_visit(rb(Assoc), Pairs) :-
    assoc_to_list(Assoc, Pairs).

rb_keys(rb(Assoc), Keys) :-
    assoc_to_keys(Assoc, Keys).

rb_size(Map, Count) :-
    rb_keys(Map, Keys),
    length(Keys, Count).

%!  rb_lookup(+Key, ?Value, +Map) is semidet.
%!  rb_in(?Key, ?Value, +Map) is nondet.
%
%   Key has Value in Map. rb_in/3 gives the keys in order.
%
%   ?- list_to_rbtree([rook-5], _M), rb_lookup(rook, V, _M).
%   V = 5
rb_lookup(Key, Value, rb(Assoc)) :-
    get_assoc(Key, Assoc, Value).

rb_in(Key, Value, rb(Assoc)) :-
    gen_assoc(Key, Assoc, Value).

%!  rb_insert(+Map0, +Key, ?Value, -Map) is det.
%!  rb_insert_new(+Map0, +Key, ?Value, -Map) is semidet.
%!  rb_update(+Map0, +Key, ?Value, -Map) is semidet.
%!  rb_update(+Map0, +Key, ?Old, ?Value, -Map) is semidet.
%!  rb_apply(+Map0, +Key, :Change/2, -Map) is semidet.
%
%   Map is Map0 with Value, or call(Change, Old, Value), for Key. Key must
%   be new for rb_insert_new/4, and not new for the last three.
%
%   ?- rb_new(_A), rb_insert(_A, rook, 4, _B), rb_apply(_B, rook, succ, _C), rb_visit(_C, L).
%   L = [rook-5]
rb_insert(rb(Assoc0), Key, Value, rb(Assoc)) :-
    put_assoc(Key, Assoc0, Value, Assoc).

rb_insert_new(Map0, Key, Value, Map) :-
    \+ rb_lookup(Key, _, Map0),
    rb_insert(Map0, Key, Value, Map).

rb_update(Map0, Key, Value, Map) :-
    rb_update(Map0, Key, _, Value, Map).

rb_update(rb(Assoc0), Key, Old, Value, rb(Assoc)) :-
    get_assoc(Key, Assoc0, Old, Assoc, Value).

rb_apply(Map0, Key, Change, Map) :-
    rb_update(Map0, Key, Old, Value, Map),
    call(Change, Old, Value).

%!  rb_delete(+Map0, +Key, -Map) is semidet.
%!  rb_delete(+Map0, +Key, ?Value, -Map) is semidet.
%!  rb_del_min(+Map0, ?Key, ?Value, -Map) is semidet.
%!  rb_del_max(+Map0, ?Key, ?Value, -Map) is semidet.
%
%   Map is Map0 without Key, which is given, or the least, or the greatest.
%
%   ?- list_to_rbtree([rook-5,pawn-1], _M), rb_del_min(_M, K, V, _).
%   K = pawn, V = 1
rb_delete(Map0, Key, Map) :-
    rb_delete(Map0, Key, _, Map).

rb_delete(rb(Assoc0), Key, Value, rb(Assoc)) :-
    del_assoc(Key, Assoc0, Value, Assoc).

rb_del_min(rb(Assoc0), Key, Value, rb(Assoc)) :-
    del_min_assoc(Assoc0, Key, Value, Assoc).

rb_del_max(rb(Assoc0), Key, Value, rb(Assoc)) :-
    del_max_assoc(Assoc0, Key, Value, Assoc).

%!  rb_min(+Map, ?Key, ?Value) is semidet.
%!  rb_max(+Map, ?Key, ?Value) is semidet.
%!  rb_next(+Map, +Known, ?Key, ?Value) is semidet.
%!  rb_previous(+Map, +Known, ?Key, ?Value) is semidet.
%
%   Key is the least or the greatest, or comes just after or before the key Known.
%
%   ?- list_to_rbtree([rook-5,pawn-1], _M), rb_next(_M, pawn, K, V).
%   K = rook, V = 5
rb_min(rb(Assoc), Key, Value) :-
    min_assoc(Assoc, Key, Value).

rb_max(rb(Assoc), Key, Value) :-
    max_assoc(Assoc, Key, Value).

rb_next(rb(Assoc), Known, Key, Value) :-
    get_assoc(Known, Assoc, _),
    nearest(Assoc, >, Known, none, Key-Value).

rb_previous(rb(Assoc), Known, Key, Value) :-
    get_assoc(Known, Assoc, _),
    nearest(Assoc, <, Known, none, Key-Value).

% nearest(+Assoc, +Side, +Known, +Best0, -Best): Best is the closest pair whose key is on that Side of Known.
nearest(t, _, _, Best, Best).
nearest(t(Key, Value, _, Left, Right), Side, Known, Best0, Best) :-
    branches(Side, Left, Right, Back, Onward),
    (   compare(Side, Key, Known)
    ->  nearest(Back, Side, Known, Key-Value, Best)
    ;   nearest(Onward, Side, Known, Best0, Best)
    ).

branches(>, Left, Right, Left, Right).
branches(<, Left, Right, Right, Left).

%!  rb_map(+Map, :Test/1) is nondet.
%!  rb_map(+Map0, :Change/2, -Map) is nondet.
%!  rb_partial_map(+Map0, +Keys, :Change/2, -Map) is semidet.
%!  rb_clone(+Map0, -Map, -Pairs) is det.
%
%   Tests or changes every value, or those of some Keys. A clone has fresh
%   variables as its values, and Pairs lists them.
%
%   ?- list_to_rbtree([rook-4], _A), rb_map(_A, succ, _B), rb_visit(_B, L).
%   L = [rook-5]
rb_map(rb(Assoc), Test) :-
    map_assoc(Test, Assoc).

rb_map(rb(Assoc0), Change, rb(Assoc)) :-
    map_assoc(Change, Assoc0, Assoc).

rb_partial_map(Map0, Keys, Change, Map) :-
    once(foldl(change_key(Change), Keys, Map0, Map)).

change_key(Change, Key, Map0, Map) :-
    rb_apply(Map0, Key, Change, Map).

rb_clone(Map0, Map, Pairs) :-
    rb_map(Map0, forget, Map),
    rb_visit(Map, Pairs).

forget(_, _).

%!  rb_fold(:Step/3, +Map, ?Start, ?End) is nondet.
%
%   As foldl/4 over the Key-Value pairs, in order.
%
%   ?- list_to_rbtree([rook-5,pawn-1], _M), rb_fold([_-_V,_A,_B]>>plus(_V, _A, _B), _M, 0, Sum).
%   Sum = 6
rb_fold(Step, Map, Start, End) :-
    rb_visit(Map, Pairs),
    foldl(Step, Pairs, Start, End).
