% Association trees

% An assoc is an AVL tree: t when it is empty, and otherwise
% t(Key, Value, Lean, Left, Right). Lean is < if Left is the taller side,
% > if Right is, and - if neither is. get_assoc/3 is written in Go.

%!  empty_assoc(?Assoc) is semidet.
%
%   Assoc has no keys.
%
%   ?- empty_assoc(A).
%   A = t
empty_assoc(t).

must_be_assoc(Assoc) :-
    (   var(Assoc)
    ->  instantiation_error(Assoc)
    ;   Assoc = t(_, _, _, _, _)
    ->  true
    ;   Assoc == t
    ->  true
    ;   type_error(assoc, Assoc)
    ).

%!  is_assoc(@Term) is semidet.
%
%   Term is a balanced tree whose keys are in order.
%
%   ?- member(A, [[],t]), is_assoc(A).
%   A = t
is_assoc(Term) :-
    height(Term, _),
    assoc_to_keys(Term, Keys),
    is_ordset(Keys).

height(Tree, Height) :-
    (   Tree == t
    ->  Height = 0
    ;   nonvar(Tree),
        Tree = t(_, _, Lean, Left, Right),
        height(Left, LeftHeight),
        height(Right, RightHeight),
        joined(LeftHeight, RightHeight, Expected, Height),
        Lean == Expected
    ).

joined(LeftHeight, RightHeight, Lean, Height) :-
    Difference is RightHeight - LeftHeight,
    lean(Difference, Lean),
    Height is max(LeftHeight, RightHeight) + 1.

lean(-1, <).
lean(0, -).
lean(1, >).

%!  list_to_assoc(+Pairs, -Assoc) is det.
%!  ord_list_to_assoc(+SortedPairs, -Assoc) is det.
%
%   Assoc holds the Key-Value pairs. No key may be repeated.
%
%   ?- list_to_assoc([rook-5,pawn-1], _A), get_assoc(rook, _A, V).
%   V = 5
list_to_assoc(Pairs, Assoc) :-
    keysort(Pairs, Sorted),
    (   from_sorted(Sorted, Tree)
    ->  Assoc = Tree
    ;   domain_error(unique_key_pairs, Pairs)
    ).

ord_list_to_assoc(Pairs, Assoc) :-
    '$must_be_list'(Pairs),
    (   from_sorted(Pairs, Tree)
    ->  Assoc = Tree
    ;   domain_error(key_ordered_pairs, Pairs)
    ).

from_sorted(Pairs, Tree) :-
    pairs_keys(Pairs, Keys),
    is_ordset(Keys),
    length(Pairs, Count),
    build(Count, Pairs, [], _, Tree).

build(0, Pairs, Pairs, 0, t) :-
    !.
build(Count, Pairs, Rest, Height, t(K, V, Lean, Left, Right)) :-
    LeftCount is Count // 2,
    RightCount is Count - LeftCount - 1,
    build(LeftCount, Pairs, [K-V|Later], LeftHeight, Left),
    build(RightCount, Later, Rest, RightHeight, Right),
    joined(LeftHeight, RightHeight, Lean, Height).

%!  assoc_to_list(+Assoc, -Pairs) is det.
%!  assoc_to_keys(+Assoc, -Keys) is det.
%!  assoc_to_values(+Assoc, -Values) is det.
%
%   Lists the Key-Value pairs, the keys or the values, in order of key.
%
%   ?- list_to_assoc([rook-5,pawn-1], _A), assoc_to_list(_A, L).
%   L = [pawn-1,rook-5]
assoc_to_list(Assoc, Pairs) :-
    (   var(Assoc)
    ->  instantiation_error(Assoc)
    ;   pairs(Assoc, Pairs, [])
    ).

assoc_to_keys(Assoc, Keys) :-
    assoc_to_list(Assoc, Pairs),
    pairs_keys(Pairs, Keys).

assoc_to_values(Assoc, Values) :-
    assoc_to_list(Assoc, Pairs),
    pairs_values(Pairs, Values).

pairs(t, Tail, Tail).
pairs(t(K, V, _, Left, Right), Pairs, Tail) :-
    pairs(Left, Pairs, [K-V|Later]),
    pairs(Right, Later, Tail).

%!  gen_assoc(?Key, +Assoc, ?Value) is nondet.
%
%   Gives each key of Assoc with its value, in order.
%
%   ?- list_to_assoc([rook-5,pawn-1], _A), gen_assoc(K, _A, 5).
%   K = rook
gen_assoc(Key, Assoc, Value) :-
    must_be_assoc(Assoc),
    (   ground(Key)
    ->  get_assoc(Key, Assoc, Value)
    ;   entry(Assoc, Key, Value)
    ).

