% A week of shifts for six nurses, where 0 is a day off and 3 a night: counts, an automaton and an order.
:- use_module(library(clpfd)).

nurse(Week) :-
    length(Week, 7),
    Week ins 0..3,
    Off in 2..3,
    Nights in 0..2,
    global_cardinality(Week, [0-Off, 1-_, 2-_, 3-Nights]),
    automaton(Week, [source(fresh), sink(fresh), sink(late), sink(night)],
              [ arc(fresh, 0, fresh), arc(fresh, 1, fresh), arc(fresh, 2, late), arc(fresh, 3, night),
                arc(late, 0, fresh), arc(late, 2, late), arc(late, 3, night),
                arc(night, 0, fresh), arc(night, 3, night)
              ]).

day(Shifts) :-
    global_cardinality(Shifts, [0-2, 1-2, 2-1, 3-1]).

main :-
    length(Weeks, 6),
    maplist(nurse, Weeks),
    transpose(Weeks, Days),
    maplist(day, Days),
    lex_chain(Weeks),
    append(Days, Shifts),
    aggregate_all(count, limit(20, label(Shifts)), 20).
