% A square is square(File, Rank), and a move is move(Piece, From, To).
played(1, move(wp, square(e, 2), square(e, 4))).
played(2, move(bn, square(g, 8), square(f, 6))).
played(3, move(wp, square(e, 4), square(e, 5))).

long_way(Move) :-
    Move = move(_, From, To),
    From = square(FromFile, _),
    To = square(ToFile, _),
    FromFile = ToFile.

along_file(move(_, square(File, _), square(File, _))).
