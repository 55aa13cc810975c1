% A game solved by negation: nim with three heaps.
:- table wins/1.
wins(Heaps) :-
    select(Heap, Heaps, Others),
    between(1, Heap, Taken),
    Left is Heap - Taken,
    msort([Left|Others], Next),
    tnot(wins(Next)).

main :- abolish_all_tables, wins([15,20,25]).
