:- begin_tests(entrant).

test('a draw of one player has that name', set(Name == [ann])) :-
    entrant(player(ann), Name).

test('a match has both its players', set(Name == [ann, bob])) :-
    entrant(match(player(ann), player(bob)), Name).

test('it looks to any depth, in both halves', set(Name == [ann, bob, eve, joe, liz])) :-
    entrant(match(match(player(ann), match(player(bob), player(eve))), match(player(joe), player(liz))), Name).

test('it does not find someone who is not there', fail) :-
    entrant(match(player(ann), player(bob)), tom).

:- end_tests(entrant).

valid_query(entrant(_, _)).
