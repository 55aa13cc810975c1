% The tests interpret this program. Leave it as it is.
:- dynamic protects/2, supports/2, chain/3.

protects(b2, c3).
protects(c3, d4).
protects(d4, e5).

supports(Back, Front) :- protects(Back, Front).
supports(Back, Front) :- protects(Back, Between), supports(Between, Front).

chain(A, B, C) :- protects(A, B), protects(B, C), supports(A, C).

%!  steps(+Goal, -Steps) is nondet.
%
%   Goal has a proof that uses Steps clauses.
steps(true, 0) :-
    !.
steps((First, Rest), Steps) :-
    !,
    steps(First, Some),
    steps(Rest, More),
    Steps is Some + More.
steps(Goal, Steps) :-
    clause(Goal, Body),
    steps(Body, Fewer),
    Steps is Fewer + 1.
