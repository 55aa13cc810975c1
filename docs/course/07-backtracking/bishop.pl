%!  bishop(+Size, +From, ?To) is nondet.
%
%   A bishop that is alone on the board can move from From to To.
% Write your clauses here.
