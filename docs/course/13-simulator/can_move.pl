%!  can_move(+Size, +Pieces, +From, +To) is semidet.
%
%   The piece on From can move to To. A square is [Row, Column].
% Write your clauses here.
