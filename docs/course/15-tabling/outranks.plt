:- begin_tests(outranks).

test('a player with no wins outranks nobody', fail) :-
    outranks(joe, _).

test('it follows a chain through the circle, and then stops', set(Other == [ann, bob, eve, joe])) :-
    outranks(liz, Other).

test('nobody outranks a player who never lost', fail) :-
    outranks(_, liz).

test('the players in the circle outrank themselves', set(Player == [ann, bob, eve])) :-
    outranks(Player, Player).

:- end_tests(outranks).
