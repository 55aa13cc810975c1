%!  parent(?Parent, ?Child) is nondet.
parent(tom, bob).
parent(tom, liz).
parent(bob, ann).
parent(bob, pat).
parent(pat, jim).

%!  grandparent(?Old, ?Young) is nondet.
grandparent(Old, Young) :- parent(Old, Middle), parent(Middle, Young).

%!  sibling(?One, ?Other) is nondet.
sibling(One, Other) :- parent(Parent, One), parent(Parent, Other), One \= Other.

%!  ancestor(?Old, ?Young) is nondet.
ancestor(Old, Young) :- parent(Old, Young).
ancestor(Old, Young) :- parent(Old, Middle), ancestor(Middle, Young).

%!  generations(?Old, ?Young, -Count) is nondet.
generations(Old, Young, 1) :- parent(Old, Young).
generations(Old, Young, Count) :- parent(Old, Middle), generations(Middle, Young, Below), Count is Below + 1.
