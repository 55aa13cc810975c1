% The shortest schedule for six jobs on four machines, with the proof that none is shorter.
:- use_module(library(clpfd)).

job([1-3, 2-2, 3-4, 4-2]).
job([2-4, 1-3, 4-3, 3-2]).
job([3-3, 4-4, 1-2, 2-3]).
job([4-2, 3-3, 2-4, 1-4]).
job([1-4, 3-2, 4-3, 2-2]).
job([2-3, 4-2, 3-4, 1-3]).

steps(End, Job, Tasks) :-
    foldl(step, Job, Tasks, 0, Done),
    Done #=< End.

step(Machine-Length, task(Machine, Start, Length), Free, Done) :-
    Start in 0..30,
    Start #>= Free,
    Done #= Start + Length.

% Each pair of tasks on one machine gets a variable that says which comes first.
orders([]) --> [].
orders([Task|Tasks]) --> foldl(order(Task), Tasks), orders(Tasks).

order(task(M, S, L), task(N, T, K)) -->
    (   { M == N }
    ->  [First],
        { First #<==> S + L #=< T, #\ First #<==> T + K #=< S }
    ;   []
    ).

main :-
    findall(Job, job(Job), Jobs),
    End in 0..30,
    maplist(steps(End), Jobs, Lists),
    append(Lists, Tasks),
    phrase(orders(Tasks), Orders),
    once(label([End|Orders])),
    End == 19.
