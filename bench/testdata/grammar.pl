% A grammar of some 250 rules, with agreement, gaps and ambiguous attachment. It finds every parse of some sentences.
sentence(statement(S)) --> compound_clause(S, none, none), ['.'].
sentence(question(S)) --> auxiliary(N), noun_phrase(N, NP, none, none), verb_phrase(plural, VP, none, none), [?], { S = s(NP,VP) }.
sentence(which(Noun, s(NP,VP))) --> [which], nominal(_, Noun), auxiliary(N), noun_phrase(N, NP, none, none),
    verb_phrase(plural, VP, gap, none), [?].
sentence(command(VP)) --> verb_phrase(plural, VP, none, none), [!].

compound_clause(S, G0, G) --> simple_clause(First, G0, G), more_clauses(First, S).

simple_clause(s(NP,VP), G0, G) --> noun_phrase(N, NP, G0, G1), verb_phrase(N, VP, G1, G).

more_clauses(S, joined(C,S,T)) --> conjunction(C), compound_clause(T, none, none).
more_clauses(S, S) --> [].

noun_phrase(N, np(D,Noun,Mods), G, G) --> determiner(N, D), nominal(N, Noun), modifiers(N, Mods).
noun_phrase(plural, np(some,Noun,Mods), G, G) --> nominal(plural, Noun), modifiers(plural, Mods).
noun_phrase(N, pronoun(P), G, G) --> pronoun(N, P).
noun_phrase(_, trace, gap, none) --> [].

nominal(N, Noun) --> noun(N, Noun).
nominal(N, with(A,Noun)) --> adjective(A), nominal(N, Noun).
nominal(N, compound(First,Noun)) --> noun(singular, First), noun(N, Noun).

modifiers(N, [PP|Mods]) --> prepositional(PP), modifiers(N, Mods).
modifiers(_, [relative(S)]) --> [that], simple_clause(S, gap, none).
modifiers(_, []) --> [].

prepositional(pp(P,NP)) --> preposition(P), noun_phrase(_, NP, none, none).

verb_phrase(N, how(A,VP), G0, G) --> adverb(A), verb_phrase(N, VP, G0, G).
verb_phrase(N, vp(V,NP,As), G0, G) --> transitive(N, V), noun_phrase(_, NP, G0, G), adjuncts(As).
verb_phrase(N, vp(V,As), G, G) --> intransitive(N, V), adjuncts(As).
verb_phrase(N, reports(V,S), G0, G) --> reporting(N, V), [that], simple_clause(S, G0, G).
verb_phrase(N, is(A), G, G) --> copula(N), adjective(A).

adjuncts([PP|As]) --> prepositional(PP), adjuncts(As).
adjuncts([A|As]) --> adverb(A), adjuncts(As).
adjuncts([]) --> [].

noun(singular, Noun) --> [Noun], { noun_forms(Noun, _) }.
noun(plural, Noun) --> [Word], { noun_forms(Noun, Word) }.

auxiliary(singular) --> [does].
auxiliary(plural) --> [do].
copula(singular) --> [is].
copula(plural) --> [are].

determiner(singular, a) --> [a]. determiner(singular, every) --> [every]. determiner(singular, this) --> [this].
determiner(singular, each) --> [each]. determiner(plural, some) --> [some]. determiner(plural, these) --> [these].
determiner(plural, all) --> [all]. determiner(plural, many) --> [many]. determiner(plural, both) --> [both].
determiner(_, the) --> [the]. determiner(_, no) --> [no]. determiner(_, my) --> [my].
determiner(_, his) --> [his]. determiner(_, her) --> [her].

pronoun(singular, he) --> [he]. pronoun(singular, she) --> [she]. pronoun(singular, it) --> [it].
pronoun(plural, we) --> [we]. pronoun(plural, they) --> [they]. pronoun(plural, you) --> [you].

conjunction(and) --> [and]. conjunction(but) --> [but].
conjunction(because) --> [because]. conjunction(while) --> [while].

preposition(on) --> [on]. preposition(in) --> [in]. preposition(near) --> [near].
preposition(behind) --> [behind]. preposition(beside) --> [beside]. preposition(with) --> [with].
preposition(without) --> [without]. preposition(against) --> [against]. preposition(after) --> [after].
preposition(before) --> [before]. preposition(from) --> [from]. preposition(along) --> [along].

adverb(quickly) --> [quickly]. adverb(slowly) --> [slowly]. adverb(often) --> [often]. adverb(never) --> [never].
adverb(always) --> [always]. adverb(quietly) --> [quietly]. adverb(soon) --> [soon]. adverb(again) --> [again].

