% Polynomial arithmetic: (1+x+y+z)^8. A polynomial is a number, or poly(Variable, Terms) with Power-Coefficient terms.
add(poly(X,As), poly(X,Bs), poly(X,Cs)) :- !, add_terms(As, Bs, Cs).
add(poly(X,As), poly(Y,Bs), poly(X,Cs)) :- X @< Y, !, add_constant(As, poly(Y,Bs), Cs).
add(A, poly(Y,Bs), poly(Y,Cs)) :- !, add_constant(Bs, A, Cs).
add(poly(X,As), B, poly(X,Cs)) :- !, add_constant(As, B, Cs).
add(A, B, C) :- C is A+B.

add_terms([], Bs, Bs) :- !.
add_terms(As, [], As) :- !.
add_terms([P-A|As], [P-B|Bs], [P-C|Cs]) :- !, add(A, B, C), add_terms(As, Bs, Cs).
add_terms([P-A|As], [Q-B|Bs], [P-A|Cs]) :- P < Q, !, add_terms(As, [Q-B|Bs], Cs).
add_terms(As, [B|Bs], [B|Cs]) :- add_terms(As, Bs, Cs).

add_constant([0-A|As], B, [0-C|As]) :- !, add(A, B, C).
add_constant(As, B, [0-B|As]).

multiply(poly(X,As), poly(X,Bs), poly(X,Cs)) :- !, multiply_terms(As, Bs, Cs).
multiply(poly(X,As), poly(Y,Bs), poly(X,Cs)) :- X @< Y, !, scale(As, 0, poly(Y,Bs), Cs).
multiply(A, poly(Y,Bs), poly(Y,Cs)) :- !, scale(Bs, 0, A, Cs).
multiply(poly(X,As), B, poly(X,Cs)) :- !, scale(As, 0, B, Cs).
multiply(A, B, C) :- C is A*B.

multiply_terms([], _, []).
multiply_terms([P-A|As], Bs, Cs) :- scale(Bs, P, A, First), multiply_terms(As, Bs, Rest), add_terms(First, Rest, Cs).

scale([], _, _, []).
scale([P-A|As], Q, B, [R-C|Cs]) :- R is P+Q, multiply(A, B, C), scale(As, Q, B, Cs).

power(0, _, 1) :- !.
power(N, P, R) :- N mod 2 =:= 0, !, M is N//2, power(M, P, Q), multiply(Q, Q, R).
power(N, P, R) :- M is N-1, power(M, P, Q), multiply(P, Q, R).

main :-
    add(poly(x,[0-1,1-1]), poly(y,[1-1]), A),
    add(poly(z,[1-1]), A, B),
    power(8, B, poly(x,[_|_])).
