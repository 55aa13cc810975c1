// The pane with a project's files: their tabs, the editor, and the help for the name at the cursor.
import { forEachDiagnostic } from "@codemirror/lint";
import { EditorState } from "@codemirror/state";
import { EditorView } from "@codemirror/view";
import { askName, button, byId, h, messageOf, notify, replace } from "../dom";
import { readText, save } from "../work/disk";
import { faultInName, isProlog, type Project } from "../work/project";
import { store } from "../work/store";
import { codeEditor, setText } from "./code";
import { renderTopic, topicAt } from "./help";

export class FilesPane {
  readonly view = new EditorView({ parent: byId("editor") });
  /** The file in the editor. */
  name = "";
  private lastProlog = "";
  /** Each file keeps its cursor and its history while another is shown. */
  private readonly states = new Map<string, EditorState>();

  constructor(
    private project: Project,
    private readonly changed: () => void,
  ) {
    const chooser = h("input", { type: "file", multiple: true, hidden: true });
    chooser.addEventListener("change", () => void this.bringIn([...(chooser.files ?? [])]).then(() => (chooser.value = "")));
    const quiet = (title: string) => ({ class: "quiet", title });
    byId("file-actions").append(
      button("New", () => this.create(), quiet("Add an empty file")),
      button("Open", () => chooser.click(), quiet("Add files from your disk")),
      button("Save", () => this.save(), quiet("Save this file to your disk")),
      button("Rename", () => this.rename(), quiet("Rename this file")),
      button("Delete", () => this.remove(), quiet("Delete this file")),
      chooser,
    );
    store.watch((key) => {
      if (key.startsWith(this.project.keyOf(""))) this.open(this.name, false);
    });
  }

  /** The file that a query runs on: the open one, unless that holds data. */
  get main(): string | undefined {
    const names = this.project.names;
    return names.includes(this.lastProlog) ? this.lastProlog : names.find(isProlog);
  }

  show(project: Project): void {
    [this.project, this.name, this.lastProlog] = [project, "", ""];
    this.states.clear();
    this.open(project.open);
  }

  /** Shows a file as the store has it. If it is gone, another takes its place. Queries then run on it, if choose is set. */
  open(wanted: string, choose = true): void {
    const { project } = this;
    const name = project.read(wanted) === undefined ? project.open || "main.pl" : wanted;
    const text = project.read(name) ?? "";
    if (name !== this.name) {
      this.states.set(this.name, this.view.state);
      this.view.setState(this.states.get(name) ?? this.newState(name, text));
      this.name = name;
      replace(byId("help-line"));
    }
    setText(this.view, text);
    if (choose && project.names.length) project.open = name;
    if (choose && isProlog(name)) this.lastProlog = name;
    this.drawTabs();
    this.changed();
  }

  save(): void {
    save(this.name, this.view.state.doc.toString());
  }

  /** Adds files from the disk. One whose name is taken gets another. */
  async bringIn(files: File[]): Promise<void> {
    const remarks = [];
    for (const file of files) {
      try {
        const name = this.project.add(faultInName(file.name) ? "opened.pl" : file.name, await readText(file, file.name));
        if (name !== file.name) remarks.push(`${file.name} is opened as ${name}, so that nothing is overwritten.`);
        this.open(name);
      } catch (error) {
        remarks.push(messageOf(error));
      }
    }
    if (remarks.length) notify(remarks.join(" "));
  }

  private newState(name: string, doc: string): EditorState {
    const { project } = this;
    const watchCursor = EditorView.updateListener.of((update) => {
      if (update.transactions.length) void this.explainCursor(update.state);
    });
    const write = (text: string) => {
      project.write(name, text);
      this.changed();
    };
    return EditorState.create({ doc, extensions: [codeEditor(name, () => project.files, write), watchCursor] });
  }

  /** A keyboard or a finger cannot hover, so what a tooltip would say is also shown under the editor. */
  private async explainCursor(state: EditorState): Promise<void> {
    const at = state.selection.main.head;
    const line = state.doc.lineAt(at);
    let fault: HTMLElement | undefined;
    forEachDiagnostic(state, ({ message, severity }, from) => {
      if (from >= line.from && from <= line.to) fault ??= h("span", { class: severity }, message.replace("\n", ". "));
    });
    const found = fault || !isProlog(this.name) ? undefined : await topicAt(state, at, this.project.files);
    if (state === this.view.state) replace(byId("help-line"), fault ?? (found && renderTopic(found.topic, true)));
  }

  private drawTabs(): void {
    const tabs = byId("tabs");
    const focused = tabs.contains(document.activeElement);
    const names = this.project.names.length ? this.project.names : [this.name];
    replace(
      tabs,
      ...names.map((name) => button(name, () => this.open(name), { "aria-current": name === this.name && "true" })),
    );
    if (focused) tabs.querySelector<HTMLElement>("[aria-current]")?.focus();
  }

  private askFileName(title: string, initial: string, use: (name: string) => void): void {
    askName(title, initial, (typed) => {
      const name = typed === "" || typed.includes(".") ? typed : `${typed}.pl`;
      const fault = faultInName(name) ?? (this.project.names.includes(name) ? `There is a file ${name} already.` : undefined);
      if (fault) return fault;
      use(name);
      this.states.delete(name);
      this.open(name);
      queueMicrotask(() => this.view.focus()); // once the dialog has closed
      return undefined;
    });
  }

  private create(): void {
    this.askFileName("New file", this.project.freeName("program.pl"), (name) => this.project.write(name, ""));
  }

  private rename(): void {
    this.askFileName(`Rename ${this.name}`, this.name, (name) => {
      this.project.write(name, this.view.state.doc.toString());
      if (store.trouble !== "full") this.project.write(this.name, undefined); // or the saved copy would be lost
    });
  }

  private remove(): void {
    const { project, name } = this;
    const text = this.view.state.doc.toString();
    project.write(name, undefined);
    this.open("");
    const undo = () => {
      const restored = project.add(name, text);
      if (project.name === this.project.name) this.open(restored);
    };
    notify(`${name} is deleted.`, button("Undo", undo));
  }
}
