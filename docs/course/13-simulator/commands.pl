%!  simulator(+In) is det.
%
%   Obeys the commands in the stream In, one a line, up to 4 or the end.
% Write your clauses here.
