% ban: append/3, flatten/2

:- begin_tests(names).

test('one player is one name', set(Names == [[ann]])) :-
    phrase(names(player(ann)), Names).

test('the upper half comes first', set(Names == [[joe, ann]])) :-
    phrase(names(match(player(joe), player(ann))), Names).

test('the list is flat, however deep the draw', set(Names == [[ann, bob, eve, joe, liz]])) :-
    phrase(names(match(match(player(ann), match(player(bob), player(eve))), match(player(joe), player(liz)))), Names).

test('more can follow the names', set(Names == [[ann, bob, tom]])) :-
    phrase(names(match(player(ann), player(bob))), Names, [tom]).

:- end_tests(names).

valid_query(names(_, _, _)).
