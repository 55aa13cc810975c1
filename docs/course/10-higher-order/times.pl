%!  times(+N, :Step, +Start, -End) is nondet.
%
%   N steps lead from Start to End.
% Write your clauses here.
