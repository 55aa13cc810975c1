%!  names(+Draw)// is det.
%
%   The names in Draw, from top to bottom.
% Write your rules here.
