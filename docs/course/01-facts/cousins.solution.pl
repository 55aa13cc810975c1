% parent(Parent, Child). The tests use this family. Leave it as it is.
parent(tom, bob).
parent(tom, liz).
parent(bob, ann).
parent(bob, pat).
parent(liz, joe).
parent(pat, jim).
parent(joe, eve).

%!  sibling(?One, ?Other) is nondet.
%
%   One and Other are different people with a parent in common.
sibling(One, Other) :-
    parent(Parent, One),
    parent(Parent, Other),
    One \== Other.

%!  cousin(?One, ?Other) is nondet.
%
%   A parent of One is a sibling of a parent of Other.
cousin(One, Other) :-
    parent(Parent, One),
    parent(OtherParent, Other),
    sibling(Parent, OtherParent).
