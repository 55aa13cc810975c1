%!  range(+Low, +High, -Numbers) is det.
%
%   Numbers counts from Low up to High.
range(Low, High, []) :-
    Low > High.
range(Low, High, [Low|Rest]) :-
    Low =< High,
    Next is Low + 1,
    range(Next, High, Rest).
