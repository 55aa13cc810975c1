%!  names(+Draw)// is det.
%
%   The names in Draw, from top to bottom.
names(player(Name)) --> [Name].
names(match(Upper, Lower)) --> names(Upper), names(Lower).
