% on(Piece, File, Rank): where each piece stands.
on(wk, g, 1).
on(wr, d, 1).
on(wp, g, 2).
on(bk, g, 8).
on(bq, d, 8).
on(bp, g, 7).

same_file(One, Other) :-
    on(One, File, _),
    on(Other, File, _),
    One \== Other.

heavy(Piece) :-
    piece(Piece, _, queen).
heavy(Piece) :-
    piece(Piece, _, rook).
