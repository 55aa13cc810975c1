% A small alpha-beta player. You have White: type moves such as e4 or Nf3, or quit.
%
%   chessprolog examples/chess/player.pl -g play

%!  play is det.
%!  play(+Position, +Depth) is det.
%
%   You move first, and the program answers after looking Depth plies ahead.
play :-
    initial_position(Position),
    play(Position, 3).

play(Position, Depth) :-
    turn(you, Position, Depth).

turn(_, Position, _) :-
    game_status(Position, Status),
    \+ memberchk(Status, [in_play, check]),
    !,
    draw(Position),
    format("Game over: ~w.~n", [Status]).
turn(you, Position, Depth) :-
    draw(Position),
    (   your_move(Position, Next)
    ->  turn(program, Next, Depth)
    ;   writeln('Goodbye.')
    ).
turn(program, Position, Depth) :-
    best_move(Position, Depth, Move),
    move_san(Position, Move, San),
    format("I play ~w.~n", [San]),
    make_move(Position, Move, Next),
    turn(you, Next, Depth).

draw(position(Pieces, _, _, _, _, _)) :-
    print_board(8, Pieces, letters).

% your_move(+Position, -Next) asks until it gets a legal move. It fails if you quit.
your_move(Position, Next) :-
    write('Your move: '),
    flush_output,
    read_line_to_string(user_input, Line),
    Line \== end_of_file,
    normalize_space(string(Text), Line),
    Text \== "quit",
    catch(your_own_move(Position, Text, Next),
          error(_, context(_, Why)),
          ( writeln(Why),
            your_move(Position, Next)
          )).

% make_move/3 takes a null move too, but you may not pass.
your_own_move(Position, Text, Next) :-
    make_move(Position, Text, Next),
    (   legal_move(Position, Text)
    ->  true
    ;   throw(error(domain_error(legal_move, Text), context(_, 'you cannot pass')))
    ).

%!  best_move(+Position, +Depth, -Move) is det.
%
%   Move scores best when both sides play their best for Depth plies.
best_move(Position, Depth, Move) :-
    ordered_moves(Position, Moves),
    best(Moves, Position, Depth, -1000000-none, 1000000, _-Move).

% best(+Moves, +Position, +Depth, +SoFar, +Beta, -Best): SoFar and Best are
% Score-Move pairs. The opponent can already hold the score to Beta by playing
% otherwise, so once it is reached the remaining moves do not matter.
best([Move|Moves], Position, Depth, Alpha-Leader, Beta, Best) :-
    Alpha < Beta,
    !,
    make_move(Position, Move, Next),
    Left is Depth - 1,
    Low is -Beta,
    High is -Alpha,
    score(Next, Left, Low, High, Theirs),
    Score is -Theirs,
    (   Score > Alpha
    ->  best(Moves, Position, Depth, Score-Move, Beta, Best)
    ;   best(Moves, Position, Depth, Alpha-Leader, Beta, Best)
    ).
best(_, _, _, Best, _, Best).

% score(+Position, +Depth, +Alpha, +Beta, -Score): for the side to move.
score(Position, Depth, Alpha, Beta, Score) :-
    game_status(Position, Status),
    (   Status == checkmate
    ->  Score is -100000 - Depth        % the sooner the mate, the worse
    ;   \+ memberchk(Status, [in_play, check])
    ->  Score = 0
    ;   Depth =:= 0
    ->  Position = position(Pieces, Side, _, _, _, _),
        balance(Pieces, Side, 0, Score)
    ;   ordered_moves(Position, Moves),
        best(Moves, Position, Depth, Alpha-none, Beta, Score-_)
    ).

% Captures of big pieces come first: a good move found early prunes the most.
ordered_moves(Position, Moves) :-
    Position = position(Pieces, _, _, _, _, _),
    findall(Rank-Move,
            ( legal_move(Position, Move),
              Move = move(_, To, _),
              (   memberchk([Id|To], Pieces)
              ->  piece(Id, _, Kind),
                  worth(Kind, Worth),
                  Rank is -Worth
              ;   Rank = 0
              )
            ),
            Ranked),
    keysort(Ranked, Sorted),
    pairs_values(Sorted, Moves).

% balance(+Pieces, +Side, +SoFar, -Score) counts material, and a little for
% standing near the centre.
balance([], _, Score, Score).
balance([[Id, Row, Column]|Pieces], Side, SoFar, Score) :-
    piece(Id, Colour, Kind),
    worth(Kind, Worth),
    pull(Kind, Pull),
    Value is Worth - Pull * (abs(2 * Row - 9) + abs(2 * Column - 9)),
    (   Colour == Side
    ->  Sum is SoFar + Value
    ;   Sum is SoFar - Value
    ),
    balance(Pieces, Side, Sum, Score).

worth(pawn, 100).
worth(knight, 320).
worth(bishop, 330).
worth(rook, 500).
worth(queen, 900).
worth(king, 0).

% How much each kind wants the centre.
pull(pawn, 2).
pull(knight, 3).
pull(bishop, 2).
pull(rook, 0).
pull(queen, 0).
pull(king, 0).
