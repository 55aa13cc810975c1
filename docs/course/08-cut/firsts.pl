%!  firsts(+List, -Firsts) is det.
%
%   Firsts has each item of List once, where it first appears.
% Write your clauses here.
