// The main paths, as a student takes them. firefox.test.ts runs these in Firefox too.
import assert from "node:assert/strict";
import { after, describe, test } from "node:test";
import { sees, startSite } from "./browser";

const { visit, close } = await startSite();
after(close);

describe("write and ask", () => {
  test("the sample runs with one key, and answers come singly or all at once", () =>
    visit(async (user) => {
      await sees(user.at("#editor .pl-head"), "show");
      await user.page.keyboard.press("Enter");
      assert.match(await user.settled(), /Board Position:\n(-- ){7}--\n-- -- wk /);
      await user.seesBoard("size 8 with 1 piece: white king on c7");

      assert.match(await user.ask("member(X, [a,b,c])."), /^X = a\n1 answer so far/);
      await user.page.keyboard.press(";");
      await sees(user.run, "2 answers so far");
      await user.press("All", user.run);
      await sees(user.run, /X = c3 answers\./);
      assert.match(await user.ask("between(1, inf, N).", "Run all"), /N = 1000\n1,000 answers so far/);
      assert.match(await user.ask("dif(X, a)."), /dif\(X, ?a\)/);
      assert.match(await user.ask("fail."), /^false/);
      await user.ask("assertz(kept(1)).");
      assert.match(await user.ask("kept(X)."), /X = 1/);
      await user.press("Clear");
      assert.match(await user.ask("kept(X)."), /unknown procedure kept\/1/);
    }));

  test("read/1 asks for input, also after a Stop", () =>
    visit(async (user) => {
      await user.ask("read(X).");
      await user.press("Stop", user.run);
      await sees(user.run, "Stopped.");
      assert.match(await user.ask("write('Name? '), read(X), read(Y)."), /^Name\? \nThe program is waiting/);
      await user.page.keyboard.type("f(é).\n");
      await user.press("End of input");
      await sees(user.run, "X = f(é)Y = end_of_file");
    }));

  test("the editor completes, helps and underlines, and an error jumps to its line", () =>
    visit(async (user) => {
      await user.write(":- throw(must_not_run).\np(L) :- ");
      await user.page.keyboard.type("numli");
      await sees(user.at(".cm-tooltip-autocomplete"), "numlist/3");
      await user.page.waitForTimeout(100); // CodeMirror ignores a key that comes as the list opens
      await user.page.keyboard.press("Tab");
      await sees(user.editor, /numlist$/);
      await user.write("p(L) :-\n    numlist(1, 3, L),\n    write('😀'), lenght(L, 3).\n");
      await sees(user.at(".cm-lintRange"), /^lenght/);
      await user.page.keyboard.press("ControlOrMeta+Home");
      await user.page.keyboard.press("ArrowDown");
      await user.page.keyboard.press("Home");
      await sees(user.at("#help-line"), /numlist\(\+/);
      await user.ask("p(L).");
      await user.run.locator(".error .link").first().click();
      await sees(user.at(".marked-clause"), "lenght");
    }));

  test("files load each other, and come from the disk", () =>
    visit(async (user) => {
      await user.upload("colours.pl", Buffer.from("\ufeffcolour(écru).\r\n", "utf16le"));
      await sees(user.editor, /^colour\(écru\)\.$/);
      await user.upload("show.pl", "other.\n");
      await sees(user.at("#notices"), "show.pl is opened as show_2.pl");
      await user.upload("picture.pl", Buffer.from([0x89, 0x50, 0, 0]));
      await sees(user.at("#notices"), "picture.pl is not a text file");
      await user.press("New");
      await user.page.keyboard.type("main\n");
      await user.write(":- consult(colours).\n");
      assert.match(await user.ask("colour(C)."), /C = écru/);
      assert.match(await user.ask("tell('colours.pl'), write(gone), told."), /The program wrote colours.pl/);
      await user.press("colours.pl");
      await user.press("Delete");
      await user.press("Undo");
      await sees(user.editor, "écru");
    }));

  test("a file in a code page is refused, unless only its comments are, or it is a game", () =>
    visit(async (user) => {
      await user.upload("cyrillic.pl", Buffer.from("piece(king).\npiece('\xea\xee\xed\xfc').\n", "latin1"));
      await sees(user.at("#notices"), "Line 2 of cyrillic.pl is not UTF-8");
      await user.upload("remark.pl", Buffer.from("% \xea\xee\xed\xfc\npiece(knight).\n", "latin1"));
      assert.match(await user.ask("piece(P)."), /P = knight/);
      await user.upload("game.pgn", Buffer.from('[White "R\xe9ti"]\n\n1. Nf3 *\n', "latin1"));
      await sees(user.editor, "Réti");
    }));
});

describe("see the board", () => {
  test("boards are drawn at their size, and a click shows moves and reasons", () =>
    visit(async (user) => {
      await user.ask("findall([wq,N,N], between(1, 300, N), Pieces).");
      await user.seesBoard("size 300 with 300 pieces");
      await user.write("mine(_, _, [R,C], [R2,C]) :- R2 < R.\n");
      await user.ask("show(4, [[wr,4,1],[wp,2,1]]).");
      await user.seesBoard("size 4 with 2 pieces");
      const status = user.at("#board-status");
      await user.clickSquare(4, 1);
      await sees(status, "the white rook on a1 has 4 moves: a2, b1, c1, d1");
      await user.clickSquare(1, 1);
      await sees(status, /Not a1 to a4: .*pawn.* in the way/);
      await user.at("#board-rule").selectOption("your mine/4");
      await sees(status, /Wrongly allowed: your mine\/4 succeeds for a1 to a4/);
      await user.clickSquare(4, 2);
      await sees(status, "Missed: your mine/4 fails for a1 to b1");
      await user.at("#board").press("ArrowLeft");
      await user.at("#board").press("ArrowUp");
      await user.at("#board").press("Enter");
      await user.seesBoard("white rook on a2");
    }));

  test("a pasted PGN or FEN can be stepped through", () =>
    visit(async (user) => {
      await user.paste("1. e4 e5 2. Ke3");
      await sees(user.at("dialog .fault"), /pasted\.pgn:1:\d+: .*Ke3/);
      await user.paste('[Event "One"]\n\n1. d4 *\n\n[Event "Two"]\n\n1. f3 e5 2. g4 Qh4# 0-1');
      await user.at("#game select").selectOption("2. Two");
      await user.at('#game input[max="4"]').waitFor();
      await user.press("Last move");
      await sees(user.at("#board-caption"), "After 2… Qh4#");
      await sees(user.at("#board-verdict"), "Checkmate: Black wins");
      await user.press("Previous move");
      await user.seesBoard("black queen on d8");
      await user.paste("4r1k1/8/8/8/8/8/4N3/4K3 w - - 0 1");
      await user.seesBoard("with 4 pieces");
      await user.clickSquare(7, 5);
      await sees(user.at("#board-status"), "has 0 moves");
      await user.clickSquare(5, 4);
      await sees(user.at("#board-status"), /Not e2 to d4: .*(check|pinned)/);
    }));
});

describe("see the search", () => {
  test("why and the search tree fold, and link to their clauses", () =>
    visit(async (user) => {
      await user.write("edge(a, b).\nedge(b, c).\npath(X, Z) :- edge(X, Y), edge(Y, Z).\n");
      for (const [query, action] of [
        ["path(a, Z).", "Why"],
        ["path(a, Z).", "Tree"],
        ["why(path(a, Z)).", "Run"],
      ] as const) {
        await user.ask(query, action);
        const link = user.run.getByRole("button", { name: "show.pl:2", exact: true }).first();
        await link.click();
        await sees(user.at(".marked-clause"), "edge(b, c).");
        await user.run.locator(".fold").first().click();
        assert.equal(await link.count(), 0);
        await user.press("Unfold all", user.run);
        assert(await link.isVisible());
      }
      assert.match(await user.ask("path(b, Z).", "Why"), /edge\(c, Z\)/);
    }));

  test("the debugger shows queens placed and taken back, in both directions", () =>
    visit(async (user) => {
      await user.openSample("Queens");
      await user.ask("queens(4, Pieces).", "Debug");
      await user.seesBoard("size 4 with 0 pieces");
      for (const queens of ["1 piece", "2 pieces", "1 piece", "2 pieces"]) {
        await user.press("Next board");
        await user.seesBoard(`size 4 with ${queens}`);
      }
      await sees(user.at(".marked-goal").locator(".."), "place(Rows, Unused");
      await sees(user.at(".step-details"), /Row = 2.*Column = 4/);
      await user.press("Previous step");
      await user.seesBoard("size 4 with 1 piece");
      await user.press("Next answer");
      await user.seesBoard("size 4 with 4 pieces");
      await user.press("First step");
      await user.press("Play");
      await user.seesBoard("size 4 with 2 pieces");
    }));
});

test("an example runs in place, and an exercise goes from its starter to a pass that is kept", () =>
  visit(
    async (user) => {
      const example = user.at(".example").first();
      await user.press("Run", example);
      await sees(example.locator(".answer"), "false");

      const exercise = user.at("[data-name=worth]");
      const editor = exercise.locator(".code .cm-content");
      await user.press("Check", exercise);
      await sees(exercise.locator(".explanation"), "a rook is worth 5");
      await exercise.getByRole("button", { name: /^Hint 1/ }).click();
      assert.equal(await exercise.locator(".hint").count(), 1);
      await user.type(editor, "worth(pawn 1).");
      await user.press("Check", exercise);
      await sees(exercise.locator(".explanation"), "worth.pl:1:");
      await user.type(editor, "worth(pawn, 1). worth(knight, 3). worth(bishop, 3). worth(rook, 5). worth(queen, 9).");
      await user.page.keyboard.press("ControlOrMeta+Enter");
      await sees(exercise.locator(".verdict"), "Every test passes");

      await user.page.reload();
      await sees(user.at("#progress"), /1 of \d+ exercises passed/);
      await sees(editor, "worth(queen, 9)");
      assert.equal(await exercise.locator(".hint").count(), 1);
      await user.press("Copy to the playground", exercise);
      assert.match(await user.ask("worth(rook, N)."), /N = 5/);
    },
    { hash: "#course/01-facts" },
  ));

test("a link opens in another tab, and the squares have their colours in both themes", () =>
  visit(async (user) => {
    await user.write("shared('♔').");
    await user.press("Share");
    const link = await user.at("dialog input").inputValue();
    const other = await user.otherTab(link);
    await sees(other.at("#project-name"), "Shared show.pl");
    await sees(other.editor, "shared('♔').");

    const colour = () => other.at("#board .light").evaluate((square) => getComputedStyle(square).fill);
    assert.equal(await colour(), "rgb(240, 226, 198)");
    await other.at("#theme").click();
    assert.equal(await colour(), "rgb(217, 204, 178)");
  }));
