% A rewriting prover: rewrites a formula to nested if/3 with functor/3 and arg/3, and then checks that it is a tautology.
rewrite(Term, Term) :- atomic(Term), !.
rewrite(Old, New) :-
    functor(Old, Name, Arity),
    functor(Mid, Name, Arity),
    rewrite_arguments(Arity, Old, Mid),
    (   rule(Mid, Next)
    ->  rewrite(Next, New)
    ;   New = Mid
    ).

rewrite_arguments(0, _, _) :- !.
rewrite_arguments(N, Old, New) :-
    arg(N, Old, A),
    arg(N, New, B),
    rewrite(A, B),
    M is N-1,
    rewrite_arguments(M, Old, New).

rule(and(P,Q), if(P,if(Q,t,f),f)).
rule(or(P,Q), if(P,t,if(Q,t,f))).
rule(not(P), if(P,f,t)).
rule(implies(P,Q), if(P,if(Q,t,f),t)).
rule(if(if(A,B,C),D,E), if(A,if(B,D,E),if(C,D,E))).
rule(plus(X,Y), Z) :- plus_rule(X, Y, Z).
rule(times(X,Y), Z) :- times_rule(X, Y, Z).
rule(reverse(append(A,B)), append(reverse(B),reverse(A))).
rule(append(append(A,B),C), append(A,append(B,C))).
rule(length(reverse(A)), length(A)).
rule(length(append(A,B)), plus(length(A),length(B))).
rule(member(X,append(A,B)), or(member(X,A),member(X,B))).
rule(member(X,reverse(A)), member(X,A)).
rule(less(plus(X,Y),plus(X,Z)), less(Y,Z)).

plus_rule(zero, Y, Y).
plus_rule(plus(A,B), C, plus(A,plus(B,C))).

times_rule(zero, _, zero).
times_rule(times(A,B), C, times(A,times(B,C))).
times_rule(plus(A,B), C, plus(times(A,C),times(B,C))).

tautology(t, _, _) :- !.
tautology(if(If,Then,Else), True, False) :- !,
    (   ( If == t ; among(If, True) )
    ->  tautology(Then, True, False)
    ;   ( If == f ; among(If, False) )
    ->  tautology(Else, True, False)
    ;   tautology(Then, [If|True], False),
        tautology(Else, True, [If|False])
    ).
tautology(Atom, True, _) :- among(Atom, True).

among(X, [X|_]) :- !.
among(X, [_|Xs]) :- among(X, Xs).

main :-
    P = less(times(plus(a,b),plus(c,zero)), length(append(reverse(a),b))),
    Q = member(x, reverse(append(a,b))),
    R = equal(times(times(a,b),c), plus(plus(a,b),c)),
    rewrite(implies(and(implies(P,Q),implies(Q,R)), implies(P,R)), Formula),
    tautology(Formula, [], []).
