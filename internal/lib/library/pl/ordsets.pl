% Ordered sets

% An ordered set is a list as sort/2 gives it.

%!  is_ordset(@Term) is semidet.
%
%   Term is a sorted list with no duplicates.
%
%   ?- member(L, [[b,a],[a,b]]), is_ordset(L).
%   L = [a,b]
is_ordset(Term) :-
    is_list(Term),
    sort(Term, Sorted),
    Sorted == Term.

%!  list_to_ord_set(+List, -Set) is det.
%
%   The same as sort/2.
%
%   ?- list_to_ord_set([c,a,c], S).
%   S = [a,c]
list_to_ord_set(List, Set) :-
    sort(List, Set).

%!  ord_empty(?Set) is semidet.
%
%   Set has no items.
%
%   ?- ord_empty(S).
%   S = []
ord_empty([]).

%!  ord_seteq(+Set1, +Set2) is semidet.
%
%   The sets have the same items.
%
%   ?- member(S, [[a],[b]]), ord_seteq(S, [b]).
%   S = [b]
ord_seteq(Set1, Set2) :-
    Set1 == Set2.

%!  ord_memberchk(@Item, +Set) is semidet.
%
%   Item is identical to one in Set.
%
%   ?- member(X, [a,b]), ord_memberchk(X, [b,c]).
%   X = b
ord_memberchk(Item, Set) :-
    must_be_bound(Set),
    Set = [X|Xs],
    (   Item @> X
    ->  ord_memberchk(Item, Xs)
    ;   Item == X
    ).

must_be_bound(Set) :-
    (   var(Set)
    ->  instantiation_error(Set)
    ;   true
    ).

%!  ord_add_element(+Set0, +Item, -Set) is det.
%!  ord_insert(+Set0, +Item, -Set) is det.
%
%   Set is Set0 with Item.
%
%   ?- ord_add_element([a,c], b, S).
%   S = [a,b,c]
ord_add_element([], Item, [Item]).
ord_add_element([X|Xs], Item, Set) :-
    (   X @< Item
    ->  Set = [X|Rest],
        ord_add_element(Xs, Item, Rest)
    ;   X == Item
    ->  Set = [X|Xs]
    ;   Set = [Item,X|Xs]
    ).

ord_insert(Set0, Item, Set) :-
    ord_add_element(Set0, Item, Set).

%!  ord_del_element(+Set0, +Item, -Set) is det.
%
%   Set is Set0 without Item, which need not be in it.
%
%   ?- ord_del_element([a,b,c], b, S).
%   S = [a,c]
ord_del_element(Set0, Item, Set) :-
    ord_subtract(Set0, [Item], Set).

%!  ord_selectchk(?Item, ?Set0, ?Set) is semidet.
%
%   Set0 has Item, and Set is the rest of it.
%
%   ?- ord_selectchk(b, [a,b,c], S).
%   S = [a,c]
ord_selectchk(Item, Set0, Set) :-
    (   var(Set0),
        is_list(Set)
    ->  \+ ord_memberchk(Item, Set),
        ord_add_element(Set, Item, Set0)
    ;   selectchk(Item, Set0, Set)
    ).

%!  ord_union(+Set1, +Set2, -Union) is det.
%
%   Union holds the items that are in either set.
%
%   ?- ord_union([a,c], [b,c], S).
%   S = [a,b,c]
ord_union(Set1, Set2, Union) :-
    must_be_bound(Set1),
    must_be_bound(Set2),
    either(Set1, Set2, Union).

either([], Ys, Ys).
either([X|Xs], Set2, Union) :-
    (   Set2 == []
    ->  Union = [X|Xs]
    ;   Set2 = [Y|Ys],
        (   X @< Y
        ->  Union = [X|Rest],
            either(Xs, Set2, Rest)
        ;   X == Y
        ->  Union = [X|Rest],
            either(Xs, Ys, Rest)
        ;   Union = [Y|Rest],
            either([X|Xs], Ys, Rest)
        )
    ).

