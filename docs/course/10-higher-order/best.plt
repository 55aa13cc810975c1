:- begin_tests(best).

test('the only item is the best', set(Best == [rook])) :-
    best(atom_length, [rook], Best).

test('it gives the item with the highest score', set(Best == [knight])) :-
    best(atom_length, [rook, knight, queen], Best).

test('of several that are level, it gives the first', set(Best == [pawn])) :-
    best(atom_length, [k, pawn, rook, king], Best).

test('the scores may all be negative', set(Best == [3])) :-
    best(plus(-10), [1, 2, 3], Best).

test('the empty list has no best', fail) :-
    best(atom_length, [], _).

:- end_tests(best).

valid_query(best(Score, List, _)) :-
    catch(maplist(Score, List, _), error(type_error(_, _), _), fail).
