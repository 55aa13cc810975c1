% #= and its kin in place of is/2, as courses teach them, forwards and backwards.
:- use_module(library(clpfd)).

collatz(1, 0).
collatz(N, Steps) :-
    N #> 1,
    Steps #= Fewer + 1,
    (   N mod 2 #= 0, Next #= N // 2
    ;   N mod 2 #= 1, Next #= 3*N + 1
    ),
    collatz(Next, Fewer).

factorial(0, 1).
factorial(N, F) :-
    N #> 0,
    M #= N - 1,
    F #= N * G,
    factorial(M, G).

main :-
    forall(between(1, 60, N), collatz(N, _)),
    once(factorial(X, 2432902008176640000)),
    X == 20.
