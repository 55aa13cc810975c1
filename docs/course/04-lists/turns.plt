:- begin_tests(turns).

test('before the game, neither side has moved', set(White-Black == [[]-[]])) :-
    turns([], White, Black).

test('the moves go to White and Black in turn', set(White-Black == [[e4, nf3]-[e5, nc6]])) :-
    turns([e4, e5, nf3, nc6], White, Black).

test('a game can end on a move by White', set(White-Black == [[d4, c4, nc3]-[d5, e6]])) :-
    turns([d4, d5, c4, e6, nc3], White, Black).

test('it puts a game together again', set(Moves == [[e4, c5, nf3]])) :-
    turns(Moves, [e4, nf3], [c5]).

:- end_tests(turns).

valid_query(turns(Moves, White, Black)) :-
    (   is_list(Moves)
    ->  true
    ;   ( same_length(White, Black) ; same_length(White, [_|Black]) )
    ).
