// The playground's three panes, and how they work together: the files, the queries and the board.
import { Games } from "./board/games";
import { BoardPanel, type Source } from "./board/panel";
import { button, byId, messageOf, notify, replace } from "./dom";
import { jumpTo, markClause, unmark } from "./editor/code";
import { FilesPane } from "./editor/files";
import { QueryBox } from "./editor/querybox";
import { relocate } from "./editor/relocate";
import { argumentsAt, tokens } from "./editor/tokens";
import { remarkOnOpenFile, remarkOnUnknown } from "./editor/unloaded";
import { runner } from "./engine/engine";
import type { Mode, Position, Program, Step } from "./engine/protocol";
import { manyAnswers, Run } from "./runs/run";
import { diagnostic, fileOf, placeNow, type Question, type Setting } from "./runs/setting";
import { isProlog, sameFiles, type Project } from "./work/project";
import { store } from "./work/store";

const keptRuns = 30;

const trees: Record<string, Mode> = { why: "why", search_tree: "tree", sld_tree: "sld" };

/** A query that only asks for a tree gets the one that folds. */
function unwrap(query: string): Question | undefined {
  const code = [...tokens(query)].map(({ kind, text }) => (kind === "comment" ? " " : text)).join("");
  const call = /^\s*(why|search_tree|sld_tree)\((.*?)(?:,\s*([1-9]\d{0,8})\s*)?\)[\s.]*$/s;
  const [, name = "", goal = "", nth] = call.exec(code) ?? [];
  const mode = trees[name];
  const { arity, end } = argumentsAt(`(${goal})`, 0);
  const isOneGoal = arity === 1 && end === goal.length + 2;
  if (!mode || !isOneGoal || (nth && mode !== "why")) return undefined;
  return { mode, goal: goal.trim(), count: Number(nth ?? 1) };
}

export class Playground {
  readonly files: FilesPane;
  readonly query: QueryBox;
  private readonly board: BoardPanel;
  private readonly results = byId("results");
  /** The newest comes first. */
  private runs: Run[] = [];
  private clearings = 0;
  /** The program as the board last heard of it. */
  private known?: Program;

  constructor(public project: Project) {
    this.files = new FilesPane(project, () => this.filesChanged());
    this.query = new QueryBox(
      "Query",
      () => this.project.files,
      () => this.run("ask"),
      (text) => (this.project.query = text),
    );
    this.board = new BoardPanel({
      program: () => this.programOn(this.project.main),
      why: (goal) => this.start({ mode: "why", goal, count: 1 }),
      suggest: (query) => {
        this.query.text = query;
        this.query.focus();
      },
      message: (text) => diagnostic(this.settingOn(this.project.main), text),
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
    store.set("1/setting/project", project.name);
    byId("project-name").textContent = project.name;
    this.clear();
    this.files.show(project);
    this.query.text = project.query;
  }

  run(mode: Mode, count = 1): void {
    const goal = this.query.take();
    if (!goal) return;
    const tree = unwrap(goal);
    if (!tree) this.start({ mode, goal, count });
    else this.start(mode === "ask" ? tree : { ...tree, mode });
  }

  jump(file: string, position: Position): void {
    this.files.open(file);
    if (this.files.name === file) jumpTo(this.files.view, position);
  }

  private start(question: Question, main = this.project.main): void {
    unmark(this.files.view);
    for (const earlier of this.runs) earlier.leaveBoard();
    const setting = this.settingOn(main);
    const leave = () => run.leaveBoard();
    const source: Source = { query: question.goal, isOld: setting.isOld, onTouch: leave };
    const caption = `${question.mode === "record" ? "A step of" : "From"} ?- ${question.goal}`;
    setting.board = {
      show: (picture, before) => {
        for (const other of this.runs) if (other !== run) other.leaveBoard();
        return this.board.show({ source, caption, picture, before });
      },
      showNone: () => this.board.showNone(),
    };
    const remark = remarkOnOpenFile(this.files.name, question.goal, setting.program);
    if (!remark) setting.adviseOn = (error) => remarkOnUnknown(error, setting.program);
    const run = new Run(setting, question);
    if (remark) run.remark(remark);
    this.runs.unshift(run);
    for (const dropped of this.runs.splice(keptRuns)) dropped.element.remove();
    this.results.prepend(run.element);
    this.results.scrollTop = 0;
  }

  /** Clears the answers, and the engine's database with them. */
  private clear(): void {
    runner.stopAll();
    this.clearings++;
    unmark(this.files.view);
    for (const run of this.runs.splice(0)) run.leaveBoard();
    replace(this.results);
  }

  private filesChanged(): void {
    const { main } = this.project;
    byId("loaded").textContent = main ? `in ${main}` : "with no program";
    const program = this.programOn(main);
    const { known } = this;
    if (known && known.load[0] === main && sameFiles(known.files, program.files)) return;
    this.known = program;
    for (const run of this.runs) run.checkAge();
    this.board.programChanged();
  }

  private programOn(main: string | undefined): Program {
    return { files: this.project.files, load: main ? [main] : [], session: `${this.project.name}/${this.clearings}` };
  }

  private settingOn(main: string | undefined): Setting {
    const { files, project } = this;
    const program = this.programOn(main);
    const earlierRenames = files.renames.length;
    const nameNow = (file: string) =>
      files.renames.slice(earlierRenames).reduce((name, { from, to }) => (name === from ? to : name), file);
    // Looking at a clause in another file does not change which file the queries run on.
    const visit = (file: string) => {
      if (file !== files.name) files.open(file, false);
    };
    const again = (question: Question) => {
      const file = main && nameNow(main);
      this.start(question, file && project.has(file) ? file : project.main);
    };
    const jump = (file: string, position: Position) => {
      const place = placeNow(program, file, position, project.read(nameNow(file)));
      unmark(files.view);
      if (!place) return;
      visit(nameNow(file));
      jumpTo(files.view, place);
    };
    const mark = ({ file: path = "", clause, site }: Step) => {
      const file = fileOf(path);
      const [before, now] = [program.files[file], project.read(nameNow(file))];
      unmark(files.view);
      if (before === undefined || now === undefined) return;
      const [clauseLine, siteLine] = [relocate(clause[0], before, now), site[0] && relocate(site[0], before, now)];
      if (clauseLine === undefined || siteLine === undefined) return;
      visit(nameNow(file));
      markClause(files.view, [clauseLine, clause[1]], [siteLine, site[1]]);
    };
    const isOld = () => !sameFiles(program.files, this.project.files);
    return { program, isOld, again, jump, mark, addFile: (name, text) => visit(project.add(name, text)) };
  }

  private offerGames(): void {
    const games = new Games(this.board);
    const openText = () => (isProlog(this.files.name) ? undefined : this.project.read(this.files.name));
    const pause = () => {
      for (const run of this.runs) run.leaveBoard();
    };
    for (const id of ["paste-game", "board-start", "game"]) byId(id).addEventListener("click", pause);
    byId("paste-game").addEventListener("click", () => games.offer(openText()));
    document.addEventListener("paste", (event) => {
      if (document.activeElement !== byId("board")) return;
      games.load(event.clipboardData?.getData("text") ?? "").catch((error: unknown) => notify(messageOf(error)));
    });
  }
}
