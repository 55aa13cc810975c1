import { button, h, notify } from "../dom";
import { relocate } from "../editor/relocate";
import type { Mode, Picture, Piece, Position, Program, Step } from "../engine/protocol";

/** What the user has asked for. count is how many answers to find at first, or which one to explain. */
export interface Question {
  mode: Mode;
  goal: string;
  count: number;
  /** The user has lifted the time limit. */
  unlimited?: boolean;
}

/** What a run needs from the place where it is shown: the playground, or a lesson. */
export interface Setting {
  /** The files as they were when the run began. Every place that the run names is in these. */
  program: Program;
  /** The files have changed since. */
  isOld: () => boolean;
  /** Starts another run, on the files as they are now. */
  again: (question: Question) => void;
  jump: (file: string, position: Position) => void;
  /** The large board. Without one, an answer's own picture is all there is. */
  board?: {
    /** Returns the picture as it is shown, which may be at a size that the user has corrected. */
    show: (picture: Picture, before?: Piece[]) => Picture;
    /** Says that the latest answer has no board. */
    showNone: () => void;
  };
  /** Says what the page knows about the cause of an error, and the engine does not. */
  adviseOn?: (error: string) => string | undefined;
  mark?: (step: Step) => void;
  addFile?: (name: string, text: string) => void;
}

/** Finds a place of a run's file in the text that the file has now. If it is gone, the user is told. */
export function placeNow(
  program: Program,
  file: string,
  [line, column]: Position,
  now?: string,
): Position | undefined {
  const found = now === undefined ? undefined : relocate(line, program.files[file] ?? "", now);
  if (now === undefined) notify(`${file} has been deleted since that result.`);
  else if (found === undefined) notify(`Line ${line} of ${file} has been changed since that result.`);
  return found === undefined ? undefined : [found, column];
}

/** The engine may give the path from the top of its file system. */
export const fileOf = (path: string) => path.replace(/^\.?\//, "");

/** Makes a place a link, if its file is one of the user's. */
export function placeLink(
  { program, jump }: Setting,
  path: string,
  [line, column]: Position,
  text: string,
): HTMLElement {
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
