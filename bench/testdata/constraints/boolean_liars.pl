% A small puzzle of knights and liars, as in a first lesson.
:- use_module(library(clpb)).

main :-
    sat(A =:= card([2], [~A,~B,~C])),
    sat(B =:= (A =:= C)),
    sat(C =:= A * B),
    findall([A,B,C], labeling([A,B,C]), [[1,0,0]]).
