// The page in the panel. It shows one run, and draws its boards with the playground's code.
import { drawBoard } from "../../../web/src/board/picture";
import { PrintedBoards } from "../../../web/src/board/printed";
import { queensIn } from "../../../web/src/board/queens";
import { button, type Child, h, replace } from "../../../web/src/dom";
import type { Branch, Picture } from "../../../web/src/engine/protocol";
import type { FromPanel, Mode, ToPanel } from "./messages";

declare function acquireVsCodeApi(): { postMessage(message: FromPanel): void };
const extension = acquireVsCodeApi();

const mostBoards = 200;

const action = (label: string, message: FromPanel) => button(label, () => extension.postMessage(message));

class Transcript {
  readonly element = h("main");
  private readonly log = h("div", { role: "log" });
  private readonly controls = h("div", { class: "controls" });
  private readonly printed = new PrintedBoards();
  private answers = 0;
  private boards = 0;
  /** The boards that have been printed since the last answer. */
  private justPrinted: Picture[] = [];
  private isStopped = false;

  constructor(
    private readonly mode: Mode,
    goal: string,
    file: string,
  ) {
    const query = h("code", {}, mode === "why" ? `Why? ${goal}` : `?- ${goal}`);
    this.element.append(h("h1", {}, query, h("small", {}, file)), this.log, this.controls);
    this.offer();
  }

  show(event: ToPanel): void {
    if (event.type === "output" || event.type === "message") this.write(event.type, event.text);
    else if (event.type === "answer") this.answer(event.equations ?? [], event.boards ?? []);
    else if (event.type === "result") this.log.append(steps(event.value));
    else if (event.type === "paused") this.offer(button("More answers", () => this.resume({ op: "more" })));
    else if (event.type === "input") this.askForLine();
    else if (event.type === "flooded") this.flooded();
    else if (event.type === "done") this.finish(event);
  }

  private offer(control: Child = h("span", { class: "note" }, "Running…")): void {
    const stop = () => {
      this.isStopped = true;
      extension.postMessage({ op: "stop" });
    };
    replace(this.controls, control, button("Stop", stop));
  }

  private resume(message: FromPanel): void {
    extension.postMessage(message);
    this.offer();
  }

  private write(kind: string, text: string): void {
    const last = this.log.lastElementChild;
    if (last?.className === kind) last.append(text);
    else this.log.append(h("pre", { class: kind }, text));
    if (kind !== "output") return;
    const boards = this.printed.read(text);
    this.justPrinted = boards.length ? boards : this.justPrinted;
    this.draw(boards);
  }

  private answer(equations: string[], inTerms: Picture[]): void {
    const why = action("Why?", { op: "why", answer: ++this.answers });
    this.log.append(h("div", { class: "answer" }, h("pre", {}, equations.join(",\n") || "true"), why));
    const pieces = (board: Picture) => board.pieces.map(String).sort().join();
    const drawn = new Set(this.justPrinted.map(pieces));
    this.draw([...queensIn(equations, mostBoards).solutions, ...inTerms].filter((board) => !drawn.has(pieces(board))));
    this.justPrinted = [];
  }

  private draw(boards: Picture[]): void {
    const room = mostBoards - this.boards;
    this.boards += boards.length;
    if (!boards.length || room < 0) return;
    const figure = (board: Picture) => h("figure", {}, drawBoard(board, [], true), h("figcaption", {}, board.label));
    this.log.append(h("div", { class: "boards" }, ...boards.slice(0, room).map(figure)));
    if (boards.length > room) this.note(`Only the first ${mostBoards} boards are drawn.`);
  }

  private askForLine(): void {
    const box = h("input", { "aria-label": "Input for the program", placeholder: "The program waits for a line" });
    box.addEventListener("keydown", (key) => {
      if (key.key !== "Enter") return;
      this.write("typed", box.value + "\n");
      this.resume({ op: "input", text: box.value + "\n" });
    });
    this.offer(
      h(
        "span",
        {},
        box,
        button("End of input", () => this.resume({ op: "input", text: "" })),
      ),
    );
    box.focus();
    window.scrollTo(0, document.body.scrollHeight); // to what the program has asked
  }

  private flooded(): void {
    this.isStopped = true;
    this.note("The program has printed too much.");
  }

  private note(text: string): void {
    this.log.append(h("p", { class: "note" }, text));
  }

  private finish({ error, diagnosis, halted }: Extract<ToPanel, { type: "done" }>): void {
    replace(this.controls);
    if (error) this.write("message", error);
    else if (halted !== undefined) this.note(`The program has halted, with the status ${halted}.`);
    else if (this.isStopped) this.note("Stopped.");
    else if (this.mode === "ask" && this.answers > 0) this.note("No more answers.");
    else if (this.mode === "ask") {
      this.log.append(
        h("div", { class: "answer" }, h("pre", {}, "false"), action("Why not?", { op: "why", answer: 1 })),
      );
    }
    if (diagnosis) this.write("message", diagnosis);
  }
}

/** Lays out an explanation. Each step that has a place leads there. */
function steps(branches: Branch[]): HTMLElement {
  const step = ({ kind, text, note, file, line, children }: Branch) => {
    const words = h(kind === "remark" || kind === "hint" ? "span" : "code", {}, text);
    const place = `${file ?? ""}:${line ?? ""}`;
    const remark = h("span", { class: "note" }, note ?? (file && !text.includes(place) && place));
    const open = () => extension.postMessage({ op: "open", file: file ?? "", line: line ?? 1 });
    const shown = file && line ? button(words, open, { class: "step", title: `Go to ${place}` }) : words;
    return h("li", { class: kind }, shown, " ", remark, children && steps(children));
  };
  return h("ul", {}, ...branches.map(step));
}

let transcript: Transcript | undefined;
window.addEventListener("message", ({ data }: MessageEvent<ToPanel>) => {
  if (data.type !== "start") {
    transcript?.show(data);
    return;
  }
  transcript?.element.remove();
  transcript = new Transcript(data.mode, data.goal, data.file);
  document.body.append(transcript.element);
});
extension.postMessage({ op: "ready" });
