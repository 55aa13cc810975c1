%!  standings(+Players, +Games, -Table) is det.
%
%   Table has Player-Wins for each of the Players: most wins first, and then by name.
standings(Players, Games, Table) :-
    findall(Key-Player, (member(Player, Players), wins(Player, Games, Wins), Key is -Wins), Keyed),
    msort(Keyed, Sorted),
    findall(Player-Wins, (member(Key-Player, Sorted), Wins is -Key), Table).

wins(Player, Games, Wins) :-
    aggregate_all(count, member(won(Player, _), Games), Wins).
