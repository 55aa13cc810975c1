% The tests interpret this program. Leave it as it is.
:- dynamic protects/2, supports/2.

protects(b2, c3).
protects(c3, d4).
protects(d4, e5).

supports(Back, Front) :- supports(Back, Between), protects(Between, Front).
supports(Back, Front) :- protects(Back, Front).

%!  within(+Depth, +Goal) is nondet.
%
%   Goal has a proof whose clauses are nested at most Depth deep.
% Write your clauses here.
