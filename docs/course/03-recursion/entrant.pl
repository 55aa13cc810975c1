%!  entrant(+Draw, ?Name) is nondet.
%
%   player(Name) is somewhere in Draw. A draw is player(Name) or match(Draw, Draw).
% Write your clauses here.
