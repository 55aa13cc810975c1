%!  solve(+Goal) is nondet.
%
%   Proves a goal about the dynamic predicates below.
solve(true) :- !.
solve((First, Second)) :- !, solve(First), solve(Second).
solve((Either ; Or)) :- !, ( solve(Either) ; solve(Or) ).
solve(Goal) :- clause(Goal, Body), solve(Body).

:- dynamic slides/1, long_range/1.
slides(rook).
slides(bishop).
long_range(Piece) :- slides(Piece) ; slides(rook), slides(bishop), queen(Piece).

:- dynamic queen/1.
queen(queen).
