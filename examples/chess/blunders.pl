% Finds the blunders in games that an engine has scored with %eval comments, and
% writes those games out. The list of blunders goes to standard error.
%
%   chessprolog examples/chess/blunders.pl -g "blunders('examples/chess/annotated.pgn')" > blunders.pgn

%!  blunders(+File) is det.
%
%   Writes each game of File that has a blunder, as PGN.
blunders(File) :-
    forall(( pgn_game(File, Game),
             findall(Ply, blunder(Game, Ply), Plies),
             Plies \== []
           ),
           ( forall(member(Ply, Plies), report(Game, Ply)),
             write_pgn(Game)
           )).

%!  blunder(+Game, -Ply) is nondet.
%
%   The move at Ply costs its player two pawns or more.
blunder(Game, Ply) :-
    findall(At-Score, game_eval(Game, At, Score), Scores),
    nextto(Previous-Before, Ply-After, Scores),
    Ply =:= Previous + 1,
    pawns(Before, Old),
    pawns(After, New),
    abs(Old - New) >= 2,
    game_position(Game, Previous, position(_, Mover, _, _, _, _)),
    worse_for(Mover, Old, New).

worse_for(white, Old, New) :- New < Old.
worse_for(black, Old, New) :- New > Old.

% pawns(+Score, -Pawns): a lead of ten pawns wins as surely as a mate, so a
% slower win is no blunder. mate(0) has no sign, and no worth here.
pawns(mate(Moves), Pawns) :-
    !,
    Moves =\= 0,
    Pawns is 10 * sign(Moves).
pawns(Score, Pawns) :-
    Pawns is max(-10, min(10, Score)).

% Strings are freed and atoms are not, so a file of any length fits in memory.
report(Game, Ply) :-
    (   game_tag_string(Game, 'Event', Event)
    ->  true
    ;   Event = "?"
    ),
    Previous is Ply - 1,
    game_position(Game, Previous, position(_, Mover, _, _, _, Number)),
    dots(Mover, Dots),
    game_move(Game, Ply, San),
    format(user_error, "~q: ~w~w ~w is a blunder~n", [Event, Number, Dots, San]).

dots(white, '.').
dots(black, '...').
