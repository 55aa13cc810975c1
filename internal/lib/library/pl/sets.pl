% Lists as sets

%!  is_set(@Term) is semidet.
%
%   Term is a list in which no two items are identical.
%
%   ?- member(L, [[a,a],[a,b]]), is_set(L).
%   L = [a,b]
is_set(Term) :-
    is_list(Term),
    sort(Term, Distinct),
    same_length(Term, Distinct).

%!  intersection(+List, +Others, -Common) is det.
%
%   Common holds the items of List that unify with one of Others.
%
%   ?- intersection([a,b,c], [c,a], L).
%   L = [a,c]
intersection(List, Others, Common) :-
    '$must_be_list'(List),
    present(List, Others, Common).

present([], _, []).
present([X|Xs], Others, Common) :-
    (   memberchk(X, Others)
    ->  Common = [X|Rest]
    ;   Common = Rest
    ),
    present(Xs, Others, Rest).

%!  subtract(+List, +Others, -Rest) is det.
%
%   Rest holds the items of List that unify with none of Others.
%
%   ?- subtract([a,b,c], [b], L).
%   L = [a,c]
subtract(List, Others, Rest) :-
    '$must_be_list'(List),
    absent(List, Others, Rest, []).

%!  union(+List, +Others, -All) is det.
%
%   All holds the items of List that are not in Others, and then Others.
%
%   ?- union([a,b], [b,c], L).
%   L = [a,b,c]
union(List, Others, All) :-
    '$must_be_list'(List),
    absent(List, Others, All, Others).

absent([], _, Tail, Tail).
absent([X|Xs], Others, Absent, Tail) :-
    (   memberchk(X, Others)
    ->  Absent = Rest
    ;   Absent = [X|Rest]
    ),
    absent(Xs, Others, Rest, Tail).

%!  subset(+Part, +Whole) is semidet.
%
%   Every item of Part unifies with one of Whole.
%
%   ?- subset([c,f(X)], [f(1),b,c]).
%   X = 1
subset(Part, Whole) :-
    '$must_be_list'(Part),
    all_present(Part, Whole).

all_present([], _).
all_present([X|Xs], Whole) :-
    memberchk(X, Whole),
    all_present(Xs, Whole).
