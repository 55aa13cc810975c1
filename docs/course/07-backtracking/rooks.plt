:- begin_tests(rooks).

test('one rook fills a board of one square', set(Pieces == [[[wr,1,1]]])) :-
    rooks(1, Pieces).

test('two rooks stand on either diagonal', set(Sorted == [[[wr,1,1], [wr,2,2]], [[wr,1,2], [wr,2,1]]])) :-
    rooks(2, Pieces),
    msort(Pieces, Sorted).

test('three rooks have six positions',
     set(Sorted == [[[wr,1,1], [wr,2,2], [wr,3,3]], [[wr,1,1], [wr,2,3], [wr,3,2]], [[wr,1,2], [wr,2,1], [wr,3,3]],
                    [[wr,1,2], [wr,2,3], [wr,3,1]], [[wr,1,3], [wr,2,1], [wr,3,2]], [[wr,1,3], [wr,2,2], [wr,3,1]]])) :-
    rooks(3, Pieces),
    msort(Pieces, Sorted).

test('four rooks have 24 positions', Count == 24) :-
    findall(Sorted, (rooks(4, Pieces), msort(Pieces, Sorted)), All),
    sort(All, Different),
    length(Different, Count).

:- end_tests(rooks).
