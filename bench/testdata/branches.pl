% A loop of if-then-else: the steps of the Collatz sequences up to 100.
steps(N, S0, S) :-
    (   N =:= 1
    ->  S = S0
    ;   (   N mod 2 =:= 0
        ->  M is N // 2
        ;   M is 3*N + 1
        ),
        S1 is S0 + 1,
        steps(M, S1, S)
    ).

total(N, S0, S) :-
    (   N =:= 0
    ->  S = S0
    ;   steps(N, S0, S1),
        M is N - 1,
        total(M, S1, S)
    ).

main :- total(100, 0, S), S =:= 3142.