adjective(white) --> [white]. adjective(black) --> [black]. adjective(open) --> [open].
adjective(closed) --> [closed]. adjective(weak) --> [weak]. adjective(strong) --> [strong].
adjective(passed) --> [passed]. adjective(isolated) --> [isolated]. adjective(doubled) --> [doubled].
adjective(backward) --> [backward]. adjective(active) --> [active]. adjective(passive) --> [passive].
adjective(quiet) --> [quiet]. adjective(sharp) --> [sharp]. adjective(long) --> [long].
adjective(short) --> [short]. adjective(light) --> [light]. adjective(dark) --> [dark].
adjective(young) --> [young]. adjective(old) --> [old]. adjective(famous) --> [famous].
adjective(clever) --> [clever]. adjective(careless) --> [careless]. adjective(patient) --> [patient].
adjective(lost) --> [lost]. adjective(drawn) --> [drawn]. adjective(better) --> [better].
adjective(worse) --> [worse]. adjective(early) --> [early]. adjective(late) --> [late].

transitive(singular, attack) --> [attacks]. transitive(plural, attack) --> [attack].
transitive(singular, defend) --> [defends]. transitive(plural, defend) --> [defend].
transitive(singular, guard) --> [guards]. transitive(plural, guard) --> [guard].
transitive(singular, block) --> [blocks]. transitive(plural, block) --> [block].
transitive(singular, protect) --> [protects]. transitive(plural, protect) --> [protect].
transitive(singular, threaten) --> [threatens]. transitive(plural, threaten) --> [threaten].
transitive(singular, control) --> [controls]. transitive(plural, control) --> [control].
transitive(singular, support) --> [supports]. transitive(plural, support) --> [support].
transitive(singular, capture) --> [captures]. transitive(plural, capture) --> [capture].
transitive(singular, exchange) --> [exchanges]. transitive(plural, exchange) --> [exchange].
transitive(singular, trap) --> [traps]. transitive(plural, trap) --> [trap].
transitive(singular, fork) --> [forks]. transitive(plural, fork) --> [fork].
transitive(singular, pin) --> [pins]. transitive(plural, pin) --> [pin].
transitive(singular, find) --> [finds]. transitive(plural, find) --> [find].
transitive(singular, see) --> [sees]. transitive(plural, see) --> [see].
transitive(singular, know) --> [knows]. transitive(plural, know) --> [know].
transitive(singular, like) --> [likes]. transitive(plural, like) --> [like].
transitive(singular, fear) --> [fears]. transitive(plural, fear) --> [fear].
transitive(singular, prefer) --> [prefers]. transitive(plural, prefer) --> [prefer].
transitive(singular, follow) --> [follows]. transitive(plural, follow) --> [follow].
transitive(singular, beat) --> [beats]. transitive(plural, beat) --> [beat].
transitive(_, attack) --> [attacked]. transitive(_, defend) --> [defended].
transitive(_, guard) --> [guarded]. transitive(_, block) --> [blocked].
transitive(_, protect) --> [protected]. transitive(_, threaten) --> [threatened].
transitive(_, control) --> [controlled]. transitive(_, support) --> [supported].
transitive(_, capture) --> [captured]. transitive(_, exchange) --> [exchanged].
transitive(_, trap) --> [trapped]. transitive(_, fork) --> [forked].
transitive(_, pin) --> [pinned]. transitive(_, find) --> [found].
transitive(_, see) --> [saw]. transitive(_, know) --> [knew].
transitive(_, like) --> [liked]. transitive(_, fear) --> [feared].
transitive(_, prefer) --> [preferred]. transitive(_, follow) --> [followed].
transitive(_, beat) --> [beat]. transitive(singular, offer) --> [offers].
transitive(plural, offer) --> [offer]. transitive(singular, accept) --> [accepts].
transitive(plural, accept) --> [accept]. transitive(singular, decline) --> [declines].
transitive(plural, decline) --> [decline]. transitive(singular, open) --> [opens].
transitive(plural, open) --> [open]. transitive(singular, close) --> [closes].
transitive(plural, close) --> [close]. transitive(singular, occupy) --> [occupies].
transitive(plural, occupy) --> [occupy]. transitive(singular, leave) --> [leaves].
transitive(plural, leave) --> [leave]. transitive(singular, reach) --> [reaches].
transitive(plural, reach) --> [reach]. transitive(singular, promote) --> [promotes].
transitive(plural, promote) --> [promote]. transitive(singular, lose) --> [loses].
transitive(plural, lose) --> [lose]. transitive(singular, study) --> [studies].
transitive(plural, study) --> [study]. transitive(singular, analyse) --> [analyses].
transitive(plural, analyse) --> [analyse]. transitive(singular, annotate) --> [annotates].
transitive(plural, annotate) --> [annotate]. transitive(singular, remember) --> [remembers].
transitive(plural, remember) --> [remember]. transitive(singular, forget) --> [forgets].
transitive(plural, forget) --> [forget]. transitive(singular, choose) --> [chooses].
transitive(plural, choose) --> [choose]. transitive(singular, repeat) --> [repeats].
transitive(plural, repeat) --> [repeat]. transitive(singular, avoid) --> [avoids].
transitive(plural, avoid) --> [avoid]. transitive(singular, allow) --> [allows].
transitive(plural, allow) --> [allow]. transitive(singular, prevent) --> [prevents].
transitive(plural, prevent) --> [prevent]. transitive(singular, prepare) --> [prepares].
transitive(plural, prepare) --> [prepare]. transitive(singular, start) --> [starts].
transitive(plural, start) --> [start]. transitive(singular, finish) --> [finishes].
transitive(plural, finish) --> [finish]. transitive(singular, touch) --> [touches].
transitive(plural, touch) --> [touch]. transitive(singular, adjust) --> [adjusts].
transitive(plural, adjust) --> [adjust].

