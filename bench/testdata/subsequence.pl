% Dynamic programming: the longest common subsequence of two sequences of 150 items.
:- table longest/3.
longest(0, _, 0) :- !.
longest(_, 0, 0) :- !.
longest(I, J, N) :-
    I1 is I-1, J1 is J-1,
    (   I*I mod 7 =:= J*J*J mod 11
    ->  longest(I1, J1, M), N is M+1
    ;   longest(I1, J, A), longest(I, J1, B), N is max(A, B)
    ).

main :- abolish_all_tables, longest(150, 150, _).
