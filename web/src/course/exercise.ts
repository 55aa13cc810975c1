// An exercise: its editor, its tests, and its hints one at a time.
import { EditorView, keymap } from "@codemirror/view";
import { button, count, h, notify, replace } from "../dom";
import { codeEditor, jumpTo, setText } from "../editor/code";
import { highlight } from "../editor/language";
import { QueryBox } from "../editor/querybox";
import { describe, runner } from "../engine/engine";
import type { Verdict } from "../engine/protocol";
import { Run } from "../runs/run";
import { diagnostic, withLinks, type Setting } from "../runs/setting";
import { isProlog } from "../work/project";
import { store } from "../work/store";
import { anchorOf, prose, type Page } from "./prose";
import type { Exercise } from "./types";

const seconds = 60;

export const isPassed = ({ name }: Exercise) => store.get(`passed/${name}`) !== undefined;

export class ExerciseView {
  readonly element: HTMLElement;
  private readonly file: string;
  private readonly view: EditorView;
  private readonly badge = h("span", { class: "badge" }, "Passed");
  private readonly hints = h("div", { class: "hints", "aria-live": "polite" });
  private readonly hintButton = button("", () => this.reveal());
  private readonly verdict = h("div", { class: "verdict", role: "status" });
  private solutionShown = false;

  constructor(
    private readonly exercise: Exercise,
    private readonly page: Page,
    private readonly progressed: () => void,
  ) {
    const { name, title, task } = exercise;
    this.file = `${name}.pl`;
    const checkKey = () => {
      void this.check();
      return true;
    };
    const editor = codeEditor(
      this.file,
      () => this.setting.program.files,
      (text) => store.set(`answer/${name}`, text),
    );
    this.view = new EditorView({ doc: this.text, extensions: [keymap.of([{ key: "Mod-Enter", run: checkKey }]), editor] });

    const runs = h("div", { class: "runs" });
    const ask = () => {
      const goal = box.take();
      if (goal) replace(runs, new Run(this.setting, "ask", goal).element);
    };
    const box = new QueryBox(`A query on ${this.file}`, () => this.setting.program.files, ask);
    const toPlayground = () => page.open(title, { files: this.setting.program.files, open: this.file, query: box.text });
    this.element = h(
      "section",
      { class: "exercise", "data-name": name, "data-anchor": `exercise-${name}` },
      h(
        "div",
        { class: "row" },
        h("h3", { class: "grow", "data-anchor": anchorOf(`Exercise: ${title}`) }, `Exercise: ${title}`),
        this.badge,
      ),
      prose(page, task),
      h("div", { class: "code" }, this.view.dom),
      h("div", { class: "row try" }, box.element, button("Ask", ask)),
      runs,
      h(
        "div",
        { class: "row" },
        button("Check", () => this.check(), { class: "primary", title: "Run the tests (Ctrl+Enter)" }),
        this.hintButton,
        h("span", { class: "grow" }),
        button("Copy to the playground", toPlayground, { class: "quiet", title: "For why, the debugger and the board" }),
        button("Start over", () => this.startOver(), { class: "quiet" }),
      ),
      this.verdict,
      this.hints,
    );
    this.refresh();
  }

  /** Shows what the store has, which another tab may have changed. */
  refresh(): void {
    const { name, hints, solution } = this.exercise;
    const shown = Math.min(hints.length, Number(store.get(`hints/${name}`)) || 0);
    setText(this.view, this.text);
    this.badge.hidden = !isPassed(this.exercise);
    for (let i = this.hints.querySelectorAll(".hint").length; i < shown; i++) {
      this.hints.append(
        h("div", { class: "hint" }, h("div", { class: "caption" }, `Hint ${i + 1}`), prose(this.page, hints[i] ?? "")),
      );
    }
    this.hints.querySelector(".solution")?.remove();
    if (this.solutionShown) {
      this.hints.append(
        h(
          "div",
          { class: "solution" },
          h("div", { class: "caption" }, "A solution"),
          h("pre", { tabindex: 0 }, highlight(solution)),
        ),
      );
    }
    const hintsLeft = shown < hints.length && !isPassed(this.exercise);
    this.hintButton.hidden = !hintsLeft && !solution;
    this.hintButton.textContent = hintsLeft
      ? `Hint ${shown + 1} of ${hints.length}`
      : `${this.solutionShown ? "Hide the" : "Show a"} solution`;
  }

  destroy(): void {
    this.view.destroy();
  }

  private get text(): string {
    return store.get(`answer/${this.exercise.name}`) ?? this.exercise.starter;
  }

  private get setting(): Setting {
    const data = Object.entries(this.page.lesson?.files ?? {}).filter(([name]) => !isProlog(name));
    const program = { files: { ...Object.fromEntries(data), [this.file]: this.text }, load: [this.file], session: "" };
    return { program, jump: (_, position) => jumpTo(this.view, position) };
  }

  private reveal(): void {
    const { name, hints } = this.exercise;
    const shown = Number(store.get(`hints/${name}`)) || 0;
    if (shown < hints.length && !isPassed(this.exercise)) store.set(`hints/${name}`, String(shown + 1));
    else this.solutionShown = !this.solutionShown;
    this.refresh();
  }

  private startOver(): void {
    const setAnswer = (text?: string) => {
      store.set(`answer/${this.exercise.name}`, text);
      this.refresh();
    };
    const { text } = this;
    setAnswer(undefined);
    replace(this.verdict);
    notify(
      `${this.file} is the starter again.`,
      button("Undo", () => setAnswer(text)),
    );
  }

  private async check(): Promise<void> {
    const { name, folder, tests } = this.exercise;
    const { setting, text } = this;
    runner.stopAll();
    const checking = h(
      "div",
      { class: "row" },
      h("span", { class: "note" }, "Checking…"),
      button("Stop", () => runner.stopAll()),
    );
    replace(this.verdict, checking);
    const { value, ending } = await runner.call<Verdict>(
      { op: "exercise", text, exercise: { Name: name, Folder: folder, Tests: tests } },
      seconds,
    );
    if (value?.Passed) store.set(`passed/${name}`, text);
    this.refresh();
    this.progressed();
    if (!checking.isConnected) return; // a later check has taken its place
    if (!value) {
      replace(this.verdict, diagnostic(setting, describe({ ...ending, restarted: false }, seconds)));
      return;
    }
    const verdicts = value.Verdicts ?? [];
    const passed = verdicts.filter(({ Outcome }) => Outcome === "pass").length;
    const summary = value.Passed
      ? "Every test passes."
      : verdicts.length
        ? `${passed} of ${count(verdicts.length, "test")} passed.`
        : "";
    const lines = verdicts.map(({ Test, Outcome }) => {
      const [style, word] =
        Outcome === "pass" ? ["pass", "passes"] : /skipped|not_run/.test(Outcome) ? ["idle", "not run"] : ["fail", "fails"];
      return h("li", { class: style }, h("span", { class: "outcome" }, word), " ", Test);
    });
    replace(
      this.verdict,
      summary && h("p", { class: value.Passed ? "true" : "false" }, summary),
      lines.length > 0 && h("ul", { class: "tests" }, ...lines),
      value.Explanation && h("pre", { class: "explanation", tabindex: 0 }, withLinks(setting, value.Explanation.trimEnd())),
    );
  }
}
