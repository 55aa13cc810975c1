%!  square(?Row, ?Column)// is nondet.
%
%   The two characters of that square's name, such as [e, '4'].
% Write your rules here.
