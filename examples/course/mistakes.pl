% Two usual mistakes, for why/1 to find.

size([_|Items], Size) :-
    size(Items, Smaller),
    Size is Smaller + 1.

count_to(N, N).
count_to(I, N) :-
    I < N,
    count_to(I+1, N).
