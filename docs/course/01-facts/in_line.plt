:- begin_tests(in_line).

test('the facts of on/3 are as they were given',
     set(Piece-File-Rank == [bk-h-8, bq-d-8, wk-g-1, wn-c-3, wr-d-1])) :-
    on(Piece, File, Rank).

test('two pieces on one file are in line', nondet) :-
    in_line(wr, bq).

test('two pieces on one rank are in line', nondet) :-
    in_line(wr, wk).

test('a piece is not in line with itself', fail) :-
    in_line(wr, wr).

test('pieces that share neither file nor rank are not in line', fail) :-
    in_line(wk, bq).

test('it lists what is in line with a piece', set(Other == [bk, wr])) :-
    in_line(bq, Other).

test('it lists every pair', set(One-Other == [bk-bq, bq-bk, bq-wr, wk-wr, wr-bq, wr-wk])) :-
    in_line(One, Other).

:- end_tests(in_line).

valid_query(in_line(_, _)).
