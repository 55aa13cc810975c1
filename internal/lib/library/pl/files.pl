% Copying files, and directories

%!  copy_stream_data(+In, +Out) is det.
%!  copy_stream_data(+In, +Out, +Length) is det.
%
%   Copies what is left in In, or at most Length characters of it.
%
%   ?- open_string("e4\n", _S), copy_stream_data(_S, user_output).
%   e4
copy_stream_data(In, Out) :-
    read_string(In, 4096, Piece),
    (   Piece == ""
    ->  true
    ;   write(Out, Piece),
        copy_stream_data(In, Out)
    ).

copy_stream_data(In, Out, Length) :-
    must_be(nonneg, Length),
    read_string(In, Length, Text),
    write(Out, Text).

%!  copy_file(+From, +To) is det.
%
%   Copies a file to a new name, or into a directory.
%
%   ?- tmp_file(a, _A), tmp_file(b, _B), tell(_A), write(e4), told, copy_file(_A, _B), size_file(_B, N).
%   N = 2
copy_file(From, To) :-
    (   exists_directory(To)
    ->  file_base_name(From, Name),
        directory_file_path(To, Name, Target)
    ;   Target = To
    ),
    read_file_to_string(From, Bytes, [type(binary)]),      % all of it first, since Target may be the same file
    setup_call_cleanup(open(Target, write, Out, [type(binary)]),
                       write(Out, Bytes),
                       close(Out)).

%!  make_directory_path(+Directory) is det.
%
%   Creates Directory, and those above it, if they are missing.
%
%   ?- make_directory_path('.'), X = done.
%   X = done
make_directory_path(Directory) :-
    (   exists_directory(Directory)
    ->  true
    ;   file_directory_name(Directory, Parent),
        Parent \== Directory
    ->  make_directory_path(Parent),
        make_directory(Directory)
    ;   make_directory(Directory)
    ).

%!  tmp_file_stream(+Encoding, -File, -Stream) is det.
%
%   Opens a new temporary file for writing. Encoding may be text or binary.
%
%   ?- tmp_file_stream(text, _F, _S), write(_S, e4), close(_S), size_file(_F, N).
%   N = 2
tmp_file_stream(Encoding, File, Stream) :-
    must_be(atom, Encoding),
    tmp_file(stream, File),
    (   memberchk(Encoding, [text,binary])
    ->  open(File, write, Stream, [type(Encoding)])
    ;   open(File, write, Stream, [encoding(Encoding)])
    ).

%!  directory_member(+Directory, -Path, +Options) is nondet.
%
%   Path leads to an entry of Directory. The options are recursive(true),
%   hidden(false), extensions(List), matches(Pattern) and exclude(Pattern).
%
%   ?- tmp_file(d, _D), make_directory(_D), findall(_P, directory_member(_D, _P, []), L).
%   L = []
directory_member(Directory, Path, Options) :-
    directory_files(Directory, Names),
    member(Name, Names),
    \+ memberchk(Name, ['.','..']),
    \+ ( option(hidden(false), Options), sub_atom(Name, 0, 1, _, '.') ),
    directory_file_path(Directory, Name, Entry),
    (   forall(member(Option, Options), passes(Option, Name)),
        Path = Entry
    ;   option(recursive(true), Options),
        exists_directory(Entry),
        directory_member(Entry, Path, Options)
    ).

passes(recursive(_), _) :- !.
passes(hidden(_), _) :- !.
passes(extensions(Extensions), Name) :- !, file_name_extension(_, Extension, Name), memberchk(Extension, Extensions).
passes(matches(Pattern), Name) :- !, wildcard_match(Pattern, Name).
passes(exclude(Pattern), Name) :- !, \+ wildcard_match(Pattern, Name).
passes(Option, _) :- domain_error(directory_member_option, Option).
