%!  final(+List, ?Item) is semidet.
%
%   Item is the last in List.
% Write your clauses here.
