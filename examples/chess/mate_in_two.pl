% A solver for "White to play and mate in two".
%
%   chessprolog examples/chess/mate_in_two.pl -g "solve('kbK5/pp6/1P6/8/8/8/8/R7 w - -')"

%!  solve(+Fen) is semidet.
%
%   Prints a key move, and the mate that answers each defence. Fails if there is
%   no mate in two.
solve(Fen) :-
    fen_position(Fen, Position),
    mate_in_two(Position, Key),
    !,
    move_san(Position, Key, San),
    format("1. ~w~n", [San]),
    make_move(Position, Key, Next),
    forall(legal_move(Next, Defence), print_line(Next, Defence)).

print_line(Position, Defence) :-
    make_move(Position, Defence, Next),
    once(mate_in_one(Next, Mate)),
    move_san(Position, Defence, DefenceSan),
    move_san(Next, Mate, MateSan),
    format("   1... ~w 2. ~w~n", [DefenceSan, MateSan]).

%!  mate_in_two(+Position, -Key) is nondet.
%
%   After the move Key, every defence allows a mate in one.
mate_in_two(Position, Key) :-
    legal_move(Position, Key),
    make_move(Position, Key, Next),
    \+ game_status(Next, stalemate),    % no defence, but no mate either
    forall(legal_move(Next, Defence),
           ( make_move(Next, Defence, Last),
             mate_in_one(Last, _)
           )).

%!  mate_in_one(+Position, -Move) is nondet.
mate_in_one(Position, Move) :-
    legal_move(Position, Move),
    make_move(Position, Move, Next),
    game_status(Next, checkmate).
