// The playground's three panes, and how they work together: the files, the queries and the board.
import { Games } from "./board/games";
import { BoardPanel } from "./board/panel";
import { button, byId, messageOf, notify, replace } from "./dom";
import { jumpTo, markClause, unmark } from "./editor/code";
import { FilesPane } from "./editor/files";
import { QueryBox } from "./editor/querybox";
import { argumentsAt } from "./editor/tokens";
import { runner } from "./engine/engine";
import type { Mode, Position, Program, Step } from "./engine/protocol";
import { manyAnswers, Run } from "./runs/run";
import { diagnostic, fileOf, type Setting } from "./runs/setting";
import { isProlog, type Project } from "./work/project";
import { store } from "./work/store";

const keptRuns = 30;

const trees: Record<string, Mode> = { why: "why", search_tree: "tree", sld_tree: "sld" };

/** A query that only asks for a tree gets the one that folds. The number is why/2's. */
function unwrap(query: string): [Mode, string, number] | undefined {
  const [, name = "", goal = "", nth] = /^(why|search_tree|sld_tree)\((.*?)(?:,\s*([1-9]\d{0,8}))?\)\s*\.?$/s.exec(query) ?? [];
  const mode = trees[name];
  const { arity, end } = argumentsAt(`(${goal})`, 0);
  return mode && arity === 1 && end === goal.length + 2 && (!nth || mode === "why")
    ? [mode, goal, Number(nth ?? 1)]
    : undefined;
}

export class Playground {
  readonly files: FilesPane;
  readonly query: QueryBox;
  private readonly board: BoardPanel;
  private readonly results = byId("results");
  private latest?: Run;
  private clearings = 0;

  constructor(public project: Project) {
    this.files = new FilesPane(project, () => (byId("loaded").textContent = this.files.main ? `in ${this.files.main}` : ""));
    this.query = new QueryBox(
      "Query",
      () => this.project.files,
      () => this.run("ask"),
      (text) => (this.project.query = text),
    );
    this.board = new BoardPanel({
      program: () => this.program,
      why: (goal) => this.start("why", goal),
      message: (text) => diagnostic(this.setting, text),
    });
    byId("query").append(this.query.element);
    byId("run-actions").append(
      button("Run", () => this.run("ask"), {
        class: "primary",
        title: "Find the first answer (Enter, or Ctrl+Enter anywhere)",
      }),
      button("Run all", () => this.run("ask", manyAnswers), { title: "Find every answer (Ctrl+Shift+Enter)" }),
      button("Why", () => this.run("why"), { title: "The proof of the first answer, or why there is none" }),
      button("Tree", () => this.run("tree"), { title: "The search tree" }),
      button("Debug", () => this.run("record"), { title: "Step forward and backward through the run" }),
    );
    byId("clear").addEventListener("click", () => this.clear());
    this.offerGames();
    this.show(project);
  }

  show(project: Project): void {
    this.project = project;
    store.set("setting/project", project.name);
    byId("project-name").textContent = project.name;
    this.files.show(project);
    this.query.text = project.query;
    this.clear();
  }

  run(mode: Mode, answers = 1): void {
    const query = this.query.take();
    if (!query) return;
    const [asked, goal, nth] = unwrap(query) ?? ["ask", query, answers];
    if (mode === "ask") this.start(asked, goal, nth);
    else this.start(mode, goal);
  }

  nextAnswer(): void {
    this.latest?.more(1);
  }

  jump(file: string, position: Position): void {
    this.files.open(file);
    if (this.files.name === file) jumpTo(this.files.view, position);
  }

  private start(mode: Mode, goal: string, answers = 1): void {
    unmark(this.files.view);
    this.latest = new Run(this.setting, mode, goal, answers);
    this.results.prepend(this.latest.element);
    this.results.children[keptRuns]?.remove();
    this.results.scrollTop = 0;
    this.board.listRules();
  }

  /** Clears the answers, and the engine's database with them. */
  private clear(): void {
    runner.stopAll();
    this.clearings++;
    unmark(this.files.view);
    replace(this.results);
    this.board.listRules();
  }

  private get program(): Program {
    const { main } = this.files;
    return { files: this.project.files, load: main ? [main] : [], session: `${this.project.name}/${this.clearings}` };
  }

  private get setting(): Setting {
    const { program } = this;
    // Looking at a clause in another file does not change which file the queries run on.
    const visit = (file: string) => this.files.open(file, false);
    return {
      program,
      board: (picture, before) => this.board.show(picture, before),
      addFile: (name, text) => visit(this.project.add(name, text)),
      jump: (file, position) => {
        visit(file);
        if (this.files.name === file) jumpTo(this.files.view, position);
      },
      mark: ({ file = "", clause, site }: Step) => {
        const name = fileOf(file);
        const unchanged = Object.hasOwn(program.files, name) && this.project.read(name) === program.files[name];
        unmark(this.files.view);
        if (!unchanged) return;
        if (name !== this.files.name) visit(name);
        markClause(this.files.view, clause, site);
      },
    };
  }

  private offerGames(): void {
    const games = new Games(this.board, (query) => {
      this.query.text = query;
      this.query.focus();
    });
    const openText = () => (isProlog(this.files.name) ? undefined : this.project.read(this.files.name));
    byId("paste-game").addEventListener("click", () => games.offer(openText()));
    document.addEventListener("paste", (event) => {
      if (document.activeElement !== byId("board")) return;
      games.load(event.clipboardData?.getData("text") ?? "").catch((error: unknown) => notify(messageOf(error)));
    });
  }
}
