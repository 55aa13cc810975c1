%!  larger(+One, +Other, ?Larger) is semidet.
%
%   Larger is the larger of two numbers.
larger(One, Other, Larger) :-
    (   One >= Other
    ->  Larger = One
    ;   Larger = Other
    ).
