%!  turn(?Board, ?Turned) is semidet.
%
%   Turned is Board after a quarter turn clockwise.
% Write your fact here.

%!  half_turn(?Board, ?Turned) is semidet.
%
%   Turned is Board after two quarter turns.
% Write your rule here.
