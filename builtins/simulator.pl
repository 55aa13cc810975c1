% The move-checking simulator. Its state is `none` until command 1, and then
% board(Pieces). It keeps to what stock ichiban has, so that it runs there too.

%!  simulate is det.
%
%   Obeys commands from the current input until `4` or its end: `1` sets up the
%   starting position, `2 g1 f3` asks whether a move is allowed, and `3` prints
%   the board. This is `chessprolog simulate`.
%
%   ?- open_string("1 2 g1 f3", _In), set_input(_In), simulate.
%   OK
%   YES
simulate :-
    prompt_terminal('1  set up the board\n2  check a move, as in: 2 g1 f3\n3  print the board\n4  exit\n'),
    commands(none).

commands(State) :-
    prompt_terminal('> '),
    (   next_word(Command),
        Command \== '4'
    ->  obey(Command, State, Next),
        flush_output,
        commands(Next)
    ;   true
    ).

obey('1', _, board(Pieces)) :-
    !,
    initial_position(position(Pieces, _, _, _, _, _)),
    say('OK').
obey('2', board(Pieces), board(Pieces)) :-
    !,
    (   objection(Pieces, Why)
    ->  say('NO'),
        flush_output,
        complain(Why)
    ;   say('YES')
    ).
obey('3', board(Pieces), board(Pieces)) :-
    !,
    print_board(8, Pieces, letters).
obey(Command, State, State) :-
    (   ( Command == '2' ; Command == '3' )
    ->  say('Board is not initialized!')
    ;   say('Invalid command!')
    ),
    discard_line.

% objection(+Pieces, -Why) reads two squares, and is true if that move is not allowed.
objection(Pieces, Why) :-
    (   next_word(From),
        next_word(To)
    ->  objection(Pieces, From, To, Why)
    ;   Why = 'the input ends before the move has two squares'
    ).

objection(_, From, To, Why) :-
    member(Word, [From, To]),
    \+ catch(valid_cell(8, Word), error(type_error(square, _), _), fail),
    !,
    printable(Word, Shown),
    atom_concat(Shown, ' is not a square from a1 to h8', Why).
objection(Pieces, From, To, Why) :-
    move_error_text(8, Pieces, From, To, Why).

% printable(+Word, -Shown) has `?` for each control character, which a terminal would obey.
printable(Word, Shown) :-
    atom_codes(Word, Codes),
    maplist(printable_code, Codes, ShownCodes),
    atom_codes(Shown, ShownCodes).

printable_code(Code, Shown) :-
    (   ( Code < 0x20 ; Code >= 0x7F, Code =< 0x9F )
    ->  Shown = 0x3F
    ;   Shown = Code
    ).

say(Line) :-
    write(Line),
    nl.

% complain(+Line) says nothing on a Prolog that has no stream for errors.
complain(Line) :-
    (   stream_property(Errors, alias(user_error))
    ->  write(Errors, Line),
        nl(Errors)
    ;   true
    ).

prompt_terminal(Text) :-
    (   current_input(In),
        stream_property(In, Property),
        Property == tty(true)
    ->  write(Text),
        flush_output
    ;   true
    ).

% next_word(-Word) fails at the end of the input. It leaves the white space after
% the word unread, so that discard_line/0 never takes the following line.
next_word(Word) :-
    get_char(Char),
    Char \== end_of_file,
    (   blank(Char)
    ->  next_word(Word)
    ;   rest_of_word(Chars),
        atom_chars(Word, [Char|Chars])
    ).

rest_of_word(Chars) :-
    peek_char(Char),
    (   ( Char == end_of_file ; blank(Char) )
    ->  Chars = []
    ;   get_char(Char),
        Chars = [Char|More],
        rest_of_word(More)
    ).

% blank(+Char) counts in the byte-order mark of a script saved on Windows.
blank(Char) :-
    char_code(Char, Code),
    member(Low-High, [0x09-0x0D, 0x20-0x20, 0x85-0x85, 0xA0-0xA0, 0x1680-0x1680, 0x2000-0x200A,
                      0x2028-0x2029, 0x202F-0x202F, 0x205F-0x205F, 0x3000-0x3000, 0xFEFF-0xFEFF]),
    Low =< Code,
    Code =< High,
    !.

discard_line :-
    peek_char(Char),
    (   member(Char, ['\n', '\r', end_of_file])
    ->  true
    ;   get_char(_),
        discard_line
    ).
