% Lists

% Nearly every program calls append/3, and a file is read whole on first use, so it stands alone.

%!  append(?Front, ?Back, ?Whole) is nondet.
%
%   Whole is Front followed by Back. With only Whole known, it gives
%   each way to cut it in two.
%
%   ?- append([a,b], [c], L).
%   L = [a,b,c]
append([], Back, Back).
append([X|Front], Back, [X|Whole]) :-
    append(Front, Back, Whole).
