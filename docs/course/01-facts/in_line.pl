% The tests use this position. Leave it as it is.
on(wk, g, 1).
on(wr, d, 1).
on(wn, c, 3).
on(bq, d, 8).
on(bk, h, 8).

%!  in_line(?One, ?Other) is nondet.
%
%   One and Other are different pieces on the same file or the same rank.
% Write your rules here.
