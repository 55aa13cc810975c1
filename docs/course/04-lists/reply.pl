%!  reply(?Move, ?Reply, +Moves) is nondet.
%
%   Reply comes straight after Move in Moves.
% Write your clauses here.
