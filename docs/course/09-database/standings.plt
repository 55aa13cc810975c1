:- begin_tests(standings).

test('a player who has not won has 0', set(Table == [[ann-0]])) :-
    standings([ann], [], Table).

test('the player with the most wins comes first', set(Table == [[eve-2, ann-1, bob-0]])) :-
    standings([ann, bob, eve], [won(eve, ann), won(ann, bob), won(eve, bob)], Table).

test('beating the same player twice is two wins', set(Table == [[bob-2, ann-0]])) :-
    standings([ann, bob], [won(bob, ann), won(bob, ann)], Table).

test('players who are level go in alphabetical order', set(Table == [[bob-1, eve-1, joe-1, ann-0]])) :-
    standings([eve, ann, joe, bob], [won(joe, ann), won(bob, ann), won(eve, ann)], Table).

:- end_tests(standings).

valid_query(standings(Players, Games, _)) :-
    is_set(Players),
    forall(member(won(Winner, Loser), Games), (select(Winner, Players, Others), member(Loser, Others))).
