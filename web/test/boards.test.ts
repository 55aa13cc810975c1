// What is drawn, games, and a student's own rule.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { absent, sees, startSite } from "./browser";

const { visit, close } = await startSite();
after(close);

const queens = `queens(N, Qs) :- numlist(1, N, Columns), place(Columns, [], Qs).
place([], Qs, Qs).
place(Columns, Placed, Qs) :- select(Q, Columns, Rest), safe(Q, 1, Placed), place(Rest, [Q|Placed], Qs).
safe(_, _, []).
safe(Q, D, [P|Ps]) :- abs(Q - P) =\\= D, E is D + 1, safe(Q, E, Ps).
draw :- show(5, [[bk,1,2]]).
`;

test("show/2 and lists of columns are drawn, and an answer with no board says so", () =>
  visit(async (user) => {
    await user.write(queens);
    await user.ask("draw.");
    await user.seesBoard("size 5 with 1 piece: black king on b5");
    await user.ask("draw.", "Debug");
    await user.seesBoard("with 0 pieces");
    await user.press("Next board");
    await user.seesBoard("size 5 with 1 piece: black king");
    await user.ask("show(4, [[wk,1,1]]).");
    assert.equal(await user.run.locator(".thumbnail").count(), 1);
    await user.ask("queens(6, Qs).");
    await user.seesBoard("size 6 with 6 pieces");
    await absent(user.at("#board-none"));

    await user.ask("numlist(1, 4, L).");
    await user.at(".unrelated #board-none").waitFor();
    await sees(user.at("#board-caption"), "From ?- queens(6, Qs).");
    await user.press("Draw as queens");
    await user.seesBoard("white queen on a4, white queen on b3");

    await user.ask("queens(4, Qs).", "Debug");
    await user.seesBoard("size 4 with 0 pieces");
    await user.press("Next answer");
    await user.seesBoard("size 4 with 4 pieces");
    await user.run.locator("select").selectOption("Placed");
    await user.press("First step");
    for (const pieces of ["1 piece: white queen on a1", "2 pieces: white queen on c2, white queen on a1"]) {
      await user.press("Next board");
      await user.seesBoard(pieces);
    }
    await user.ask("permutation([1,2,3,4], Qs).", "Debug");
    await user.run.locator("select").selectOption("Qs");
    await user.press("Next answer");
    await user.seesBoard("size 4 with 4 pieces");
  }));

test("a corrected size holds across answers and steps", () =>
  visit(async (user) => {
    await user.write("p([[wk,1,1]]).\np([[wq,2,2]]).");
    await user.ask("p(P).");
    await user.seesBoard("size 8 with 1 piece");
    await user.at("#board-size").fill("3");
    await user.page.keyboard.press("Tab");
    await user.press("Next", user.run);
    await user.seesBoard("size 3 with 1 piece: white queen");
    await user.ask("p(P).", "Debug");
    await user.press("Next answer");
    await user.seesBoard("size 3 with 1 piece: white king");
    await user.ask("p(Other).");
    await user.seesBoard("size 8");
  }));

test("a game shows its text, plays by the full rules, and gives way to another board", () =>
  visit(async (user) => {
    const [caption, fen] = [user.at("#board-caption"), user.at("#board-fen")];
    const move = async (from: [number, number], to: [number, number]) => {
      await user.clickSquare(...from);
      await sees(user.at("#board-status"), "By legal_move/2");
      await user.clickSquare(...to);
      await sees(user.at("#board-status"), "has moved");
    };
    await user.paste(`[White "Ann"]\n[Black "Bo"]\n[Result "0-1"]\n
      1. f3?! {<b>Weak</b> [%clk 0:01:00]} (1. e4 e5 (1... c5) 2. Nf3) (1. d4) 1... e5 2. g4?? Qh4# 0-1`);
    await sees(
      user.at("#game"),
      /Ann – Bo, 0-1.*1\. f3\?! <b>Weak<\/b> 1\. e4 e5 1… c5 +2\. Nf3 +1\. d4 +1… e5 2\. g4\?\? Qh4#/,
    );
    await move([7, 5], [5, 5]);
    await sees(caption, "After your moves");
    await sees(fen, "4P3/8/PPPP1PPP/RNBQKBNR b");
    await user.press("Reset");
    await sees(caption, "The start of the game");

    await user.press("1… c5");
    await sees(fen, "pp1ppppp/8/2p5/4P3");
    await user.press("Previous move");
    await sees(caption, "After 1. e4, in a variation");
    await user.press("2. g4??");
    await move([1, 4], [5, 8]);
    await sees(user.at("#board-verdict"), "Checkmate: Black wins.");

    await user.ask("P = [[wk,1,1]].");
    await sees(user.at("#game"), /^Back to the game$/);
    await absent(fen);
    await user.press("Back to the game");
    await sees(caption, "After 2. g4");
    await user.ask("fen_position('k7/2Q5/1K6/8/8/8/8/8 b - -', P).");
    await sees(user.at("#board-verdict"), "Stalemate");
    await user.press("Starting position");
    await user.seesBoard("32 pieces");

    await user.paste("8/8/8/8/8/8/8/8 w - -");
    await sees(user.at("dialog .fault"), /^error: .*king/);
    assert.doesNotMatch(await user.at("dialog .fault").innerText(), /query|_Position/);
  }));

test("a student's rule is told its arguments, its errors and both kinds of mistake", () =>
  visit(async (user) => {
    const status = user.at("#board-status");
    await sees(user.at("#board-pane"), "name(Size, Pieces, From, To)");
    await user.write("up(_, _, [R,C], [R2,C]) :- R2 < R.\nbetween(a1, a3, a2).");
    await user.ask("show(4, [[wr,4,1],[wp,2,1]]).");
    await user.seesBoard("size 4");
    await user.at("#board-rule").selectOption("your up/4");
    await user.clickSquare(4, 1);
    await sees(status, /wrongly allows a4, a3\. .* off the board: \[-1,1\], \[0,1\]\. It misses b1, c1, d1/);
    assert.deepEqual(
      await Promise.all([".target", ".wrong", ".missed"].map((mark) => user.at(`#board ${mark}`).count())),
      [1, 2, 3],
    );
    assert(await user.at("#board-legend").isVisible());

    for (const [program, message] of [
      ["up(_, _, _, [3,1]).\nup(_, _, _, _) :- a b.", /show\.pl:2:.*error.*has 1 move/s],
      ["up(_, _, _, _) :- c d.", /show\.pl:1:.*error.*unknown procedure up\/4/s],
      ["up(_, _, _, _) :- X > 1, X = 2.", /X is unbound/],
      ["up(_, _, _, _) :- throw(oops).", /oops/],
      ["up(S, P, F, T) :- up(S, P, F, T), fail.", /without end|Stopped after 5 seconds/],
    ] as const) {
      await user.write(program);
      await sees(status, message);
      assert.doesNotMatch(await status.innerText(), /<query>|between\(/);
    }
  }));
