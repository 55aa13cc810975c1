% The pieces, and some boards to play with.

%!  piece(?Id, ?Colour, ?Kind) is nondet.
%
%   Id is the identifier of the piece of that colour and kind.
%
%   ?- piece(bn, Colour, Kind).
%   Colour = black, Kind = knight
piece(wk, white, king).
piece(wq, white, queen).
piece(wr, white, rook).
piece(wb, white, bishop).
piece(wn, white, knight).
piece(wp, white, pawn).
piece(bk, black, king).
piece(bq, black, queen).
piece(br, black, rook).
piece(bb, black, bishop).
piece(bn, black, knight).
piece(bp, black, pawn).

%!  initial_board(-Pieces) is det.
%
%   Pieces stand as they do at the start of a game, on a board of size 8.
%
%   ?- initial_board(_Pieces), memberchk([wk, Row, Column], _Pieces).
%   Row = 8, Column = 5
initial_board([
    [br,1,1], [bn,1,2], [bb,1,3], [bq,1,4], [bk,1,5], [bb,1,6], [bn,1,7], [br,1,8],
    [bp,2,1], [bp,2,2], [bp,2,3], [bp,2,4], [bp,2,5], [bp,2,6], [bp,2,7], [bp,2,8],
    [wp,7,1], [wp,7,2], [wp,7,3], [wp,7,4], [wp,7,5], [wp,7,6], [wp,7,7], [wp,7,8],
    [wr,8,1], [wn,8,2], [wb,8,3], [wq,8,4], [wk,8,5], [wb,8,6], [wn,8,7], [wr,8,8]
]).

%!  famous_board(?Name, ?Pieces) is nondet.
%
%   Pieces stand as in a famous position, on a board of size 8, with White to
%   move. The names are opera_game, morphy_problem, reti_study and saavedra.
%
%   ?- famous_board(reti_study, Pieces).
%   Pieces = [[wk,1,8],[bk,3,1],[wp,3,3],[bp,4,8]]

% Morphy against the Duke of Brunswick and Count Isouard, 1858: mate in two.
famous_board(opera_game, [
    [bk,1,5], [bb,1,6], [br,1,8], [bp,2,1], [bn,2,4], [bp,2,6], [bp,2,7], [bp,2,8],
    [bq,3,5], [bp,4,5], [wb,4,7], [wp,5,5], [wq,6,2], [wp,7,1], [wp,7,2], [wp,7,3],
    [wp,7,6], [wp,7,7], [wp,7,8], [wk,8,3], [wr,8,4]
]).
% A problem credited to Morphy: mate in two.
famous_board(morphy_problem, [[bk,1,1], [bb,1,2], [wk,1,3], [bp,2,1], [bp,2,2], [wp,3,2], [wr,8,1]]).
% Réti, 1921: the white king chases two goals at once, and draws.
famous_board(reti_study, [[wk,1,8], [bk,3,1], [wp,3,3], [bp,4,8]]).
% Saavedra, 1895: White wins, but only by promoting to a rook.
famous_board(saavedra, [[wk,3,2], [wp,3,3], [br,4,4], [bk,8,1]]).
