% A knight on a board of size 3. It can never get to b2.
jump(a1, b3). jump(b3, c1). jump(c1, a2). jump(a2, c3).
jump(c3, b1). jump(b1, a3). jump(a3, c2). jump(c2, a1).

:- table reaches/2.

reaches(From, To) :-
    reaches(From, Between),
    jump(Between, To).
reaches(From, To) :-
    jump(From, To).

% walks(+Squares, -Ways): a pawn that may always step one square or two has so many ways to go that far.
:- table walks/2.

walks(0, 1).
walks(1, 1).
walks(Squares, Ways) :-
    Squares > 1,
    One is Squares - 1,
    Two is Squares - 2,
    walks(One, AfterOne),
    walks(Two, AfterTwo),
    Ways is AfterOne + AfterTwo.

:- table distance(_, _, min).

distance(Square, Square, 0).
distance(From, To, Jumps) :-
    distance(From, Between, Fewer),
    ( jump(Between, To) ; jump(To, Between) ),
    Jumps is Fewer + 1.
