%!  times(+N, :Step, +Start, -End) is nondet.
%
%   N steps lead from Start to End.
times(0, _, End, End).
times(N, Step, Start, End) :-
    N > 0,
    call(Step, Start, Next),
    Fewer is N - 1,
    times(Fewer, Step, Next, End).
