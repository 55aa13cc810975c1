%!  leader(+Balance, ?Leader) is semidet.
%
%   Leader is white from 2 up, black from -2 down, and otherwise nobody.
% Write your clauses here.
