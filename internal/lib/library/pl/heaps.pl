% Priority queues

% A heap is heap(Tree, Size). Tree is a pairing heap: nil, or
% t(Key, Priority, Subtrees) with the least priority at the root.

%!  empty_heap(?Heap) is semidet.
%
%   Heap has no entries.
%
%   ?- empty_heap(_H), heap_size(_H, N).
%   N = 0
empty_heap(heap(nil, 0)).

%!  singleton_heap(?Heap, ?Priority, ?Key) is semidet.
%
%   Heap has just that entry.
%
%   ?- singleton_heap(_H, 1, a), heap_to_list(_H, L).
%   L = [1-a]
singleton_heap(heap(t(Key, Priority, []), 1), Priority, Key).

%!  heap_size(+Heap, -Size) is det.
%
%   Heap has Size entries.
%
%   ?- list_to_heap([2-b,1-a], _H), heap_size(_H, N).
%   N = 2
heap_size(heap(_, Size), Size).

%!  add_to_heap(+Heap0, +Priority, ?Key, -Heap) is det.
%
%   Heap is Heap0 with one more entry.
%
%   ?- empty_heap(_E), add_to_heap(_E, 3, e4, _H), min_of_heap(_H, P, K).
%   P = 3, K = e4
add_to_heap(heap(Tree0, Size0), Priority, Key, heap(Tree, Size)) :-
    meld(Tree0, t(Key, Priority, []), Tree),
    Size is Size0 + 1.

%!  merge_heaps(+Heap1, +Heap2, -Heap) is det.
%
%   Heap has the entries of both.
%
%   ?- list_to_heap([2-b], _A), merge_heaps(_A, _A, _H), heap_to_list(_H, L).
%   L = [2-b,2-b]
merge_heaps(heap(Tree1, Size1), heap(Tree2, Size2), heap(Tree, Size)) :-
    meld(Tree1, Tree2, Tree),
    Size is Size1 + Size2.

meld(nil, Tree, Tree).
meld(t(K1, P1, Subtrees1), Other, Tree) :-
    (   Other = t(K2, P2, Subtrees2),
        P1 @>= P2
    ->  Tree = t(K2, P2, [t(K1, P1, Subtrees1)|Subtrees2])
    ;   Other == nil
    ->  Tree = t(K1, P1, Subtrees1)
    ;   Tree = t(K1, P1, [Other|Subtrees1])
    ).

%!  get_from_heap(+Heap0, -Priority, -Key, -Heap) is semidet.
%
%   Takes the entry with the least priority out of Heap0.
%
%   ?- list_to_heap([2-b,1-a], _H), get_from_heap(_H, P, K, _).
%   P = 1, K = a
get_from_heap(heap(t(Key, Priority, Subtrees), Size0), Priority, Key, heap(Tree, Size)) :-
    meld_pairs(Subtrees, Tree),
    Size is Size0 - 1.

meld_pairs([], nil).
meld_pairs([First|Others], Tree) :-
    (   Others = [Second|Rest]
    ->  meld(First, Second, Pair),
        meld_pairs(Rest, Later),
        meld(Pair, Later, Tree)
    ;   Tree = First
    ).

%!  min_of_heap(+Heap, -Priority, -Key) is semidet.
%!  min_of_heap(+Heap, -Priority1, -Key1, -Priority2, -Key2) is semidet.
%
%   The entry with the least priority, or the two with the least.
%
%   ?- list_to_heap([2-b,1-a], _H), min_of_heap(_H, P, K).
%   P = 1, K = a
min_of_heap(heap(t(Key, Priority, _), _), Priority, Key).

min_of_heap(Heap, Priority1, Key1, Priority2, Key2) :-
    get_from_heap(Heap, Priority1, Key1, Rest),
    min_of_heap(Rest, Priority2, Key2).

%!  delete_from_heap(+Heap0, ?Priority, +Key, -Heap) is semidet.
%
%   Takes the first entry for Key out of Heap0.
%
%   ?- list_to_heap([2-b,1-a], _H), delete_from_heap(_H, P, b, _).
%   P = 2
delete_from_heap(Heap0, Priority, Key, Heap) :-
    get_from_heap(Heap0, P, K, Rest0),
    (   P-K = Priority-Key
    ->  Heap = Rest0
    ;   delete_from_heap(Rest0, Priority, Key, Rest),
        add_to_heap(Rest, P, K, Heap)
    ).

%!  list_to_heap(+Pairs, -Heap) is det.
%!  heap_to_list(+Heap, -Pairs) is det.
%
%   Converts from Priority-Key pairs, or to such pairs in order.
%
%   ?- list_to_heap([2-b,1-a], _H), heap_to_list(_H, L).
%   L = [1-a,2-b]
list_to_heap(Pairs, Heap) :-
    '$must_be_list'(Pairs),
    empty_heap(Empty),
    foldl(add_pair, Pairs, Empty, Heap).

add_pair(Priority-Key, Heap0, Heap) :-
    add_to_heap(Heap0, Priority, Key, Heap).

heap_to_list(Heap, Pairs) :-
    (   empty_heap(Heap)
    ->  Pairs = []
    ;   get_from_heap(Heap, Priority, Key, Rest),
        Pairs = [Priority-Key|More],
        heap_to_list(Rest, More)
    ).

%!  is_heap(@Term) is semidet.
%
%   Term is a heap.
%
%   ?- member(H, [[],heap(nil,0)]), is_heap(H).
%   H = heap(nil,0)
is_heap(Term) :-
    nonvar(Term),
    Term = heap(Tree, Size),
    integer(Size),
    (   Tree == nil
    ->  Size =:= 0
    ;   nonvar(Tree),
        Tree = t(_, Priority, _),
        no_less_than(Priority, Tree)
    ).

no_less_than(Least, Tree) :-
    nonvar(Tree),
    Tree = t(_, Priority, Subtrees),
    Least @=< Priority,
    is_list(Subtrees),
    maplist(no_less_than(Priority), Subtrees).
