%!  range(+Low, +High, -Numbers) is det.
%
%   Numbers counts from Low up to High.
% Write your clauses here.
