% Facts, queries and rules.

%!  parent(?Parent, ?Child) is nondet.
parent(tom, bob).
parent(tom, liz).
parent(bob, ann).
parent(bob, pat).
parent(pat, jim).

%!  grandparent(?Grandparent, ?Grandchild) is nondet.
grandparent(Old, Young) :-
    parent(Old, Middle),
    parent(Middle, Young).

%!  sibling(?One, ?Other) is nondet.
sibling(One, Other) :-
    parent(Parent, One),
    parent(Parent, Other),
    One \== Other.

%!  ancestor(?Ancestor, ?Descendant) is nondet.
ancestor(Old, Young) :-
    parent(Old, Young).
ancestor(Old, Young) :-
    parent(Old, Middle),
    ancestor(Middle, Young).
