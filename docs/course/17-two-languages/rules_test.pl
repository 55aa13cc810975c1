% The rules in Prolog agree with the rules in Go.

:- ensure_loaded(rules).

:- begin_tests(rules).

test(random_boards) :-
    check_movable(can_move).

test(every_move, [forall(famous_board(_, Pieces)), true(InProlog == InGo)]) :-
    setof(From-To, can_move(8, Pieces, From, To), InProlog),
    setof(From-To, movable(8, Pieces, From, To), InGo).

:- end_tests(rules).
