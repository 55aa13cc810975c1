import { button, h } from "../dom";
import type { Picture, Piece, Position, Program, Step } from "../engine/protocol";

/** What a run needs from the place where it is shown: the playground, or a lesson. */
export interface Setting {
  program: Program;
  jump: (file: string, position: Position) => void;
  /** The large board. Without one, an answer's own picture is all there is. */
  board?: (picture: Picture, before?: Piece[]) => void;
  mark?: (step: Step) => void;
  addFile?: (name: string, text: string) => void;
}

/** The engine may give the path from the top of its file system. */
export const fileOf = (path: string) => path.replace(/^\.?\//, "");

/** Makes a place a link, if its file is one of the user's. */
export function placeLink({ program, jump }: Setting, path: string, [line, column]: Position, text: string): HTMLElement {
  const file = fileOf(path);
  if (!Object.hasOwn(program.files, file)) return h("span", { class: "place" }, text);
  return button(text, () => jump(file, [line, column]), { class: "link place" });
}

/** Turns each file:line:column in a text into a link. */
export function withLinks(setting: Setting, text: string): DocumentFragment {
  const fragment = document.createDocumentFragment();
  const names = Object.keys(setting.program.files).map((name) => name.replace(/[^\w]/g, "\\$&"));
  let done = 0;
  if (names.length) {
    for (const match of text.matchAll(new RegExp(`(?<![\\w./-])(/?(?:${names.join("|")})):(\\d+)(?::(\\d+))?`, "g"))) {
      const [whole, file = "", line, column = 1] = match;
      fragment.append(text.slice(done, match.index), placeLink(setting, file, [Number(line), Number(column)], whole));
      done = match.index + whole.length;
    }
  }
  fragment.append(text.slice(done));
  return fragment;
}

/** Shows an error or a warning of the engine's. */
export function diagnostic(setting: Setting, text: string): HTMLElement {
  return h("pre", { class: "diagnostic error", tabindex: 0 }, withLinks(setting, text.trimEnd()));
}
