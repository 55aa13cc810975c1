// The line on which a query is typed.
import { completionStatus } from "@codemirror/autocomplete";
import { insertNewline } from "@codemirror/commands";
import { EditorView, keymap, placeholder } from "@codemirror/view";
import { h } from "../dom";
import type { Files } from "../engine/protocol";
import { Run } from "../runs/run";
import { basics, setText } from "./code";
import { help } from "./help";
import { prolog } from "./language";

export class QueryBox {
  readonly element: HTMLElement;
  private readonly view: EditorView;
  private readonly past: string[] = [];
  private back = 0; // how far into the past the arrow keys have gone
  private draft = "";
  private untouched = false; // since the query was asked

  constructor(label: string, files: () => Files, run: () => void, changed?: (text: string) => void) {
    const enter = () => {
      run();
      return true;
    };
    const keys = [
      { key: "Enter", run: enter, shift: insertNewline },
      { key: "ArrowUp", run: () => this.recall(1) },
      { key: "ArrowDown", run: () => this.recall(-1) },
    ];
    const listener = EditorView.updateListener.of((update) => {
      const cursorMoved = !update.state.selection.eq(update.startState.selection);
      if (update.docChanged || cursorMoved) this.untouched = false;
      if (update.docChanged) changed?.(this.text);
    });
    // This is no key binding, since the keyboard of a phone sends text and no keys.
    const semicolon = EditorView.inputHandler.of((_view, _from, _to, typed) => {
      const asksForMore = typed === ";" && this.untouched;
      if (asksForMore) Run.nextAnswer();
      return asksForMore;
    });
    this.view = new EditorView({
      extensions: [
        keymap.of(keys),
        prolog,
        help(files),
        basics(label),
        placeholder("Ask a question"),
        EditorView.lineWrapping,
        listener,
        semicolon,
      ],
    });
    this.element = h("div", { class: "querybox" }, h("span", { "aria-hidden": "true" }, "?-"), this.view.dom);
  }

  get text(): string {
    return this.view.state.doc.toString();
  }

  set text(text: string) {
    setText(this.view, text);
    this.view.dispatch({ selection: { anchor: this.view.state.doc.length } });
  }

  /** Returns the query without its prompt, and remembers it. */
  take(): string {
    const query = this.text.trim().replace(/^\?-\s*/, "");
    if (query && query !== this.past[0]) this.past.unshift(query);
    this.back = 0;
    this.untouched = query !== "";
    if (!query) this.focus();
    return query;
  }

  focus(): void {
    this.view.focus();
  }

  private recall(step: number): boolean {
    const { state } = this.view;
    const atEdge = state.doc.lineAt(state.selection.main.head).number === (step > 0 ? 1 : state.doc.lines);
    if (!atEdge || completionStatus(state) === "active") return false;
    if (this.back === 0) this.draft = this.text;
    const choices = [this.draft, ...this.past.filter((query) => query !== this.draft.trim())];
    const text = choices[this.back + step];
    if (text === undefined) return false;
    this.back += step;
    this.text = text;
    return true;
  }
}
