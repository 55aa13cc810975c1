% The tests use these rules. Leave them as they are.
letter(Id) --> [Char], { member(Char-Id, ['K'-wk, 'Q'-wq, 'R'-wr, 'B'-wb, 'N'-wn, 'P'-wp, k-bk, q-bq, r-br, b-bb, n-bn, p-bp]) }.

gap(N) --> [Char], { nth1(N, ['1', '2', '3', '4', '5', '6', '7', '8'], Char) }.

%!  fen_row(-Cells)// is nondet.
%
%   Cells has an identifier or `empty` for each square of the row.
fen_row([]) --> [].
fen_row([Id|Cells]) --> letter(Id), fen_row(Cells).
fen_row(Cells) --> gap(N), { empties(N, Cells, Rest) }, fen_row(Rest).

empties(0, Rest, Rest).
empties(N, [empty|Cells], Rest) :-
    N > 0,
    Fewer is N - 1,
    empties(Fewer, Cells, Rest).
