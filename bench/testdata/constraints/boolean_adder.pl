% The proof that two circuits for adding 16 bits agree.
:- use_module(library(clpb)).

by_gates(A-B, Sum, In, Out) :-
    sat(Half =:= A # B),
    sat(Sum =:= Half # In),
    sat(Out =:= A*B + Half*In).

by_counting(A-B, Sum, In, Out) :-
    sat(Sum =:= card([1,3], [A,B,In])),
    sat(Out =:= card([2-3], [A,B,In])).

stage(Inputs, Agree, In1-In2, Out1-Out2) :-
    by_gates(Inputs, Sum1, In1, Out1),
    by_counting(Inputs, Sum2, In2, Out2),
    Agree = (Sum1 =:= Sum2).

main :-
    length(Bits, 16),
    foldl(stage, Bits, Claims, 0-0, _),
    taut(*(Claims), 1).
