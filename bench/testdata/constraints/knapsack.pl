% The most valuable load, by labeling with max(Value).
:- use_module(library(clpfd)).

main :-
    length(Counts, 10),
    Counts ins 0..2,
    scalar_product([23,31,29,44,53,38,63,85,89,82], Counts, #=<, 300),
    scalar_product([92,57,49,68,60,43,67,84,87,72], Counts, #=, Value),
    once(labeling([max(Value)], Counts)),
    Value == 575.
