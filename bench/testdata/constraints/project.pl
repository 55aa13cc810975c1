% Nine tasks that share three workers, by cumulative/2 and a search for the earliest end.
:- use_module(library(clpfd)).

task(End, Length-Workers, task(Start, Length, Done, Workers, _), Start) :-
    Start in 0..14,
    Done #= Start + Length,
    Done #=< End.

main :-
    End in 13..16,
    maplist(task(End), [4-2, 3-2, 3-1, 2-3, 2-1, 5-1, 1-2, 2-2, 1-1], Tasks, Starts),
    cumulative(Tasks, [limit(3)]),
    once(labeling([min(End)], [End|Starts])),
    End == 13.
