// What every editor of a program has: editing keys, the checker's underlines, and the debugger's marks.
import {
  acceptCompletion,
  autocompletion,
  moveCompletionSelection,
  selectedCompletion,
} from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { bracketMatching } from "@codemirror/language";
import { linter, lintGutter, lintKeymap, type Diagnostic } from "@codemirror/lint";
import { search, searchKeymap } from "@codemirror/search";
import { Annotation, StateEffect, StateField, type Extension, type Range, type Text } from "@codemirror/state";
import {
  Decoration,
  EditorView,
  highlightSpecialChars,
  keymap,
  lineNumbers,
  type DecorationSet,
} from "@codemirror/view";
import { assistant, runner } from "../engine/engine";
import type { Finding, Position, Program } from "../engine/protocol";
import { isProlog } from "../work/project";
import { askToPersist } from "../work/troubles";
import { help } from "./help";
import { prolog } from "./language";
import { programOf } from "./loads";
import { clauseEnd, goalEnd } from "./tokens";

/** Tab takes a completion if there is one. Otherwise it moves on, as it does everywhere on a page. */
function takeCompletion(view: EditorView): boolean {
  return (selectedCompletion(view.state) !== null || moveCompletionSelection(true)(view)) && acceptCompletion(view);
}

export function basics(label: string): Extension {
  return [
    history(),
    bracketMatching(),
    highlightSpecialChars(),
    keymap.of([
      { key: "Tab", run: takeCompletion },
      ...defaultKeymap.filter(({ key }) => key !== "Mod-Enter"),
      ...historyKeymap,
    ]),
    EditorView.contentAttributes.of({ "aria-label": label, tabindex: "0" }),
  ];
}

/** What a file is checked among: itself, and the files that it may load or be loaded by. */
type Surroundings = () => Pick<Program, "files" | "bare">;

/** A completion that was begun in another file looks for its state in this one. */
const noCompletion = autocompletion({ override: [] });

const checkAgain = StateEffect.define();

/** Checks the text again although it has not changed. */
export function recheck(view: EditorView): void {
  view.dispatch({ effects: checkAgain.of(null) });
}

/**
 * The extensions for a file. changed hears the user's edits.
 * No bracket is closed for the user: in Prolog one often stands alone, as in '(' and 0'(.
 */
export function codeEditor(name: string, surroundings: Surroundings, changed: (text: string) => void): Extension {
  const checker = linter((view) => check(name, surroundings, view), {
    delay: 400,
    needsRefresh: ({ transactions }) =>
      transactions.some(({ effects }) => effects.some((effect) => effect.is(checkAgain))),
  });
  return [
    lineNumbers(),
    marks,
    search({ top: true }),
    isProlog(name) ? [prolog, help(() => surroundings().files), lintGutter(), checker] : noCompletion,
    keymap.of([...searchKeymap, ...lintKeymap]),
    basics(`The text of ${name}`),
    EditorView.updateListener.of((update) => {
      if (!update.docChanged || update.transactions.some((t) => t.annotation(fromStore))) return;
      changed(update.state.doc.toString());
      askToPersist();
    }),
  ];
}

export function offsetOf(doc: Text, [line, column]: Position): number {
  const { from, text } = doc.line(Math.max(1, Math.min(line, doc.lines)));
  return (
    from +
    Array.from(text)
      .slice(0, Math.max(0, column - 1))
      .join("").length
  );
}

/** Checks take turns. The first waits a little, so that starting its worker does not delay the first answer. */
let turn: Promise<unknown> | undefined;

async function check(name: string, surroundings: Surroundings, view: EditorView): Promise<Diagnostic[]> {
  const { doc } = view.state;
  turn ??= runner.ready().then(
    () => new Promise((resolve) => setTimeout(resolve, 400)),
    () => undefined,
  );
  const reply = turn.then(() => {
    if (view.state.doc !== doc || !view.dom.isConnected) return undefined;
    const { files: others, bare } = surroundings();
    const files = { ...others, [name]: doc.toString() };
    const load = [programOf(name, files)].filter((file) => file !== name);
    return assistant.call<Finding[]>({ op: "check", files, load, bare, text: name }, 10);
  });
  turn = reply;
  const value = (await reply)?.value ?? [];
  return value.map(({ start, end, severity, message, hint }) => {
    const from = offsetOf(doc, [start.line, start.column]);
    const to = Math.max(from, offsetOf(doc, [end.line, end.column]));
    return { from, to, severity, message: hint ? `${message}\nHint: ${hint}` : message };
  });
}

const fromStore = Annotation.define<boolean>();

/** Changes no more than differs, so that the cursor stays, and Undo brings the old text back. */
export function setText(view: EditorView, text: string): void {
  const old = view.state.doc.toString();
  let [start, tail] = [0, 0];
  const shorter = Math.min(old.length, text.length);
  while (start < shorter && old[start] === text[start]) start++;
  while (tail < shorter - start && old[old.length - 1 - tail] === text[text.length - 1 - tail]) tail++;
  const changes = { from: start, to: old.length - tail, insert: text.slice(start, text.length - tail) };
  if (old !== text) view.dispatch({ changes, annotations: fromStore.of(true) });
}

const setMarks = StateEffect.define<DecorationSet>();
const marks = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update: (old, { effects, docChanged }) =>
    effects.find((effect) => effect.is(setMarks))?.value ?? (docChanged ? Decoration.none : old),
  provide: (field) => EditorView.decorations.from(field),
});

export function unmark(view: EditorView): void {
  view.dispatch({ effects: setMarks.of(Decoration.none) });
}

function lineMarks(doc: Text, from: number, to: number): Range<Decoration>[] {
  const ranges = [];
  for (let n = doc.lineAt(from).number; n <= doc.lineAt(to).number; n++) {
    ranges.push(Decoration.line({ class: "marked-clause" }).range(doc.line(n).from));
  }
  return ranges;
}

/** Marks a clause, and in it the goal at site or else the head. It scrolls the editor, but not the page. */
export function markClause(view: EditorView, clause: Position, site: Position): void {
  const { doc } = view.state;
  const text = doc.toString();
  const from = offsetOf(doc, clause);
  const goal = site[0] ? offsetOf(doc, site) : from;
  const ranges = lineMarks(doc, from, clauseEnd(text, from));
  const end = goalEnd(text, goal);
  if (end > goal) ranges.push(Decoration.mark({ class: "marked-goal" }).range(goal, end));
  view.dispatch({ effects: setMarks.of(Decoration.set(ranges, true)) });
  const { top, bottom } = view.lineBlockAt(goal);
  const { scrollTop, clientHeight } = view.scrollDOM;
  if (top < scrollTop || bottom > scrollTop + clientHeight - 20) view.scrollDOM.scrollTop = top - clientHeight / 2;
}

/** Marks from a line to the end of its clause, until the text next changes. It leaves the cursor alone. */
export function markFrom(view: EditorView, line: number): void {
  const { doc } = view.state;
  const from = offsetOf(doc, [line, 1]);
  const ranges = lineMarks(doc, from, clauseEnd(doc.toString(), from));
  view.dispatch({ effects: setMarks.of(Decoration.set(ranges)) });
}

/** Puts the cursor at a place, and marks its line. */
export function jumpTo(view: EditorView, position: Position): void {
  const { doc } = view.state;
  const at = offsetOf(doc, position);
  const mark = setMarks.of(Decoration.set(lineMarks(doc, at, at)));
  view.dispatch({ selection: { anchor: at }, effects: [mark, EditorView.scrollIntoView(at, { y: "center" })] });
  view.focus();
}
