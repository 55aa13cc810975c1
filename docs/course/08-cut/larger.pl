%!  larger(+One, +Other, ?Larger) is semidet.
%
%   Larger is the larger of two numbers.
larger(One, Other, One) :-
    One >= Other,
    !.
larger(_, Other, Other).
