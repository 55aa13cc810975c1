% ban: movable/4, king_movable/4, queen_movable/4, rook_movable/4, bishop_movable/4, knight_movable/4, pawn_movable/4
% ban: move_error/5, move_error_text/5

:- begin_tests(can_move).

test('a king moves one square', nondet) :-
    can_move(8, [[wk,8,5]], [8,5], [7,4]).

test('there is no move from an empty square', fail) :-
    can_move(8, [[wk,8,5]], [4,4], [4,5]).

test('no piece stays where it is', fail) :-
    can_move(8, [[wk,8,5]], [8,5], [8,5]).

test('no piece leaves the board', fail) :-
    member([Row, Column], [[0,1], [2,1], [1,0], [1,2]]),
    can_move(1, [[wk,1,1]], [1,1], [Row, Column]).

test('a king takes the other colour, and not its own', set(To == [[2,2], [2,3], [2,4], [3,2], [4,2], [4,3], [4,4]])) :-
    between(1, 5, Row), between(1, 5, Column), To = [Row, Column],
    can_move(5, [[wk,3,3], [wp,3,4], [bp,2,2]], [3,3], To).

test('a knight jumps over anything', set(To == [[1,2], [1,4], [2,1], [2,5], [4,1], [4,5], [5,2]])) :-
    between(1, 5, Row), between(1, 5, Column), To = [Row, Column],
    can_move(5, [[bn,3,3], [wp,2,3], [bp,2,2], [bp,3,2], [wp,4,4], [wq,1,2], [bq,5,4]], [3,3], To).

test('a rook moves along its row and its column', set(To == [[1,3], [2,1], [2,2], [2,4], [3,3], [4,3]])) :-
    between(1, 4, Row), between(1, 4, Column), To = [Row, Column],
    can_move(4, [[wr,2,3]], [2,3], To).

test('a rook stops at the first piece, in each direction', set(To == [[3,4], [4,2], [4,3], [4,5], [5,4], [6,4]])) :-
    between(1, 7, Row), between(1, 7, Column), To = [Row, Column],
    can_move(7, [[wr,4,4], [wp,2,4], [bp,4,2], [bp,4,5], [bp,6,4]], [4,4], To).

test('a bishop moves along its diagonals', set(To == [[1,2], [1,4], [3,2], [3,4], [4,1]])) :-
    between(1, 4, Row), between(1, 4, Column), To = [Row, Column],
    can_move(4, [[bb,2,3]], [2,3], To).

test('a bishop stops at the first piece, in each direction', set(To == [[2,2], [3,3], [3,5], [5,3], [5,5], [6,6]])) :-
    between(1, 7, Row), between(1, 7, Column), To = [Row, Column],
    can_move(7, [[bb,4,4], [wp,2,2], [bp,2,6], [wp,5,3], [wp,6,6], [wp,4,5]], [4,4], To).

test('a queen is a rook and a bishop', set(To == [[1,2], [1,3], [2,1], [2,2], [3,1], [4,1]])) :-
    between(1, 4, Row), between(1, 4, Column), To = [Row, Column],
    can_move(4, [[wq,1,1], [bp,1,3], [wp,3,3]], [1,1], To).

test('a white pawn moves one square up, and takes nothing', set(To == [[6,2]])) :-
    between(1, 8, Row), between(1, 8, Column), To = [Row, Column],
    can_move(8, [[wp,7,2], [bp,6,1]], [7,2], To).

test('a black pawn moves one square down', set(To == [[3,2]])) :-
    between(1, 8, Row), between(1, 8, Column), To = [Row, Column],
    can_move(8, [[bp,2,2], [wp,3,3]], [2,2], To).

test('a white pawn needs an empty square', fail) :-
    can_move(8, [[wp,5,5], [bp,4,5]], [5,5], [4,5]).

test('a black pawn needs an empty square', fail) :-
    can_move(8, [[wp,5,5], [bp,4,5]], [4,5], [5,5]).

test('the board can be larger than 8', nondet) :-
    can_move(12, [[wq,12,1]], [12,1], [1,12]).

:- end_tests(can_move).
