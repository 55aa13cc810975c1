:- begin_tests(enemies).

test('a white king and a black pawn are enemies', nondet) :-
    enemies(wk, bp).

test('it holds the other way round too', nondet) :-
    enemies(bp, wk).

test('two white pieces are not enemies', fail) :-
    enemies(wk, wq).

test('it lists the enemies of a piece', set(Other == [wb, wk, wn, wp, wq, wr])) :-
    enemies(bn, Other).

test('it lists who has a piece as an enemy', set(One == [bb, bk, bn, bp, bq, br])) :-
    enemies(One, wr).

:- end_tests(enemies).

valid_query(enemies(_, _)).
