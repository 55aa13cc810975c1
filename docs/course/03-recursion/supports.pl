% protects(Back, Front): pawns, named by their squares. The tests use these facts. Leave them as they are.
protects(b2, c3).
protects(c3, d4).
protects(e3, d4).
protects(d4, e5).

%!  supports(?Back, ?Front) is nondet.
%
%   Back protects Front, directly or along a chain.
supports(Back, Front) :-
    protects(Back, Front).
supports(Back, Front) :-
    supports(Back, Between),
    supports(Between, Front).
