% Printing for people

%!  print_term(+Term, +Options) is det.
%
%   As print/1, but a list or a compound that does not fit its line gets one
%   argument a line. The options are output(Stream) and right_margin(Column);
%   any other is an error.
%
%   ?- print_term(moves([e4,e5], 2), [right_margin(14)]), nl.
%   moves([e4,e5],
%         2)
print_term(Term, Options) :-
    must_be(acyclic, Term),
    must_be(list, Options),
    maplist(must_be_layout_option, Options),
    option(output(Out), Options, user_output),
    option(right_margin(Margin), Options, 72),
    copy_term_nat(Term, Copy),
    numbervars(Copy, 0, _, [singletons(true)]),
    lay_out(Out-Margin, 1200, Copy).

must_be_layout_option(output(_)) :- !.
must_be_layout_option(right_margin(_)) :- !.
must_be_layout_option(Option) :- domain_error(print_term_option, Option).

lay_out(Out-Margin, Priority, Term) :-
    Style = [quoted(true),portray(true),numbervars(true),priority(Priority)],
    line_position(Out, Column),
    Room is Margin - Column,
    (   ( \+ breakable(Term) ; write_length(Term, _, [max_length(Room)|Style]) )
    ->  write_term(Out, Term, Style)
    ;   is_list(Term)
    ->  write(Out, '[ '),
        one_a_line(item, Term, Out-Margin),
        format(Out, "~n~*c]", [Column,0'\s])
    ;   is_dict(Term)
    ->  dict_pairs(Term, Tag, Pairs),
        write_term(Out, Tag, Style),
        line_position(Out, Brace),
        write(Out, '{ '),
        one_a_line(entry, Pairs, Out-Margin),
        format(Out, "~n~*c}", [Brace,0'\s])
    ;   compound_name_arguments(Term, Name, Arguments),
        format(Out, "~q(", [Name]),
        one_a_line(item, Arguments, Out-Margin),
        write(Out, ')')
    ).

breakable(Term) :-
    compound(Term),
    compound_name_arity(Term, Name, Arity),
    Arity > 0,
    (   Name == '[|]'
    ->  is_list(Term)
    ;   \+ memberchk(Name, ['$VAR',{}]),
        \+ ( Arity =< 2, current_op(_, _, Name) )
    ).

one_a_line(Kind, [First|Others], Out-Margin) :-
    line_position(Out, Column),
    lay_out_part(Kind, Out-Margin, First),
    forall(member(Term, Others),
           ( format(Out, ",~n~*c", [Column,0'\s]),
             lay_out_part(Kind, Out-Margin, Term)
           )).

lay_out_part(item, Page, Term) :-
    lay_out(Page, 999, Term).
lay_out_part(entry, Out-Margin, Key-Value) :-
    format(Out, "~q:", [Key]),
    lay_out(Out-Margin, 999, Value).

%!  print_message_lines(+Stream, +Prefix, +Lines) is det.
%
%   Prints the parts of a message, each nl, Format or Format-Arguments,
%   with Prefix at the start of each line.
%
%   ?- print_message_lines(user_output, '% ', ['~w to move'-[white]]).
%   % white to move
print_message_lines(Stream, Prefix, Lines) :-
    prefix_format(Prefix, Format),
    (   Lines = [at_same_line|Parts]
    ->  true
    ;   format(Stream, Format, []),
        Parts = Lines
    ),
    message_parts(Parts, Stream, Format).

% The last line is ended once, unless the message asks to stay on it.
message_parts([], Stream, _) :- nl(Stream).
message_parts([Part|Parts], Stream, Prefix) :-
    (   [Part|Parts] == [nl]
    ->  nl(Stream)
    ;   [Part|Parts] == [flush]
    ->  flush_output(Stream)
    ;   message_part(Part, Stream, Prefix),
        message_parts(Parts, Stream, Prefix)
    ).

prefix_format(kind(error), 'ERROR: ') :- !.
prefix_format(kind(warning), 'Warning: ') :- !.
prefix_format(kind(informational), '% ') :- !.
prefix_format(kind(information), '% ') :- !.
prefix_format(kind(debug(_)), '% ') :- !.
prefix_format(kind(_), '') :- !.
prefix_format(Format, Format).

message_part(nl, Stream, Prefix) :- !, nl(Stream), format(Stream, Prefix, []).
message_part(flush, Stream, _) :- !, flush_output(Stream).
message_part(Format-Arguments, Stream, _) :- !, format(Stream, Format, Arguments).
message_part(ansi(_, Format, Arguments), Stream, _) :- !, format(Stream, Format, Arguments).
message_part(Format, Stream, _) :- format(Stream, Format, []).

%!  tty_clear is det.
%
%   Clears the terminal. It does nothing when the output goes elsewhere.
%
%   ?- tty_clear, X = done.
%   X = done
tty_clear :-
    (   stream_property(user_output, tty(true))
    ->  write(user_output, '\e[H\e[2J'),
        flush_output(user_output)
    ;   true
    ).
