% won(Winner, Loser): the games of a club evening.
won(ann, bob).
won(eve, ann).
won(ann, joe).
won(eve, bob).
won(joe, bob).

:- dynamic rating/2.

rating(ann, 1500).
rating(bob, 1400).

gain(Player, Points) :-
    retract(rating(Player, Old)),
    New is Old + Points,
    assertz(rating(Player, New)).
