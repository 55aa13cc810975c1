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
% Write your rule here.

%!  cousin(?One, ?Other) is nondet.
%
%   A parent of One is a sibling of a parent of Other.
% Write your rule here.
