// Goes forward and backward through a recorded run.
import { changes, drawBoard } from "../board/picture";
import { button, h, replace, Transport } from "../dom";
import { highlight } from "../editor/language";
import type { Reel, Step } from "../engine/protocol";
import { Recording } from "./recording";
import { placeLink, type Setting } from "./setting";

const meanings: Record<string, string> = {
  Call: "Prolog tries this goal.",
  Match: "The head of this clause matches.",
  Exit: "The goal succeeds.",
  Redo: "Prolog backtracks into this goal, for another way.",
  Fail: "The goal has no more answers.",
  Cut: "The cut drops the choices made since this clause was entered.",
  Exception: "An exception leaves this goal.",
  Answer: "The query has an answer.",
};

export class Stepper {
  private readonly recording = new Recording();
  private readonly steps = this.recording.steps;
  /** The recording ended at its limit. */
  full = false;

  private readonly transport = new Transport("step", () => this.show());
  private readonly now = h("div", { class: "step", role: "status" });
  private readonly tally = h("span");
  private readonly details = h("div", { class: "step-details" });
  private readonly player = button("Play", () => this.play(this.timer === undefined));
  private readonly boardButtons = [
    button("‹ Board", () => this.seekBoard(-1), {
      "aria-label": "Previous board",
      title: "Back to when the board was different",
    }),
    button("Board ›", () => this.seekBoard(1), { "aria-label": "Next board", title: "On to where the board changes" }),
  ];
  private readonly queens = h("select", {}, h("option", { value: "" }, "nothing"));
  private readonly queensLabel = h("label", { class: "note" }, "Draw as queens ", this.queens);
  private hasChosenQueens = false;
  private timer?: ReturnType<typeof setInterval>;

  constructor(
    private readonly setting: Setting,
    private readonly parent: HTMLElement,
  ) {
    this.queens.addEventListener("change", () => this.chooseQueens(this.queens.value));
  }

  get length(): number {
    return this.steps.length;
  }

  /** Takes the next part of the recording. The first part opens the stepper, while the rest is being recorded. */
  add(reel: Reel): void {
    const { recording } = this;
    const isFirst = this.length === 0 && reel.steps.length > 0;
    recording.add(reel);
    this.full = reel.full ?? false;
    this.transport.length = this.length;
    this.tally.textContent = this.length.toLocaleString("en");
    const unlisted = [...recording.lists].slice(this.queens.length - 1);
    this.queens.append(...unlisted.map((name) => h("option", {}, name)));
    this.queensLabel.hidden = recording.lists.size === 0 || (recording.hasPieces && !this.hasChosenQueens);
    this.offerBoards();
    if (isFirst) this.open();
    if (recording.solved && !recording.hasPieces && !this.hasChosenQueens) this.chooseQueens(recording.solved);
  }

  private chooseQueens(name: string): void {
    this.hasChosenQueens = true;
    this.queens.value = name;
    this.recording.drawAsQueens(name);
    this.offerBoards();
    this.show();
  }

  private offerBoards(): void {
    for (const control of this.boardButtons) control.hidden = !this.recording.hasBoards;
  }

  private open(): void {
    const answer = button("Answer ›", () => this.seek(1, (step) => step.port === "Answer"), {
      "aria-label": "Next answer",
    });
    const skip = button("Skip", () => this.skip(), { title: "Go to where this goal succeeds or fails" });
    const controls = h("div", { class: "row" }, this.player, skip, ...this.boardButtons, answer, this.queensLabel);
    const stepper = h("div", { class: "stepper" }, this.transport.element, controls, this.now, this.details);
    const pause = ({ target }: Event) => {
      if (target !== this.player) this.play(false);
    };
    for (const type of ["click", "input"]) stepper.addEventListener(type, pause, true);
    this.parent.prepend(stepper);
    this.transport.go(0);
    const isTyping = !(document.activeElement instanceof HTMLButtonElement);
    if (!isTyping) this.transport.focus();
  }

  /** Plays on from board to board, or step by step if there are none. */
  play(on: boolean): void {
    clearInterval(this.timer);
    this.player.textContent = on ? "Pause" : "Play";
    const atEnd = () => this.transport.index === this.steps.length - 1;
    if (on && atEnd()) this.transport.go(0);
    const advance = () => {
      if (this.recording.hasBoards) this.seekBoard(1);
      else this.transport.go(this.transport.index + 1);
      if (atEnd() || !this.now.offsetParent) this.play(false);
    };
    this.timer = on ? setInterval(advance, 600) : undefined;
  }

  /** Goes to the next step in a direction that fits, or else to the end. */
  private seek(direction: number, fits: (step: Step, index: number) => boolean): void {
    let index = this.transport.index + direction;
    for (let step; (step = this.steps[index]) && !fits(step, index);) index += direction;
    this.transport.go(index);
  }

  private seekBoard(direction: number): void {
    const { recording } = this;
    const board = recording.boardKey(this.transport.index);
    this.seek(direction, (_, index) => recording.boardKey(index) !== board);
  }

  private skip(): void {
    const { depth = 0, port = "" } = this.steps[this.transport.index] ?? {};
    const inside = ["Call", "Match", "Redo"].includes(port);
    this.seek(1, (step) => !inside || (step.depth <= depth && !["Match", "Redo"].includes(step.port)));
  }

  /** The goals that are waiting for this one, innermost first, as they were when they were called. */
  private callers(step: Step): string[] {
    const goals = [];
    for (let caller = this.steps[step.caller]; caller && goals.length < 8; caller = this.steps[caller.caller])
      goals.push(caller.goal);
    return goals;
  }

  private show(): void {
    const { index } = this.transport;
    const step = this.steps[index];
    if (!step) return;
    const { port, goal, file, clause, site, bindings = [] } = step;
    const position = site[0] ? site : clause;
    replace(
      this.now,
      h(
        "div",
        { class: "note" },
        `Step ${(index + 1).toLocaleString("en")} of `,
        this.tally,
        `. ${meanings[port] ?? ""} `,
        file && placeLink(this.setting, file, position, `${file}:${position[0]}`),
      ),
      h(
        "div",
        { class: "goal" },
        h("span", { class: `port port-${port.toLowerCase()}` }, port),
        h("code", {}, highlight(goal)),
      ),
    );
    const section = (title: string, lines: string[]) =>
      lines.length > 0 &&
      h(
        "div",
        {},
        h("div", { class: "caption" }, title),
        ...lines.map((line) => h("code", { class: "line" }, highlight(line))),
      );
    replace(
      this.details,
      this.showBoard(index),
      section("Bindings", bindings),
      section("Called from", this.callers(step)),
    );
    this.setting.mark?.(step);
  }

  /** Shows a step on the large board, and returns the small one that stands in for it in a narrow window. */
  private showBoard(index: number): HTMLElement | undefined {
    const { recording } = this;
    const { board } = this.setting;
    if (!recording.hasBoards) {
      board?.showNone();
      return undefined;
    }
    const [wanted, before] = [recording.boardAt(index), recording.boardAt(index - 1).pieces];
    const picture = board?.show(wanted, before) ?? wanted;
    return h("div", { class: "step-board" }, drawBoard(picture, changes(before, picture.pieces)));
  }
}
