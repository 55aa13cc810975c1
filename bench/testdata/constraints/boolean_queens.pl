% The ways to place 6 queens, counted and then listed, with one Boolean variable for each square.
:- use_module(library(clpb)).

square(Size, Row-Column-_) :-
    between(1, Size, Row),
    between(1, Size, Column).

line(Squares, Counts, Key) :-
    maplist(keyed(Key), Squares, Pairs),
    keysort(Pairs, Sorted),
    group_pairs_by_key(Sorted, Groups),
    maplist(queens_on(Counts), Groups).

keyed(Key, Row-Column-Queen, Line-Queen) :- call(Key, Row, Column, Line).

queens_on(Counts, _-Queens) :- sat(card(Counts, Queens)).

row(Row, _, Row).
column(_, Column, Column).
rising(Row, Column, Line) :- Line is Row + Column.
falling(Row, Column, Line) :- Line is Row - Column.

main :-
    findall(Square, square(6, Square), Squares),
    maplist(line(Squares, [1]), [row, column]),
    maplist(line(Squares, [0,1]), [rising, falling]),
    pairs_values(Squares, Queens),
    sat_count(+[1|Queens], 4),
    aggregate_all(count, labeling(Queens), 4).
