% The tests use these facts. Leave them as they are.
next_file(a, b).
next_file(b, c).
next_file(c, d).
next_file(d, e).
next_file(e, f).
next_file(f, g).
next_file(g, h).

%!  left_of(?Left, ?Right) is nondet.
%
%   The file Left is somewhere to the left of the file Right.
left_of(Left, Right) :-
    next_file(Left, Right).
left_of(Left, Right) :-
    next_file(Left, Between),
    left_of(Between, Right).