%!  ord_union(+Sets, -Union) is det.
%
%   Union holds the items that are in any of the Sets.
%
%   ?- ord_union([[b],[a,c],[b]], S).
%   S = [a,b,c]
ord_union(Sets, Union) :-
    append(Sets, Items),
    sort(Items, Union).

%!  ord_union(+Set1, +Set2, -Union, -New) is det.
%
%   As ord_union/3. New holds the items that only Set2 has.
%
%   ?- ord_union([a,c], [b,c], S, New).
%   S = [a,b,c], New = [b]
ord_union(Set1, Set2, Union, New) :-
    ord_union(Set1, Set2, Union),
    ord_subtract(Set2, Set1, New).

%!  ord_intersection(+Set1, +Set2, -Common) is det.
%!  ord_intersect(+Set1, +Set2, -Common) is det.
%
%   Common holds the items that are in both sets.
%
%   ?- ord_intersection([a,b], [b,c], S).
%   S = [b]
ord_intersection(Set1, Set2, Common) :-
    divide(Set1, Set2, Common, _).

ord_intersect(Set1, Set2, Common) :-
    ord_intersection(Set1, Set2, Common).

%!  ord_intersection(+Sets, -Common) is semidet.
%
%   Common holds the items that are in all of the Sets.
%
%   ?- ord_intersection([[a,b],[b,c],[b]], S).
%   S = [b]
ord_intersection([Set|Sets], Common) :-
    foldl(ord_intersection, Sets, Set, Common).

%!  ord_intersection(+Set1, +Set2, -Common, -New) is det.
%
%   As ord_intersection/3. New holds the items that only Set2 has.
%
%   ?- ord_intersection([a,b], [b,c], S, New).
%   S = [b], New = [c]
ord_intersection(Set1, Set2, Common, New) :-
    divide(Set2, Set1, Common, New).

%!  ord_subtract(+Set, +Others, -Rest) is det.
%
%   Rest holds the items of Set that are not in Others.
%
%   ?- ord_subtract([a,b,c], [b], S).
%   S = [a,c]
ord_subtract(Set, Others, Rest) :-
    divide(Set, Others, _, Rest).

% divide(+Set, +Others, -Common, -Rest) parts Set by what Others has.
divide(Set, Others, Common, Rest) :-
    must_be_bound(Set),
    must_be_bound(Others),
    part(Set, Others, Common, Rest).

part([], _, [], []).
part([X|Xs], Others, Common, Rest) :-
    (   Others == []
    ->  Common = [],
        Rest = [X|Xs]
    ;   Others = [Y|Ys],
        (   X @< Y
        ->  Rest = [X|More],
            part(Xs, Others, Common, More)
        ;   X == Y
        ->  Common = [X|More],
            part(Xs, Ys, More, Rest)
        ;   part([X|Xs], Ys, Common, Rest)
        )
    ).

%!  ord_symdiff(+Set1, +Set2, -Difference) is det.
%
%   Difference holds the items that are in just one of the sets.
%
%   ?- ord_symdiff([a,b], [b,c], S).
%   S = [a,c]
ord_symdiff(Set1, Set2, Difference) :-
    ord_subtract(Set1, Set2, Only1),
    ord_subtract(Set2, Set1, Only2),
    ord_union(Only1, Only2, Difference).

%!  ord_subset(+Part, +Whole) is semidet.
%
%   Every item of Part is in Whole.
%
%   ?- member(S, [[a,d],[a,c]]), ord_subset(S, [a,b,c]).
%   S = [a,c]
ord_subset(Part, Whole) :-
    ord_subtract(Part, Whole, []).

%!  ord_disjoint(+Set1, +Set2) is semidet.
%!  ord_intersect(+Set1, +Set2) is semidet.
%
%   The sets have no item in common, or they have one.
%
%   ?- member(S, [[a],[c]]), ord_disjoint(S, [a,b]).
%   S = [c]
ord_disjoint(Set1, Set2) :-
    ord_intersection(Set1, Set2, []).

ord_intersect(Set1, Set2) :-
    \+ ord_disjoint(Set1, Set2).
