% What the page asks about the games that the user has pasted.

%!  game_tags(-Tags) is nondet.
%
%   Tags has a [Name, Value] for each tag that the page shows, of each game in turn.
game_tags(Tags) :-
    pgn_game('pasted.pgn', Game),
    findall([Name, Value],
            ( member(Name, ['White', 'Black', 'Event', 'Date', 'Result']),
              game_tag_string(Game, Name, Value)
            ),
            Tags).

%!  game_ply(+N, -Depth, -San, -Fen, -Status, -Signs, -Comments) is nondet.
%
%   Each ply of the Nth game in the order of its text, so a move is followed by its variations.
%   Each line opens with its first position, whose San is ''. The main line has Depth 0.
game_ply(N, Depth, San, Fen, Status, Signs, Comments) :-
    once(call_nth(pgn_game('pasted.pgn', Game), N)),
    line_ply(Game, 0, Depth, Line, Ply, Position),
    (   game_move(Line, Ply, San)
    ->  true
    ;   San = ''
    ),
    fen_string(Fen, Position),
    game_status(Position, Status),
    findall(Sign, game_nag(Line, Ply, Sign), Signs),
    findall(Comment, game_comment(Line, Ply, Comment), Comments).

line_ply(Outer, OuterDepth, Depth, Line, Ply, Position) :-
    game_position(Outer, OuterPly, OuterPosition),
    (   [Depth, Line, Ply, Position] = [OuterDepth, Outer, OuterPly, OuterPosition]
    ;   game_variation(Outer, OuterPly, Inner),
        InnerDepth is OuterDepth + 1,
        line_ply(Inner, InnerDepth, Depth, Line, Ply, Position)
    ).
