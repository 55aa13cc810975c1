% The tests use these results. Leave them as they are.
beat(ann, bob).
beat(bob, eve).
beat(eve, ann).
beat(eve, joe).
beat(liz, bob).

%!  outranks(?One, ?Other) is nondet.
%
%   A chain of wins leads from One to Other.
:- table outranks/2.

outranks(One, Other) :-
    beat(One, Other).
outranks(One, Other) :-
    beat(One, Between),
    outranks(Between, Other).
