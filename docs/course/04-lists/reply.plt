:- begin_tests(reply).

test('it finds the reply to the first move, and no later move', set(Reply == [e5])) :-
    reply(e4, Reply, [e4, e5, nf3, nc6]).

test('the last move has no reply', fail) :-
    reply(nc6, _, [e4, e5, nf3, nc6]).

test('it lists every move with the next', set(Move-Reply == [e4-e5, e5-nf3, nf3-nc6])) :-
    reply(Move, Reply, [e4, e5, nf3, nc6]).

test('a move that is played twice has two replies', set(Reply == [d5, nf6])) :-
    reply(nf3, Reply, [nf3, nf6, ng1, ng8, nf3, d5]).

:- end_tests(reply).

valid_query(reply(_, _, _)).
