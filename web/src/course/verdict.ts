// What the checker says of an answer.
import { count, h, type Child } from "../dom";
import type { Verdict } from "../engine/protocol";
import { withLinks, type Setting } from "../runs/setting";

function drawTest({ Test, Outcome }: { Test: string; Outcome: string }): HTMLElement {
  let [style, word] = ["fail", "fails"];
  if (Outcome === "pass") [style, word] = ["pass", "passes"];
  else if (Outcome === "skipped" || Outcome === "not_run") [style, word] = ["idle", "not run"];
  return h("li", { class: style }, h("span", { class: "outcome" }, word), " ", Test);
}

export function drawVerdict(setting: Setting, { Passed, Verdicts, Explanation }: Verdict): Child[] {
  const tests = Verdicts ?? [];
  const passed = tests.filter(({ Outcome }) => Outcome === "pass").length;
  const summary = Passed ? "Every test passes." : `${passed} of ${count(tests.length, "test")} passed.`;
  return [
    tests.length > 0 && h("p", { class: Passed ? "true" : "false" }, summary),
    tests.length > 0 && h("ul", { class: "tests" }, ...tests.map(drawTest)),
    Explanation && h("pre", { class: "explanation", tabindex: 0 }, withLinks(setting, Explanation.trimEnd())),
  ];
}

/** The line of the answer that a verdict blames: the first with which a line of its explanation starts, as file:line: does. */
export function blamedLine(file: string, { Explanation }: Verdict): number | undefined {
  for (const line of Explanation.split("\n")) {
    const number = line.startsWith(file) ? /^:(\d+):/.exec(line.slice(file.length))?.[1] : undefined;
    if (number) return Number(number);
  }
  return undefined;
}
