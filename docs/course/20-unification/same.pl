%!  unify(?A, ?B) is semidet.
%
%   As A = B, spelled out. Only the first two clauses bind anything.
unify(A, B) :- var(A), !, A = B.
unify(A, B) :- var(B), !, B = A.
unify(A, B) :- atomic(A), !, A == B.
unify(A, B) :-
    A =.. [Name|As],
    B =.. [Name|Bs],
    maplist(unify, As, Bs).
