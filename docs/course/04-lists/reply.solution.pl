%!  reply(?Move, ?Reply, +Moves) is nondet.
%
%   Reply comes straight after Move in Moves.
reply(Move, Reply, Moves) :-
    append(_, [Move, Reply|_], Moves).
