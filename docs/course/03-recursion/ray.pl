% The tests use this board. Leave it as it is.
next_file(a, b).
next_file(b, c).
next_file(c, d).

next_rank(1, 2).
next_rank(2, 3).
next_rank(3, 4).

%!  ray(?From, ?To) is nondet.
%
%   To is one or more diagonal steps up and to the right of From.
% Write your clauses here.
