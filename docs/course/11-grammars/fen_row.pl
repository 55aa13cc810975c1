% The tests use these rules. Leave them as they are.
letter(Id) --> [Char], { member(Char-Id, ['K'-wk, 'Q'-wq, 'R'-wr, 'B'-wb, 'N'-wn, 'P'-wp, k-bk, q-bq, r-br, b-bb, n-bn, p-bp]) }.

gap(N) --> [Char], { nth1(N, ['1', '2', '3', '4', '5', '6', '7', '8'], Char) }.

%!  fen_row(-Cells)// is nondet.
%
%   Cells has an identifier or `empty` for each square of the row.
% Write your rules here.