entry(t(K, V, _, Left, Right), Key, Value) :-
    (   entry(Left, Key, Value)
    ;   Key = K,
        Value = V
    ;   entry(Right, Key, Value)
    ).

%!  get_assoc(+Key, +Assoc0, ?Old, -Assoc, ?New) is semidet.
%
%   Key has the value Old in Assoc0, and New in Assoc.
%
%   ?- list_to_assoc([a-1], _A), get_assoc(a, _A, Old, B, 2).
%   Old = 1, B = t(a,2,-,t,t)
get_assoc(Key, Assoc0, Old, Assoc, New) :-
    get_assoc(Key, Assoc0, Old),
    put_assoc(Key, Assoc0, New, Assoc).

%!  min_assoc(+Assoc, -Key, -Value) is semidet.
%!  max_assoc(+Assoc, -Key, -Value) is semidet.
%
%   Key is the first or the last key of Assoc.
%
%   ?- list_to_assoc([rook-5,pawn-1], _A), min_assoc(_A, K, V).
%   K = pawn, V = 1
min_assoc(Assoc, Key, Value) :-
    del_min_assoc(Assoc, Key, Value, _).

max_assoc(Assoc, Key, Value) :-
    del_max_assoc(Assoc, Key, Value, _).

%!  map_assoc(:Goal/1, +Assoc) is nondet.
%!  map_assoc(:Goal/2, +Assoc0, -Assoc) is nondet.
%
%   As maplist/2 and maplist/3, over the values.
%
%   ?- list_to_assoc([a-1], _A), map_assoc(succ, _A, B).
%   B = t(a,2,-,t,t)
map_assoc(Goal, Assoc) :-
    must_be_assoc(Assoc),
    assoc_to_values(Assoc, Values),
    maplist(Goal, Values).

map_assoc(Goal, Assoc0, Assoc) :-
    must_be_assoc(Assoc0),
    map_tree(Assoc0, Goal, Assoc).

map_tree(t, _, t).
map_tree(t(K, V0, Lean, Left0, Right0), Goal, t(K, V, Lean, Left, Right)) :-
    map_tree(Left0, Goal, Left),
    call(Goal, V0, V),
    map_tree(Right0, Goal, Right).

%!  put_assoc(+Key, +Assoc0, +Value, -Assoc) is det.
%
%   Assoc is Assoc0 with Value for Key, in place of any it had.
%
%   ?- empty_assoc(_E), put_assoc(e4, _E, pawn, _A), get_assoc(e4, _A, V).
%   V = pawn
put_assoc(Key, Assoc0, Value, Assoc) :-
    must_be_assoc(Assoc0),
    insert(Assoc0, Key, Value, Assoc, _).

% The last argument says whether the tree has grown taller.
insert(t, Key, Value, t(Key, Value, -, t, t), true).
insert(t(K, V, Lean, Left, Right), Key, Value, Tree, Grew) :-
    (   Key @< K
    ->  insert(Left, Key, Value, New, SideGrew),
        grown(SideGrew, <, t(K, V, Lean, New, Right), Tree, Grew)
    ;   Key @> K
    ->  insert(Right, Key, Value, New, SideGrew),
        grown(SideGrew, >, t(K, V, Lean, Left, New), Tree, Grew)
    ;   Tree = t(K, Value, Lean, Left, Right),
        Grew = false
    ).

grown(false, _, Tree, Tree, false).
grown(true, Side, Node, Tree, Grew) :-
    tilt(Node, Side, Tree),
    (   Node = t(_, _, -, _, _)
    ->  Grew = true
    ;   Grew = false
    ).

%!  del_min_assoc(+Assoc0, -Key, -Value, -Assoc) is semidet.
%!  del_max_assoc(+Assoc0, -Key, -Value, -Assoc) is semidet.
%
%   Assoc is Assoc0 without its first or its last key.
%
%   ?- list_to_assoc([a-1,b-2], _A), del_min_assoc(_A, K, V, B).
%   K = a, V = 1, B = t(b,2,-,t,t)
del_min_assoc(Assoc0, Key, Value, Assoc) :-
    must_be_assoc(Assoc0),
    remove_first(Assoc0, Key, Value, Assoc, _).

del_max_assoc(Assoc0, Key, Value, Assoc) :-
    must_be_assoc(Assoc0),
    remove_last(Assoc0, Key, Value, Assoc, _).

