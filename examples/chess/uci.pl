% The Universal Chess Interface around player.pl, so that it plays in a chess GUI.
% To enter a program of your own, load its best_move/3 instead.
%
%   chessprolog examples/chess/uci.pl -g uci

:- ensure_loaded(player).

%!  uci is det.
%
%   Obeys a GUI's commands until `quit` or the end of the input.
uci :-
    initial_position(Position),
    serve(Position).

serve(Position) :-
    next_command(Words),
    (   Words = [quit|_]
    ->  true
    ;   catch(obey(Words, Position, Next), error(Error, _), complain(Error, Position, Next)),
        flush_output,
        serve(Next)
    ).

next_command(Words) :-
    flush_output,
    read_line_to_string(user_input, Line),
    (   Line == end_of_file
    ->  Words = [quit]
    ;   normalize_space(atom(Text), Line),
        atomic_list_concat(Words, ' ', Text)
    ).

complain(Error, Position, Position) :-
    format("info string ~q~n", [Error]).

% obey(+Words, +Position, -Next). The protocol says to ignore an unknown command.
obey([uci], Position, Position) :-
    !,
    format("id name chessprolog~nid author player.pl~nuciok~n").
obey([isready], Position, Position) :-
    !,
    writeln(readyok).
obey([position|Words], _, Position) :-
    (   append(Setup, [moves|Moves], Words)
    ->  true
    ;   Setup = Words,
        Moves = []
    ),
    start(Setup, Start),
    !,
    foldl(play_move, Moves, Start, Position).
obey([go|Limits], Position, Position) :-
    !,
    depth(Limits, Position, Depth),
    (   legal_move(Position, _)
    ->  best_move(Position, Depth, Move),
        move_uci(Position, Move, Uci)
    ;   Uci = '0000'
    ),
    (   memberchk(infinite, Limits)
    ->  format("info depth ~w pv ~w~n", [Depth, Uci]),
        wait_for_stop
    ;   true
    ),
    format("bestmove ~w~n", [Uci]).
obey(_, Position, Position).

start([startpos], Position) :-
    initial_position(Position).
start([fen|Fields], Position) :-
    atomic_list_concat(Fields, ' ', Fen),
    fen_position(Fen, Position).

play_move(Move, Position, Next) :-
    make_move(Position, Move, Next).

% depth(+Limits, +Position, -Depth): the search cannot be interrupted, so it
% looks less far when time is short.
depth(Limits, _, Depth) :-
    limit(depth, Limits, Asked),
    !,
    Depth is max(1, Asked).
depth(Limits, Position, Depth) :-
    (   milliseconds(Limits, Position, Time),
        Time < 2000
    ->  (   Time < 200
        ->  Depth = 1
        ;   Depth = 2
        )
    ;   Depth = 3
    ).

% milliseconds(+Limits, +Position, -Time) is the time for this move.
milliseconds(Limits, _, Time) :-
    limit(movetime, Limits, Time),
    !.
milliseconds(Limits, position(_, Side, _, _, _, _), Time) :-
    clock(Side, Name),
    limit(Name, Limits, Left),
    Time is Left // 30.

clock(white, wtime).
clock(black, btime).

limit(Name, Limits, Number) :-
    nextto(Name, Word, Limits),
    atom_number(Word, Number).

% After `go infinite`, the move must wait until the GUI asks for it.
wait_for_stop :-
    next_command(Words),
    (   Words = [stop|_]
    ->  true
    ;   Words = [quit|_]
    ->  halt
    ;   Words = [isready|_]
    ->  writeln(readyok),
        wait_for_stop
    ;   wait_for_stop
    ).
