// What every editor of a program has: editing keys, the checker's underlines, and the debugger's marks.
import {
  acceptCompletion,
  closeBrackets,
  closeBracketsKeymap,
  moveCompletionSelection,
  selectedCompletion,
} from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { bracketMatching } from "@codemirror/language";
import { linter, lintGutter, lintKeymap, type Diagnostic } from "@codemirror/lint";
import { search, searchKeymap } from "@codemirror/search";
import { Annotation, StateEffect, StateField, type Extension, type Text } from "@codemirror/state";
import { Decoration, EditorView, highlightSpecialChars, keymap, lineNumbers, type DecorationSet } from "@codemirror/view";
import { assistant, runner } from "../engine/engine";
import type { Files, Finding, Position } from "../engine/protocol";
import { isProlog } from "../work/project";
import { help } from "./help";
import { prolog } from "./language";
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

/** The extensions for a file. files gives it and those that it may load. changed hears the user's edits. */
export function codeEditor(name: string, files: () => Files, changed: (text: string) => void): Extension {
  return [
    lineNumbers(),
    marks,
    search({ top: true }),
    isProlog(name)
      ? [prolog, closeBrackets(), help(files), lintGutter(), linter((view) => check(name, files, view), { delay: 400 })]
      : [],
    keymap.of([...closeBracketsKeymap, ...searchKeymap, ...lintKeymap]),
    basics(`The text of ${name}`),
    EditorView.updateListener.of((update) => {
      if (update.docChanged && !update.transactions.some((t) => t.annotation(fromStore))) changed(update.state.doc.toString());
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

async function check(name: string, files: () => Files, view: EditorView): Promise<Diagnostic[]> {
  const { doc } = view.state;
  turn ??= runner.ready().then(
    () => new Promise((resolve) => setTimeout(resolve, 400)),
    () => undefined,
  );
  const reply = turn.then(() => {
    const wanted = view.state.doc === doc && view.dom.isConnected;
    return wanted
      ? assistant.call<Finding[]>({ op: "check", files: { ...files(), [name]: doc.toString() }, text: name }, 10)
      : undefined;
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

/** Marks a clause, and in it the goal at site or else the head. It scrolls the editor, but not the page. */
export function markClause(view: EditorView, clause: Position, site: Position): void {
  const { doc } = view.state;
  const text = doc.toString();
  const from = offsetOf(doc, clause);
  const goal = site[0] ? offsetOf(doc, site) : from;
  const ranges = [];
  for (let n = doc.lineAt(from).number, last = doc.lineAt(clauseEnd(text, from)).number; n <= last; n++) {
    ranges.push(Decoration.line({ class: "marked-clause" }).range(doc.line(n).from));
  }
  const end = goalEnd(text, goal);
  if (end > goal) ranges.push(Decoration.mark({ class: "marked-goal" }).range(goal, end));
  view.dispatch({ effects: setMarks.of(Decoration.set(ranges, true)) });
  const { top, bottom } = view.lineBlockAt(goal);
  const { scrollTop, clientHeight } = view.scrollDOM;
  if (top < scrollTop || bottom > scrollTop + clientHeight - 20) view.scrollDOM.scrollTop = top - clientHeight / 2;
}

/** Puts the cursor at a place, and marks its line. */
export function jumpTo(view: EditorView, position: Position): void {
  const at = offsetOf(view.state.doc, position);
  const line = Decoration.line({ class: "marked-clause" }).range(view.state.doc.lineAt(at).from);
  view.dispatch({
    selection: { anchor: at },
    effects: [setMarks.of(Decoration.set(line)), EditorView.scrollIntoView(at, { y: "center" })],
  });
  view.focus();
}
