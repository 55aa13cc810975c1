// The body of a run: what the program prints, its answers with their boards, and the files that it writes.
import { drawBoard, layoutOf } from "../board/picture";
import { PrintedBoards } from "../board/printed";
import { queensIn } from "../board/queens";
import { button, h, messageOf, notify, replace } from "../dom";
import { highlight } from "../editor/language";
import type { Picture } from "../engine/protocol";
import { readText, save } from "../work/disk";
import { withLinks, type Setting } from "./setting";

/** A page slows down long before it holds a megabyte of lines, or a million pieces. */
const most = { lines: 2000, characters: 100_000, answerText: 2_000_000, pieces: 20_000, boards: 100 };

export class Transcript {
  readonly element = h("div", { class: "run-body" });
  private output = "";
  private readonly shown = { lines: 0, characters: 0, answerText: 0, pieces: 0 };
  private readonly scanner = new PrintedBoards();
  /** The boards that have been printed since the last answer. */
  private printed: Picture[] = [];
  private frame = 0;

  constructor(private readonly setting: Setting) {}

  print(kind: "output" | "message" | "typed", text: string): void {
    const { shown } = this;
    const hasRoom = () => shown.lines < most.lines && shown.characters < most.characters;
    this.output += text;
    if (kind === "output") this.findBoards(text);
    if (!hasRoom()) return;
    const lines = text.slice(0, most.characters - shown.characters).split("\n", most.lines - shown.lines + 1);
    shown.lines += lines.length - 1;
    shown.characters += text.length;
    const last = this.element.lastElementChild;
    const style = kind === "message" ? "diagnostic" : "output";
    const block = last?.classList.contains(style)
      ? last
      : this.element.appendChild(h("pre", { class: style, tabindex: 0 }));
    block.append(kind === "typed" ? h("kbd", {}, text) : withLinks(this.setting, lines.join("\n")));
    if (kind === "message" && /\berror: /.test(text)) block.classList.add("error");
    if (!hasRoom()) {
      const all = button("Save all the output", () => save("output.txt", this.output), { class: "link" });
      this.element.append(h("p", { class: "note" }, "The rest is too long to show. ", all));
    }
  }

  /** Shows an answer, and reports whether there was room for it. */
  answer(equations: string[], inTerms: Picture[]): boolean {
    this.shown.answerText += equations.join().length;
    if (this.shown.answerText > most.answerText) return false;
    const plain = this.shown.answerText > most.characters; // colours cost an element for each token
    const lines = equations.map((equation) => h("code", { class: "line" }, plain ? equation : highlight(equation)));
    const text = h("div", { class: "bindings" }, ...(lines.length ? lines : [h("code", { class: "true" }, "true")]));

    const { solutions, others } = queensIn(equations, most.boards);
    const boards = this.withPrinted([...solutions, ...inTerms]);
    const offer = !boards.length && others.length > 0 && this.offerQueens(others);
    this.element.append(h("div", { class: "answer" }, text, offer, boards.length > 0 && this.thumbnails(boards)));
    this.showLarge(boards.at(-1));
    return true;
  }

  /** Ends with a search that has found no answer, or no more. It may have printed boards all the same. */
  close(hasAnswers: boolean): void {
    const boards = this.withPrinted([]);
    if (boards.length) this.element.append(this.thumbnails(boards));
    else if (!hasAnswers) this.showLarge(undefined);
  }

  /** Keeps a board that is on its way from landing on that of a later run. */
  leaveBoard(): void {
    cancelAnimationFrame(this.frame);
  }

  /** A program writes only to the worker's memory, so the user's files change only if the user says so. */
  offerFile(name: string, data: Uint8Array<ArrayBuffer>): void {
    const { addFile } = this.setting;
    const add = () =>
      readText(new Blob([data]), name).then(
        (text) => addFile?.(name, text),
        (error: unknown) => notify(messageOf(error)),
      );
    const row = h("div", { class: "written" });
    // As an image, an SVG runs no script and loads nothing.
    const image =
      name.endsWith(".svg") &&
      h("img", { src: URL.createObjectURL(new Blob([data], { type: "image/svg+xml" })), alt: name });
    const actions = [
      button("Save", () => save(name, data), { class: "quiet" }),
      addFile && button("Add to my files", add, { class: "quiet" }),
    ];
    replace(
      row,
      h("div", { class: "row" }, h("span", { class: "note" }, `The program wrote ${name}.`), ...actions),
      image,
    );
    this.element.append(row);
  }

  private findBoards(text: string): void {
    const found = this.scanner.read(text);
    this.printed = [...this.printed, ...found].slice(-most.boards);
    if (found.length) this.showLarge(found.at(-1));
  }

  /** Adds the printed boards. One that is also in a term is shown once: as a position, or else at its printed size. */
  private withPrinted(inTerms: Picture[]): Picture[] {
    const printed = this.printed.splice(0);
    if (!printed.length) return inTerms;
    const positions = new Set(inTerms.filter((picture) => picture.position).map(layoutOf));
    const plain = printed.filter((picture) => !positions.has(layoutOf(picture)));
    const layouts = new Set(plain.map(layoutOf));
    return [...inTerms.filter((picture) => !layouts.has(layoutOf(picture))), ...plain];
  }

  /** Of many answers in one frame, only the last needs the large board. */
  private showLarge(picture: Picture | undefined): void {
    const { board } = this.setting;
    cancelAnimationFrame(this.frame);
    this.frame = requestAnimationFrame(() => {
      if (picture) board?.show(picture);
      else board?.showNone();
    });
  }

  /** A list of small numbers need not be queens, so the user says whether it is. */
  private offerQueens(boards: Picture[]): HTMLElement {
    const draw = () => {
      offer.replaceWith(this.thumbnails(boards));
      this.showLarge(boards.at(-1));
    };
    const offer = button("Draw as queens", draw, {
      class: "link small",
      title: "Each number is the column of a row's queen",
    });
    return offer;
  }

  private thumbnails(boards: Picture[]): HTMLElement {
    return h("div", { class: "pictures" }, ...boards.map((picture) => this.thumbnail(picture)));
  }

  private thumbnail(picture: Picture): HTMLElement {
    const { board } = this.setting;
    this.shown.pieces += picture.pieces.length + picture.size;
    const content = this.shown.pieces < most.pieces || !board ? drawBoard(picture) : "Show the board";
    const show = () => this.showLarge(picture);
    const element = board ? button(content, show, { title: "Show on the large board" }) : h("div", {}, content);
    return h("figure", { class: "thumbnail" }, element, picture.label && h("figcaption", {}, picture.label));
  }
}
