% Constraints that are not linear: all the right triangles with whole sides up to 150.
:- use_module(library(clpfd)).

triangle(A, B, C) :-
    [A,B,C] ins 1..150,
    A #< B,
    A*A + B*B #= C*C,
    label([A,B,C]).

main :- aggregate_all(count, triangle(_, _, _), 89).