intransitive(singular, move) --> [moves]. intransitive(plural, move) --> [move].
intransitive(singular, castle) --> [castles]. intransitive(plural, castle) --> [castle].
intransitive(singular, retreat) --> [retreats]. intransitive(plural, retreat) --> [retreat].
intransitive(singular, advance) --> [advances]. intransitive(plural, advance) --> [advance].
intransitive(singular, resign) --> [resigns]. intransitive(plural, resign) --> [resign].
intransitive(singular, wait) --> [waits]. intransitive(plural, wait) --> [wait].
intransitive(singular, blunder) --> [blunders]. intransitive(plural, blunder) --> [blunder].
intransitive(singular, think) --> [thinks]. intransitive(plural, think) --> [think].
intransitive(singular, win) --> [wins]. intransitive(plural, win) --> [win].
intransitive(singular, fall) --> [falls]. intransitive(plural, fall) --> [fall].

reporting(singular, say) --> [says]. reporting(plural, say) --> [say].
reporting(singular, believe) --> [believes]. reporting(plural, believe) --> [believe].
reporting(singular, hope) --> [hopes]. reporting(plural, hope) --> [hope].
reporting(singular, claim) --> [claims]. reporting(plural, claim) --> [claim].

noun_forms(king, kings). noun_forms(queen, queens). noun_forms(rook, rooks).
noun_forms(bishop, bishops). noun_forms(knight, knights). noun_forms(pawn, pawns).
noun_forms(piece, pieces). noun_forms(square, squares). noun_forms(file, files).
noun_forms(rank, ranks). noun_forms(diagonal, diagonals). noun_forms(board, boards).
noun_forms(player, players). noun_forms(opponent, opponents). noun_forms(game, games).
noun_forms(opening, openings). noun_forms(ending, endings). noun_forms(attack, attacks).
noun_forms(defence, defences). noun_forms(threat, threats). noun_forms(plan, plans).
noun_forms(move, moves). noun_forms(check, checks). noun_forms(capture, captures).
noun_forms(sacrifice, sacrifices). noun_forms(trap, traps). noun_forms(fork, forks).
noun_forms(pin, pins). noun_forms(skewer, skewers). noun_forms(centre, centres).
noun_forms(wing, wings). noun_forms(corner, corners). noun_forms(clock, clocks).
noun_forms(arbiter, arbiters). noun_forms(club, clubs). noun_forms(match, matches).
noun_forms(tournament, tournaments). noun_forms(round, rounds). noun_forms(book, books).
noun_forms(lesson, lessons). noun_forms(teacher, teachers). noun_forms(student, students).
noun_forms(champion, champions). noun_forms(beginner, beginners). noun_forms(position, positions).
noun_forms(mistake, mistakes). noun_forms(idea, ideas). noun_forms(line, lines).

words([the,white,knight,on,the,weak,square,attacks,a,passed,pawn,near,the,corner,'.']).
words([every,student,that,the,patient,teacher,likes,believes,that,the,black,king,retreats,behind,his,pawns,'.']).
words([which,open,file,does,the,active,rook,control,after,the,sacrifice,?]).
words([do,careless,beginners,often,blunder,in,the,opening,against,famous,champions,?]).
words([guard,the,long,diagonal,with,the,dark,square,bishop,!]).
words([she,hopes,that,the,ending,is,drawn,but,her,opponent,quickly,finds,a,trap,that,wins,'.']).

main :- \+ ( words(Words), findall(Tree, sentence(Tree, Words, []), []) ).
