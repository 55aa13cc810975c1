:- begin_tests(wins).

test('the top row wins', set(Player == [x])) :-
    wins(Player, grid(x,x,x, o,o,empty, empty,empty,o)).

test('the middle column wins', set(Player == [o])) :-
    wins(Player, grid(x,o,x, empty,o,x, empty,o,empty)).

test('a drawn game has no winner', fail) :-
    wins(_, grid(x,o,x, x,o,o, o,x,x)).

test('three empty cells do not win', fail) :-
    wins(_, grid(x,o,x, empty,empty,empty, o,x,o)).

test('each of the eight lines wins', [forall(three(Mark, Grid, line)), nondet]) :-
    wins(Mark, Grid).

test('no other three cells win', [forall(three(Mark, Grid, scattered)), fail]) :-
    wins(Mark, Grid).

three(Mark, Grid, Kind) :-
    member(Mark, [x, o]),
    between(1, 9, A), between(A, 9, B), A < B, between(B, 9, C), B < C,
    (   memberchk([A,B,C], [[1,2,3], [4,5,6], [7,8,9], [1,4,7], [2,5,8], [3,6,9], [1,5,9], [3,5,7]])
    ->  Kind = line
    ;   Kind = scattered
    ),
    findall(Cell, (between(1, 9, I), (memberchk(I, [A,B,C]) -> Cell = Mark ; Cell = empty)), Cells),
    Grid =.. [grid|Cells].

:- end_tests(wins).

valid_query(wins(Player, Grid)) :-
    Player \== empty,
    \+ ( wins(x, Grid), wins(o, Grid) ).
