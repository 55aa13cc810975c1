%!  undo(?Move, ?Back) is semidet.
%
%   Back returns the piece of Move to where it came from.
undo(move(Piece, From, To), move(Piece, To, From)).
