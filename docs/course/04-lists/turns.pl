%!  turns(?Moves, ?White, ?Black) is semidet.
%
%   White has the first, third, fifth ... of Moves, and Black has the others.
% Write your clauses here.
