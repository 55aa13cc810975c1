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

export function drawVerdict(setting: Setting, { Passed, Tests, Explanation }: Verdict): Child[] {
  const tests = Tests ?? [];
  const passed = tests.filter(({ Outcome }) => Outcome === "pass").length;
  let summary = `${passed} of ${count(tests.length, "test")} passed.`;
  if (Passed) summary = "Every test passes.";
  else if (passed === tests.length) summary += " But the answer is not yet right.";
  return [
    tests.length > 0 && h("p", { class: Passed ? "true" : "false" }, summary),
    tests.length > 0 && h("ul", { class: "tests" }, ...tests.map(drawTest)),
    Explanation && h("pre", { class: "explanation", tabindex: 0 }, withLinks(setting, Explanation.trimEnd())),
  ];
}
