// The pane with a project's files: their tabs, the editor, and the help for the name at the cursor.
import { forEachDiagnostic } from "@codemirror/lint";
import { EditorState } from "@codemirror/state";
import { EditorView } from "@codemirror/view";
import { askName, button, byId, h, messageOf, notify, replace, singleClickButton } from "../dom";
import { bin } from "../work/bin";
import { restore } from "../work/dialogs";
import { readText, save } from "../work/disk";
import { faultInName, isProlog, Project } from "../work/project";
import { store, type Change } from "../work/store";
import { codeEditor, recheck, setText } from "./code";
import { renderTopic, topicAt } from "./help";

export class FilesPane {
  readonly view = new EditorView({ parent: byId("editor") });
  /** The file in the editor. */
  name = "";
  /** Every rename so far, in order, so that an old result can find its file. */
  readonly renames: { from: string; to: string }[] = [];
  /** Each file keeps its cursor and its history while another is shown. */
  private readonly states = new Map<string, EditorState>();
  private lastAddedElsewhere = "";

  /** changed is called after any change to the files, or to which of them queries run on. */
  constructor(
    private project: Project,
    private readonly changed: () => void,
  ) {
    const chooser = h("input", { type: "file", multiple: true, hidden: true });
    chooser.addEventListener(
      "change",
      () => void this.bringIn([...(chooser.files ?? [])]).then(() => (chooser.value = "")),
    );
    const quiet = (title: string) => ({ class: "quiet", title });
    byId("file-actions").append(
      button("New", () => this.create(), quiet("Add an empty file")),
      button("Open", () => chooser.click(), quiet("Add files from your disk")),
      button("Save", () => this.save(), quiet("Save this file to your disk")),
      button("Rename", () => this.rename(), quiet("Rename this file")),
      singleClickButton("Delete", () => this.remove(), quiet("Delete this file")),
      chooser,
    );
    store.watch((change) => {
      const place = Project.fileAt(change.key);
      if (place?.project.name !== this.project.name) return;
      if (change.byOtherTab) this.followOtherTab(place.file, change);
      else if (change.before === undefined) this.drawTabs();
      queueMicrotask(changed); // a rename is two changes
    });
  }

  show(project: Project): void {
    [this.project, this.name] = [project, ""];
    this.states.clear();
    this.open(project.open);
  }

  /** Shows a file as the store has it, or another if it is gone. Queries then run on it, if choose is set. */
  open(wanted: string, choose = true): void {
    const { project } = this;
    const name = project.has(wanted) ? wanted : project.open || "main.pl";
    const text = project.read(name) ?? "";
    if (name !== this.name) {
      this.states.set(this.name, this.view.state);
      this.view.setState(this.states.get(name) ?? this.newState(name, text));
      this.name = name;
      replace(byId("help-line"), this.aboutData());
      recheck(this.view); // the files that it relies on may have changed
    }
    setText(this.view, text);
    if (choose && project.has(name)) project.choose(name);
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
        const name = this.project.add(file.name, await readText(file, file.name));
        if (name !== file.name) remarks.push(`${file.name} is opened as ${name}, so that nothing is overwritten.`);
        this.open(name);
      } catch (error) {
        remarks.push(messageOf(error));
      }
    }
    if (remarks.length) notify(remarks.join(" "));
  }

  /** Another tab renames a file by adding a copy of it, and then deleting it. */
  private followOtherTab(file: string, { before }: Change): void {
    const { project, lastAddedElsewhere: added } = this;
    this.lastAddedElsewhere = before === undefined ? file : "";
    let shown = this.name;
    if (!project.has(file) && project.read(added) === before) {
      this.noteRename(file, added);
      if (shown === file) shown = added;
      notify(`Another tab has renamed ${file} to ${added}.`);
    } else if (!project.names.length) {
      notify(`Another tab has deleted all the files of ${project.name}. "My work" keeps them.`);
    } else if (!project.has(file)) {
      notify(`Another tab has deleted ${file}. "My work" keeps it.${this.whereQueriesRun()}`);
    }
    this.open(shown, false);
    recheck(this.view);
  }

  private noteRename(from: string, to: string): void {
    this.renames.push({ from, to });
    this.project.follow(from, to);
  }

  private whereQueriesRun(): string {
    const { main } = this.project;
    return main ? ` Queries run on ${main}.` : "";
  }

  private aboutData(): string | false {
    return (
      !isProlog(this.name) && `${this.name} is data: queries do not run on it. The name of a program ends in .pl.`
    );
  }

  private newState(name: string, doc: string): EditorState {
    const { project } = this;
    const watchCursor = EditorView.updateListener.of((update) => {
      if (update.transactions.length && isProlog(name)) void this.explainCursor(update.state);
    });
    const editor = codeEditor(
      name,
      () => ({ files: project.files }),
      (text) => project.write(name, text),
    );
    return EditorState.create({ doc, extensions: [editor, watchCursor] });
  }

  /** A keyboard or a finger cannot hover, so what a tooltip would say is also shown under the editor. */
  private async explainCursor(state: EditorState): Promise<void> {
    const at = state.selection.main.head;
    const line = state.doc.lineAt(at);
    let fault: HTMLElement | undefined;
    forEachDiagnostic(state, ({ message, severity }, from) => {
      if (from >= line.from && from <= line.to) fault ??= h("span", { class: severity }, message.replace("\n", ". "));
    });
    const found = fault ? undefined : await topicAt(state, at, this.project.files);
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
      const fault = faultInName(name) ?? (this.project.has(name) ? `There is a file ${name} already.` : undefined);
      if (fault) return fault;
      this.states.delete(name);
      use(name);
      queueMicrotask(() => this.view.focus()); // once the dialog has closed
      return undefined;
    });
  }

  private create(): void {
    this.askFileName("New file", this.project.freeName("program.pl"), (name) => {
      this.project.write(name, "");
      this.open(name);
    });
  }

  private rename(): void {
    const { project, name: from } = this;
    this.askFileName(`Rename ${from}`, from, (to) => {
      const becomesProgram = isProlog(to) && !isProlog(from);
      project.write(to, project.read(from) ?? "");
      if (store.trouble !== "full") project.write(from, undefined); // or the saved copy would be lost
      this.noteRename(from, to);
      this.open(to, becomesProgram);
    });
  }

  private remove(): void {
    const { project, name } = this;
    const text = project.read(name);
    if (text === undefined) return;
    const deleted = bin.keep({ kind: "file", project: project.name, name, text });
    project.write(name, undefined);
    this.open("");
    const undo = () => {
      if (restore(deleted)?.name === this.project.name) this.open(project.open);
    };
    notify(`${name} is deleted. "My work" keeps it.${this.whereQueriesRun()}`, button("Undo", undo));
  }
}
