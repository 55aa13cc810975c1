// Tries the highlighting with the engine that VS Code uses.
import assert from "node:assert/strict";
import fs from "node:fs";
import { createRequire } from "node:module";
import { test } from "node:test";
import oniguruma from "vscode-oniguruma";
import textmate from "vscode-textmate";

const read = (name: string) => fs.readFileSync(createRequire(import.meta.url).resolve(name));

await oniguruma.loadWASM(read("vscode-oniguruma/release/onig.wasm"));
const registry = new textmate.Registry({
  onigLib: Promise.resolve(oniguruma),
  loadGrammar: () => Promise.resolve(textmate.parseRawGrammar(read("../language/grammar.json").toString(), "g.json")),
});
const grammar = await registry.loadGrammar("source.prolog");

const letters: Record<string, string> = { comment: "c", string: "s", constant: "n", variable: "v" };

/** Gives a letter for each character: c in a comment, s in quotes, n in a number, v in a variable, or else a dot. */
function paint(text: string): string {
  let state = textmate.INITIAL;
  const lines = text.split("\n").map((line) => {
    assert(grammar);
    const { tokens, ruleStack } = grammar.tokenizeLine(line, state);
    state = ruleStack;
    const painted = tokens.map(({ startIndex, endIndex, scopes }) =>
      (letters[scopes[1]?.split(".")[0] ?? ""] ?? ".").repeat(endIndex - startIndex),
    );
    return painted.join("").slice(0, line.length);
  });
  return lines.join("\n");
}

// prettier-ignore
const cases = [
  ["p(0'a, X). % it's",
   "..nnn..v...cccccc"],
  [String.raw`[0'', 0''', 0'%, 0'", 0'\', 0'\n, 0' , X]`,
              ".nnn..nnnn..nnn..nnn..nnnn..nnnn..nnn..v."],
  [String.raw`'it''s % a\'' = "b\"/*" - X`,
              "sssssssssssss...sssssss...v"],
  [String.raw`'\\', '\x41\', '', X`,
              "ssss..sssssss..ss..v"],
  ["/* a /* 'b */ c\n*/ X",
   "ccccccccccccccc\ncc.v"],
  ["16'FF + 0xF + 1.5e3 + a0 + X0",
   "nnnnn...nnn...nnnnn........vv"],
  ["été(Été, `a`, _b).",
   "....vvv..sss..vv.."],
  ["X =/* Y",
   "v.....v"],
];

for (const [text = "", wanted] of cases) test(JSON.stringify(text), () => assert.equal(paint(text), wanted));
