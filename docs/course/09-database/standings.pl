%!  standings(+Players, +Games, -Table) is det.
%
%   Table has Player-Wins for each of the Players: most wins first, and then by name.
% Write your clauses here.
