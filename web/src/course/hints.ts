// An exercise's hints, one at a time, and after the last of them its solution.
import { button, confirmThen, h, replace, reveal, singleClickButton } from "../dom";
import { highlight } from "../editor/language";
import { prose, type Page } from "./prose";
import type { Exercise } from "./types";

export class Hints {
  /** It only ever gives hints, so that no press too many gives the solution away. */
  readonly button = singleClickButton("", () => this.next());
  readonly element: HTMLElement;
  private readonly list = h("div", { class: "hints", "aria-live": "polite" });
  private readonly solution = h("div", { class: "hints" });
  private readonly solutionButton = button("", () => this.toggleSolution(), { class: "link" });

  constructor(
    private readonly exercise: Exercise,
    private readonly page: Page,
  ) {
    this.element = h("div", {}, this.list, h("p", { class: "offer" }, this.solutionButton), this.solution);
    this.refresh();
  }

  refresh(): void {
    const { hints } = this.exercise;
    const { shown } = this;
    for (let i = this.list.children.length; i < shown; i++) {
      const caption = h("div", { class: "caption" }, `Hint ${i + 1}`);
      this.list.append(h("div", { class: "hint" }, caption, prose(this.page, hints[i] ?? "")));
    }
    const hasMore = shown < hints.length;
    this.button.hidden = hints.length === 0;
    this.button.textContent = hasMore ? `Hint ${shown + 1} of ${hints.length}` : "No more hints";
    this.button.setAttribute("aria-disabled", String(!hasMore));
    this.solutionButton.hidden = hasMore && !this.isPassed;
    this.solutionButton.textContent = this.solution.hasChildNodes() ? "Hide the solution" : "Show a solution";
  }

  private get shown(): number {
    const { hints, source } = this.exercise;
    return Math.min(hints.length, Number(this.page.progress.get("hints", source.Name)) || 0);
  }

  private get isPassed(): boolean {
    return this.page.progress.isPassed(this.exercise.source.Name);
  }

  private next(): void {
    const { hints, source } = this.exercise;
    this.page.progress.set("hints", source.Name, String(Math.min(hints.length, this.shown + 1)));
    this.refresh();
    if (this.list.lastElementChild) reveal(this.list.lastElementChild);
  }

  private toggleSolution(): void {
    const { Language, Solution } = this.exercise.source;
    const show = () => {
      const text = h("pre", { tabindex: 0 }, Language === "prolog" ? highlight(Solution) : Solution);
      replace(this.solution, h("div", { class: "solution" }, h("div", { class: "caption" }, "A solution"), text));
      this.refresh();
      reveal(this.solution);
    };
    if (this.solution.hasChildNodes()) replace(this.solution);
    else if (this.isPassed) show();
    else confirmThen("Show a solution?", "You learn more from one more try of your own.", "Show it", show);
    this.refresh();
  }
}
