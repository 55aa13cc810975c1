% Classic problems, each of which checks its answer. swi.pl or gnu.pl comes first.

% All the ways to place 9 queens.
solve(queens) :-
    queens(9, Queens),
    findall(Queens, search(Queens), All),
    length(All, 352).
% A hard sudoku, and the proof that it has no other solution.
solve(sudoku) :-
    Rows = [[8,_,_,_,_,_,_,_,_], [_,_,3,6,_,_,_,_,_], [_,7,_,_,9,_,2,_,_],
            [_,5,_,_,_,7,_,_,_], [_,_,_,_,4,5,7,_,_], [_,_,_,1,_,_,_,3,_],
            [_,_,1,_,_,_,_,6,8], [_,_,8,5,_,_,_,1,_], [_,9,_,_,_,_,4,_,_]],
    joined(Rows, Cells),
    domain(Cells, 1, 9),
    maplist(different, Rows),
    columns(Rows),
    bands(Rows),
    findall(Cells, search_ff(Cells), [[8,1,2|_]]).
% DONALD + GERALD = ROBERT, searched to the end.
solve(words) :-
    Letters = [D,O,N,A,L,G,E,R,B,T],
    domain(Letters, 0, 9),
    different(Letters),
    D #> 0,
    G #> 0,
    100000*D + 10000*O + 1000*N + 100*A + 10*L + D + 100000*G + 10000*E + 1000*R + 100*A + 10*L + D
        #= 100000*R + 10000*O + 1000*B + 100*E + 10*R + T,
    findall(Letters, search(Letters), [[5,2,6,4,8,1,9,7,3,0]]).
% A series of 20 in which item I says how often I is there.
solve(magic) :-
    length(Series, 20),
    domain(Series, 0, 19),
    counts(Series, 0, Series),
    total(Series, Sum),
    Sum #= 20,
    findall(Series, search_ff(Series), [[16,2,1|_]]).
% A Golomb ruler of 7 marks and length 25, and the proof that none is shorter.
solve(golomb) :-
    \+ ruler(7, 24, _),
    ruler(7, 25, [0,1,4,10,18,23,25]).
% The knight's tours from the middle of a board of size 5 to a corner, as the square of each move.
solve(tour) :-
    findall([From, To], jump(5, From, To), Jumps),
    length(Squares, 25),
    domain(Squares, 0, 24),
    different(Squares),
    Squares = [12|_],
    last(Squares, 0),
    jumps(Squares, Jumps),
    findall(Squares, search_ff(Squares), All),
    length(All, 16).

queens(Size, Queens) :-
    length(Queens, Size),
    domain(Queens, 1, Size),
    safe(Queens).

safe([]).
safe([Queen|Queens]) :-
    apart(Queens, Queen, 1),
    safe(Queens).

apart([], _, _).
apart([Other|Others], Queen, Distance) :-
    Queen #\= Other,
    Queen #\= Other + Distance,
    Queen + Distance #\= Other,
    Next is Distance + 1,
    apart(Others, Queen, Next).

joined([], []).
joined([Row|Rows], Cells) :-
    append(Row, Rest, Cells),
    joined(Rows, Rest).

columns([[]|_]) :- !.
columns(Rows) :-
    maplist(first, Rows, Column, Rests),
    different(Column),
    columns(Rests).

first([Item|Rest], Item, Rest).

bands([]).
bands([Top, Middle, Bottom|Rows]) :-
    boxes(Top, Middle, Bottom),
    bands(Rows).

boxes([], [], []).
boxes([A,B,C|Top], [D,E,F|Middle], [G,H,I|Bottom]) :-
    different([A,B,C,D,E,F,G,H,I]),
    boxes(Top, Middle, Bottom).

counts([], _, _).
counts([Count|Counts], Value, Series) :-
    maplist(equals(Value), Series, Truths),
    total(Truths, Sum),
    Count #= Sum,
    Next is Value + 1,
    counts(Counts, Next, Series).

total([], 0).
total([Item|Items], Sum + Item) :-
    total(Items, Sum).

ruler(Count, Length, Marks) :-
    length(Fresh, Count),
    domain(Fresh, 0, Length),
    Fresh = [0|_],
    gaps(Fresh, Length, Gaps),
    different(Gaps),
    once(search(Fresh)),
    Marks = Fresh.

gaps([], _, []).
gaps([Mark|Marks], Length, Gaps) :-
    maplist(gap(Mark, Length), Marks, Own),
    append(Own, Rest, Gaps),
    gaps(Marks, Length, Rest).

gap(Mark, Length, Later, Gap) :-
    domain([Gap], 1, Length),
    Gap #= Later - Mark.

jump(Size, From, To) :-
    Last is Size * Size - 1,
    between(0, Last, From),
    between(0, Last, To),
    abs((From // Size - To // Size) * (From mod Size - To mod Size)) =:= 2.

jumps([_], _) :- !.
jumps([From, To|Squares], Jumps) :-
    allowed([From, To], Jumps),
    jumps([To|Squares], Jumps).
