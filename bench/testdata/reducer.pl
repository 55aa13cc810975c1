% A combinator reducer: compiles lambda terms to S, K, I, B and C, and reduces a graph whose nodes are shared.
compile(lam(X,Body), Code) :- !, compile(Body, Inner), abstract(X, Inner, Code).
compile(F*A, G*B) :- !, compile(F, G), compile(A, B).
compile(Leaf, Leaf).

abstract(X, X, i) :- !.
abstract(X, F*A, Code) :- !, abstract(X, F, G), abstract(X, A, B), simplify(G, B, Code).
abstract(_, Leaf, k*Leaf).

simplify(k*P, k*Q, k*(P*Q)) :- !.
simplify(k*P, i, P) :- !.
simplify(k*P, Q, b*P*Q) :- !.
simplify(P, k*Q, c*P*Q) :- !.
simplify(P, Q, s*P*Q).

% A shared node is node(Expression, Value). Value is bound when it is first needed.
reduce(Term, Value) :- unwind(Term, [], Value).

unwind(F*A, Stack, Value) :- !, unwind(F, [A|Stack], Value).
unwind(node(Term,Known), Stack, Value) :- !,
    ( var(Known) -> reduce(Term, Known) ; true ),
    unwind(Known, Stack, Value).
unwind(Head, Stack, Value) :- atom(Head), step(Head, Stack, Next, Rest), !, unwind(Next, Rest, Value).
unwind(Head, Stack, Value) :- rewind(Stack, Head, Value).

rewind([], Term, Term).
rewind([A|As], F, Term) :- rewind(As, F*A, Term).

step(i, [X|S], X, S).
step(k, [X,_|S], X, S).
step(s, [F,G,X|S], F, [N,G*N|S]) :- N = node(X,_).
step(b, [F,G,X|S], F, [G*X|S]).
step(c, [F,G,X|S], F, [X,G|S]).
step(y, [F|S], F, [y*F|S]).
step(cond, [C,T,E|S], Next, S) :- reduce(C, V), ( V == true -> Next = T ; Next = E ).
step(less, [X,Y|S], V, S) :- reduce(X, A), reduce(Y, B), ( A < B -> V = true ; V = false ).
step(Op, [X,Y|S], V, S) :- operator(Op, Name), reduce(X, A), reduce(Y, B), Sum =.. [Name,A,B], V is Sum.

operator(add, +).
operator(sub, -).
operator(mul, *).

main :-
    compile(y*lam(f,lam(n,cond*(less*n*2)*n*(add*(f*(sub*n*1))*(f*(sub*n*2))))), Fib),
    reduce(Fib*12, 144).
