% The tests interpret this program. Leave it as it is.
:- dynamic protects/2, supports/2.

protects(b2, c3).
protects(c3, d4).

supports(Back, Front) :- protects(Back, Front).
supports(Back, Front) :- protects(Back, Between), supports(Between, Front).

%!  proof(+Goal, -Proof) is nondet.
%
%   Proof shows how Goal follows from the clauses.
% Write your clauses here.
