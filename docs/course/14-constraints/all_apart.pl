%!  all_apart(+List) is semidet.
%
%   No two items of List are the same, now or later.
% Write your clauses here.
