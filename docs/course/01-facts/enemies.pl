%!  enemies(?One, ?Other) is nondet.
%
%   One and Other are pieces of different colours.
% Write your rule here.
