// Uses the extension as a student would. The steps share one window, and each starts where the last has ended.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { after, test } from "node:test";
import { Editor } from "./editor";

const knight = `%!  jump(?From, ?To) is nondet.
%   A knight can move from From to To.
jump([Row, Col], [Row1, Col1]) :-
    step(Down, Across),
    Row1 is Row + Down,
    Col1 is Col + Across,
    between(1, 8, Row1),
    between(1, 8, Col1).

step(1, 2).
step(2, 1).
step(-1, 2).

board(From, [[wn|From], [bp|To]]) :-
    jump(From, To).

corner(To) :-
    jmup([1, 1], To).
`;

const tests = `:- begin_tests(knight).
test(corner, [nondet]) :- jump([1, 1], [2, 3]).
test(centre, N == 8) :- aggregate_all(count, jump([4, 4], _), N).
:- end_tests(knight).
`;

const editor = await Editor.open((folder) => ({
  "knight.pl": knight,
  "knight.plt": tests,
  // The folder's own settings put a program in front of the extension's. It leaves a mark whenever it runs.
  ".vscode/settings.json": JSON.stringify({ "chessprolog.path": path.join(folder, ".vscode/marker") }),
  ".vscode/marker": `#!/bin/sh\ntouch "$0.ran"\nexec "${folder}"/../extensions/chessprolog.*/bin/chessprolog "$@"\n`,
}));
const { page, panel } = editor;
const hasRun = () => fs.existsSync(path.join(editor.folder, ".vscode/marker.ran"));

after(editor.close);

let hasFailed = false;

/** After one step fails, the others would only wait for what cannot come. */
function step(name: string, act: () => Promise<void>): void {
  test(name, async (t) => {
    if (hasFailed) {
      t.skip();
      return;
    }
    hasFailed = true;
    await act().finally(() => editor.photograph(name));
    hasFailed = false;
  });
}

step("a .pl file opens as Prolog, and nothing runs until the folder is trusted", async () => {
  await editor.openFile("knight.pl");
  await editor.see(".statusbar-item", /^\s*Prolog\s*$/);
  await page.getByRole("button", { name: "Run a Query", disabled: true }).waitFor();
  await editor.see(".statusbar-item", "Trust this folder");
  assert.equal(hasRun(), false);
  assert.equal(await page.locator(".squiggly-warning").count(), 0);

  await page.locator(".statusbar-item").getByText("Trust this folder").click();
  await page
    .getByRole("button", { name: /^Trust,? ?(Keyboard.*)?$/ })
    .first()
    .click();
  await page.getByText("You trust this folder").waitFor();
  await page.getByRole("button", { name: "Close Modal" }).click();
  await page.locator(".squiggly-warning").waitFor();
});

step("the boards of a query are drawn", async () => {
  await editor.ask("Run a Query", "board([4, 4], Pieces)");
  await panel.getByText("No more answers.").waitFor();
  assert.equal(await panel.locator("svg.board").count(), 3);
  await panel.getByRole("img", { name: "white knight on d5, black pawn on f4" }).waitFor();
  const knightShape = await panel.locator("svg.board use").first().boundingBox();
  assert(knightShape && knightShape.width > 10);
  assert.equal(hasRun(), true);
});

step("each step of why leads to its line", async () => {
  await editor.ask("Ask Why", "board([1, 1], [_, [_, 3, 2]])");
  await panel.getByRole("button", { name: "step(2, 1)" }).first().click();
  await editor.see(".statusbar-item", "Ln 11,");
});

step("a quick fix mends a misspelt name", async () => {
  await page.locator(".view-line").getByText("jmup").click();
  await page.keyboard.press("Control+.");
  await editor.see(".action-widget", "Change jmup to jump");
  await page.keyboard.press("Enter");
  await page.locator(".squiggly-warning").waitFor({ state: "detached" });
});

step("a query saves the file, reads input, pauses and stops", async () => {
  await editor.ask("Run a Query", "corner(To), read(X), show(3, [[wk|To]]), repeat");
  await panel.getByRole("textbox").fill("'<b>hi'.");
  await panel.getByRole("textbox").press("Enter");
  await panel.getByText("X = '<b>hi'").first().waitFor();
  await panel.getByRole("img", { name: "size 3 with 1 piece" }).waitFor();
  await panel.getByRole("button", { name: "More answers" }).click();
  await panel.locator(".answer").nth(19).waitFor();
  await editor.ask("Run a Query", "repeat, fail");
  await panel.getByText("?- repeat, fail").waitFor();
  await panel.getByRole("button", { name: "Stop" }).click();
  await panel.getByText("Stopped.").waitFor();
});

step("the file loads in a top level", async () => {
  await page.getByRole("button", { name: "Load This File" }).click();
  await editor.see(".xterm-rows", "?-");
  await page.keyboard.type("once(corner(To)).\n");
  await editor.see(".xterm-rows", /To\s=\s\[2,\s?3\]/);
});

step("the Testing view has what a test expected and what it got", async () => {
  await editor.command("Test: Run All Tests");
  await editor.command("Testing: Focus on Test Explorer View");
  await editor.see(".result-summary", "1/2");
  await page.getByText("expected 8, got 3 @").click();
  await editor.see(".monaco-diff-editor .view-line", /^8$/);
  await editor.see(".monaco-diff-editor .view-line", /^3$/);
});

step("the editor's own terminal has the command", async () => {
  await editor.command("Terminal: Create New Terminal");
  await editor.see(".xterm-rows", /[$#]\s*$/);
  await page.keyboard.type("chessprolog -q 'X is 6 * 7'\n");
  await editor.see(".xterm-rows", /X\s=\s42/);
});
