%!  best(:Score, +List, -Best) is semidet.
%
%   Best is the first item of List with the highest score.
% Write your clauses here.
