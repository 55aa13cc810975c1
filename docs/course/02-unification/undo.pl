%!  undo(?Move, ?Back) is semidet.
%
%   Back returns the piece of Move to where it came from.
% Write your clauses here.
