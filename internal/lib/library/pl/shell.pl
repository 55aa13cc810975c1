% Folders and the editor, at the top level

%!  pwd is det.
%
%   Prints the working directory.
%
%   ?- with_output_to(string(_), pwd), X = done.
%   X = done
pwd :-
    absolute_file_name('.', Directory),
    writeln(Directory).

%!  cd is det.
%!  cd(+Directory) is det.
%
%   Changes the working directory. Alone, it goes to your home.
%
%   ?- cd('.'), X = done.
%   X = done
cd :-
    cd(~).

cd(Spec) :-
    paths(Spec, Paths),
    (   Paths = [Directory]
    ->  working_directory(_, Directory)
    ;   existence_error(directory, Spec)
    ).

%!  ls is det.
%!  ls(+Pattern) is det.
%
%   Lists the working directory, another directory, or the files that match
%   Pattern. The name of a directory ends in a slash.
%
%   ?- tmp_file(d, _D), make_directory(_D), atom_concat(_D, '/games', _G), make_directory(_G), ls(_D).
%   games/
ls :-
    ls('.').

ls(Spec) :-
    paths(Spec, Paths),
    (   Paths = [Directory],
        exists_directory(Directory)
    ->  directory_files(Directory, Names),
        forall(( member(Name, Names), \+ sub_atom(Name, 0, 1, _, '.') ),
               ( directory_file_path(Directory, Name, Path), list_entry(Path, Name) ))
    ;   Paths = [First|_],
        access_file(First, exist)
    ->  forall(member(Path, Paths), list_entry(Path, Path))
    ;   existence_error(file, Spec)
    ).

% A name is quoted if it has a control character, which a terminal would obey.
list_entry(Path, Name) :-
    (   sub_atom(Name, _, 1, _, Char),
        char_type(Char, cntrl)
    ->  writeq(Name)
    ;   write(Name)
    ),
    (   exists_directory(Path)
    ->  writeln(/)
    ;   nl
    ).

% paths(+Spec, -Paths): Spec may be written games/old, and may have wildcards or a leading ~.
paths(Spec, Paths) :-
    must_be(ground, Spec),
    path_text(Spec, Pattern),
    (   access_file(Pattern, exist)
    ->  Paths = [Pattern]
    ;   expand_file_name(Pattern, Paths)
    ).

path_text(Folder/Name, Text) :-
    !,
    path_text(Folder, Start),
    atomic_list_concat([Start,Name], /, Text).
path_text(Name, Text) :-
    atom_string(Text, Name).

%!  edit is det.
%!  edit(+What) is det.
%
%   Opens a file, or a predicate given as Name or Name/Arity, in the editor that
%   the variable EDITOR names, and then reloads what has changed. file(Name)
%   opens a file that may be new. Alone, it opens the first file that was loaded.
%
%   ?- catch(edit(no_such_thing), error(E, _), true).
%   E = existence_error(source_sink,no_such_thing)
edit :-
    (   source_file(File)
    ->  edit(file(File))
    ;   throw(error(existence_error(source_sink, loaded_file),
                    context(edit/0, 'no file is loaded; write edit(file(Name)) to start one')))
    ).

edit(What) :-
    must_be(ground, What),
    (   place(What, File, Line)
    ->  absolute_file_name(File, Path),
        '$run_editor'(Path, Line),
        make
    ;   throw(error(existence_error(source_sink, What),
                    context(edit/1, 'no file or predicate of yours has that name; edit(file(Name)) starts a new file')))
    ).

% place(+What, -File, -Line)
place(file(File), File, 1).
place(Spec, File, 1) :-
    is_path(Spec),
    paths(Spec, [Name]),
    absolute_file_name(Name, File, [file_type(prolog), access(exist), file_errors(fail)]).
place(Spec, File, Line) :-
    indicator(Spec, Module, Name/Arity),
    current_predicate(Module:Name/Arity),
    functor(Head, Name, Arity),
    predicate_property(Module:Head, file(File)),
    exists_file(File),
    predicate_property(Module:Head, line_count(Line)).
place(Name, File, 1) :-
    atom(Name),
    source_file(File),
    file_base_name(File, Base),
    (   Base == Name
    ;   file_name_extension(Name, _, Base)
    ).

is_path(Name) :- atom(Name).
is_path(Name) :- string(Name).
is_path(_/Name) :- atom(Name).

indicator(Name, _, Name/_) :- atom(Name).
indicator(Name/Arity, _, Name/Arity) :- atom(Name), integer(Arity).
indicator(Name//Count, _, Name/Arity) :- atom(Name), integer(Count), Arity is Count + 2.
indicator(Module:Spec, Module, Indicator) :- indicator(Spec, _, Indicator).
