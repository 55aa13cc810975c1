% A search of a PGN file for knight forks.
%
%   chessprolog examples/chess/forks.pl -g "forks('examples/chess/games.pgn')"

%!  forks(+File) is det.
%
%   Prints every knight fork in the games of File.
forks(File) :-
    forall(( pgn_game(File, Game),
             fork(Game, Ply, Victims)
           ),
           print_fork(Game, Ply, Victims)).

%!  fork(+Game, -Ply, -Victims) is nondet.
%
%   The move at Ply brings a knight to attack two or more of the enemy's king,
%   queens and rooks. Victims lists their kinds.
fork(Game, Ply, Victims) :-
    game_move(Game, Ply, San),
    sub_atom(San, 0, 1, _, 'N'),
    Previous is Ply - 1,
    game_position(Game, Previous, Before),
    move_san(Before, move(_, Knight, _), San),
    game_position(Game, Ply, After),
    findall(Kind, victim(After, Knight, Kind), Victims),
    Victims = [_, _|_].

victim(Position, Knight, Kind) :-
    Position = position(Pieces, Enemy, _, _, _, _),
    attacks(Position, Knight, Square),
    memberchk([Id|Square], Pieces),
    piece(Id, Enemy, Kind),
    memberchk(Kind, [king, queen, rook]).

print_fork(Game, Ply, Victims) :-
    (   game_tag(Game, 'Event', Event)
    ->  true
    ;   Event = '?'
    ),
    Previous is Ply - 1,
    game_position(Game, Previous, position(_, Side, _, _, _, Number)),
    dots(Side, Dots),
    game_move(Game, Ply, San),
    atomic_list_concat(Victims, ' and ', Text),
    format("~w: ~w~w ~w forks ~w~n", [Event, Number, Dots, San, Text]).

dots(white, '.').
dots(black, '...').
