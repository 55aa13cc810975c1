% Timing

%!  time(:Goal) is nondet.
%
%   Runs Goal, and prints the inferences and the time that it has taken
%   on user_error.
%
%   ?- time(numlist(1, 3, L)).
%   L = [1,2,3]
time(Goal) :-
    clocks(Start),
    (   call(Goal)
    *-> report(Start)
    ;   report(Start),
        fail
    ).

clocks(clocks(Inferences, CPU, Wall)) :-
    get_time(Wall),
    statistics(cputime, CPU),
    statistics(inferences, Inferences).

report(clocks(Inferences0, CPU0, Wall0)) :-
    clocks(clocks(Inferences1, CPU1, Wall1)),
    Inferences is Inferences1 - Inferences0,
    CPU is CPU1 - CPU0,
    Wall is Wall1 - Wall0,
    Share is round(100 * CPU / max(Wall, 1.0e-6)),
    Speed is round(Inferences / max(CPU, 1.0e-6)),
    flush_output(user_output),
    format(user_error, "% ~D inferences, ~3f CPU in ~3f seconds (~d% CPU, ~d Lips)~n",
           [Inferences, CPU, Wall, Share, Speed]).

%!  statistics is det.
%
%   Prints the time, the inferences and the memory used on user_error.
%
%   ?- statistics, X = done.
%   X = done
statistics :-
    statistics(cputime, CPU),
    statistics(inferences, Inferences),
    statistics(memory, [Bytes|_]),
    Kilobytes is Bytes // 1024,
    flush_output(user_output),
    format(user_error, "% ~3f seconds cpu time for ~D inferences~n% ~D KB of memory in use~n",
           [CPU, Inferences, Kilobytes]).