% The last argument says whether the tree has become shorter.
remove_first(t(K, V, Lean, Left, Right), Key, Value, Tree, Shrank) :-
    (   Left == t
    ->  Key-Value = K-V,
        Tree = Right,
        Shrank = true
    ;   remove_first(Left, Key, Value, New, SideShrank),
        shrunk(SideShrank, >, t(K, V, Lean, New, Right), Tree, Shrank)
    ).

remove_last(t(K, V, Lean, Left, Right), Key, Value, Tree, Shrank) :-
    (   Right == t
    ->  Key-Value = K-V,
        Tree = Left,
        Shrank = true
    ;   remove_last(Right, Key, Value, New, SideShrank),
        shrunk(SideShrank, <, t(K, V, Lean, Left, New), Tree, Shrank)
    ).

shrunk(false, _, Tree, Tree, false).
shrunk(true, OtherSide, Node, Tree, Shrank) :-
    tilt(Node, OtherSide, Tree),
    (   Tree = t(_, _, -, _, _)
    ->  Shrank = true
    ;   Shrank = false
    ).

%!  del_assoc(+Key, +Assoc0, ?Value, -Assoc) is semidet.
%
%   Assoc is Assoc0 without Key, which had Value.
%
%   ?- list_to_assoc([a-1,b-2], _A), del_assoc(b, _A, V, B).
%   V = 2, B = t(a,1,-,t,t)
del_assoc(Key, Assoc0, Value, Assoc) :-
    must_be_assoc(Assoc0),
    remove(Assoc0, Key, Value, Assoc, _).

remove(t(K, V, Lean, Left, Right), Key, Value, Tree, Shrank) :-
    (   Key @< K
    ->  remove(Left, Key, Value, New, SideShrank),
        shrunk(SideShrank, >, t(K, V, Lean, New, Right), Tree, Shrank)
    ;   Key @> K
    ->  remove(Right, Key, Value, New, SideShrank),
        shrunk(SideShrank, <, t(K, V, Lean, Left, New), Tree, Shrank)
    ;   Value = V,
        remove_root(Lean, Left, Right, Tree, Shrank)
    ).

remove_root(_, t, Right, Tree, Shrank) :-
    !,
    Tree = Right,
    Shrank = true.
remove_root(>, Left, Right, Tree, Shrank) :-
    !,
    remove_first(Right, K, V, New, SideShrank),
    shrunk(SideShrank, <, t(K, V, >, Left, New), Tree, Shrank).
remove_root(Lean, Left, Right, Tree, Shrank) :-
    remove_last(Left, K, V, New, SideShrank),
    shrunk(SideShrank, >, t(K, V, Lean, New, Right), Tree, Shrank).

% tilt(+Node, +Side, -Tree): Side has gained one level on the other side.
tilt(t(K, V, Lean, Left, Right), Side, Tree) :-
    (   Lean == (-)
    ->  Tree = t(K, V, Side, Left, Right)
    ;   Lean \== Side
    ->  Tree = t(K, V, -, Left, Right)
    ;   Side == (<)
    ->  Left = t(LK, LV, LeftLean, Outer, Inner),
        raise_left(LeftLean, Outer, LK-LV, Inner, K-V, Right, Tree)
    ;   Right = t(RK, RV, RightLean, Inner, Outer),
        raise_right(RightLean, Left, K-V, Inner, RK-RV, Outer, Tree)
    ).

% The rotations. The subtrees A to D and the keys between them stand in order.
raise_left(<, A, K1-V1, B, K2-V2, C, t(K1, V1, -, A, t(K2, V2, -, B, C))).
raise_left(-, A, K1-V1, B, K2-V2, C, t(K1, V1, >, A, t(K2, V2, <, B, C))).
raise_left(>, A, First, Middle, Last, D, Tree) :-
    raise_middle(Middle, A, First, Last, D, Tree).

raise_right(>, A, K1-V1, B, K2-V2, C, t(K2, V2, -, t(K1, V1, -, A, B), C)).
raise_right(-, A, K1-V1, B, K2-V2, C, t(K2, V2, <, t(K1, V1, >, A, B), C)).
raise_right(<, A, First, Middle, Last, D, Tree) :-
    raise_middle(Middle, A, First, Last, D, Tree).

raise_middle(t(K2, V2, Lean, B, C), A, K1-V1, K3-V3, D, Tree) :-
    parted(Lean, LeftLean, RightLean),
    Tree = t(K2, V2, -, t(K1, V1, LeftLean, A, B), t(K3, V3, RightLean, C, D)).

parted(<, -, >).
parted(-, -, -).
parted(>, <, -).
