// How the site fares with axe-core, in a narrow window, and in a browser of some years ago.
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import path from "node:path";
import { after, test } from "node:test";
import type Axe from "axe-core";
import { web } from "../scripts/build";
import { startSite } from "./browser";

const { visit, close } = await startSite();
after(close);

test("the built files use nothing that the oldest browsers lack", () => {
  const folder = path.join(web, "dist/playground");
  const text = (kind: string) => {
    const names = readdirSync(folder).filter((name) => name.endsWith(kind));
    return names.map((name) => readFileSync(path.join(folder, name), "utf8")).join();
  };
  assert.doesNotMatch(text(".css"), /light-dark\(|:has\(|&/);
  // The build lowers syntax, but cannot supply a missing method.
  assert.doesNotMatch(
    text(".js"),
    /\.(checkVisibility|ariaCurrent|withResolvers|groupBy|fromAsync|canParse|toBase64)\b/,
  );
});

declare const axe: typeof Axe;
const axeSource = readFileSync(createRequire(import.meta.url).resolve("axe-core/axe.min.js"), "utf8");

for (const [name, options] of [
  ["light, on a laptop", { colorScheme: "light" }],
  ["dark, on a phone", { colorScheme: "dark", viewport: { width: 375, height: 740 }, isMobile: true, hasTouch: true }],
] as const) {
  test(`axe-core finds nothing, and nothing is too wide: ${name}`, () =>
    visit(async (user) => {
      const audit = async () => {
        const { violations } = await user.page.evaluate(() => axe.run({ resultTypes: ["violations"] }));
        assert.deepEqual(
          violations.map(({ id, nodes }) => [id, nodes.map((node) => `${node.html} ${node.failureSummary ?? ""}`)]),
          [],
        );
        assert.equal(
          await user.page.evaluate(() => document.documentElement.scrollWidth),
          user.page.viewportSize()?.width,
        );
      };
      await user.page.evaluate(axeSource);
      await user.openSample("Queens");
      await user.ask("queens(4, Pieces), nope.");
      await user.ask("queens(4, Pieces).");
      await user.ask("queens(2, Pieces).", "Tree");
      await user.ask("queens(4, Pieces).", "Debug");
      await user.press("Next board");
      await audit();
      await user.paste('[White "Ann"]\n\n1. e4 {Best.} (1. d4) e5 *');
      await user.at("#game .score").waitFor();
      await user.write("mine(_, _, _, [1,1]).");
      await user.at("#board-rule").selectOption("your mine/4");
      await user.ask("true.");
      await user.press("Delete");
      await audit();
      await user.press("My work");
      await audit();
      await user.press("Close");
      await user.press("Help");
      await audit();
      await user.press("Close");
      await user.goTo("#course/01-facts");
      await user.press("Check", user.at("[data-name=worth]"));
      await user.at(".tests").waitFor();
      await audit();
    }, options));
}
