// plunit tests in the Testing view. The language server lists them, and `chessprolog test` runs them.
import { execFile } from "node:child_process";
import path from "node:path";
import * as vscode from "vscode";
import type { LanguageClient, Range } from "vscode-languageclient/node";
import { type Binary, saveProlog } from "./binary";

/** One answer to the request chessprolog/tests. */
interface TestFile {
  uri: string;
  load: string[];
  tests: { unit: string; name: string; range: Range }[];
}

/** What `chessprolog test --format json` prints. */
interface Results {
  errors: string[];
  tests: Result[];
}

interface Result {
  file: string;
  line: number;
  unit: string;
  name: string;
  verdict: string;
  reason: string;
  expected: string;
  got: string;
  milliseconds: number;
}

const childrenOf = (items: vscode.TestItemCollection) => [...items].map(([, item]) => item);

export class Tests {
  private readonly controller = vscode.tests.createTestController("chessprolog", "Prolog");
  /** The files to load, by the id of a file of tests. */
  private readonly loads = new Map<string, string[]>();
  private timer?: NodeJS.Timeout;

  constructor(
    private readonly binary: Binary,
    private readonly server: LanguageClient,
    files: vscode.FileSystemWatcher,
  ) {
    this.controller.refreshHandler = () => this.list();
    this.controller.createRunProfile(
      "Run",
      vscode.TestRunProfileKind.Run,
      (asked, token) => this.run(asked, token),
      true,
    );
    const listSoon = () => {
      clearTimeout(this.timer);
      this.timer = setTimeout(() => void this.list(), 300);
    };
    const { onDidOpenTextDocument, onDidSaveTextDocument } = vscode.workspace; // a file may be in no folder
    for (const onFile of [files.onDidCreate, files.onDidChange, files.onDidDelete]) onFile(listSoon);
    for (const onDocument of [onDidOpenTextDocument, onDidSaveTextDocument]) {
      onDocument((document) => document.languageId === "prolog" && listSoon());
    }
    listSoon();
  }

  dispose(): void {
    clearTimeout(this.timer);
    this.controller.dispose();
  }

  private async list(): Promise<void> {
    const files = await this.server.sendRequest<TestFile[]>("chessprolog/tests");
    const saved = files.filter(({ uri }) => uri.startsWith("file:"));
    this.controller.items.replace(saved.map((file) => this.itemFor(file)));
  }

  /** An item that is there already is kept, since a run may be reporting on it. */
  private item(among: vscode.TestItemCollection, id: string, label: string, uri: vscode.Uri): vscode.TestItem {
    return among.get(id) ?? this.controller.createTestItem(id, label, uri);
  }

  private itemFor({ uri: address, load, tests }: TestFile): vscode.TestItem {
    const uri = vscode.Uri.parse(address);
    const file = this.item(this.controller.items, uri.toString(), vscode.workspace.asRelativePath(uri), uri);
    this.loads.set(file.id, load);
    const units = [...new Set(tests.map(({ unit }) => unit))].map((name) => {
      const unit = this.item(file.children, name, name, uri);
      const seen = new Map<string, number>(); // two tests may have one name
      const own = tests.filter((test) => test.unit === name);
      unit.children.replace(
        own.map((test) => {
          seen.set(test.name, (seen.get(test.name) ?? 0) + 1);
          const item = this.item(unit.children, `${test.name} ${seen.get(test.name) ?? 1}`, test.name, uri);
          item.range = this.server.protocol2CodeConverter.asRange(test.range);
          return item;
        }),
      );
      return unit;
    });
    file.children.replace(units);
    return file;
  }

  private async run(request: vscode.TestRunRequest, token: vscode.CancellationToken): Promise<void> {
    if (!(await saveProlog())) return;
    await this.list();
    const within = (item: vscode.TestItem | undefined, among: readonly vscode.TestItem[]): boolean =>
      item !== undefined && (among.includes(item) || within(item.parent, among));
    const files = childrenOf(this.controller.items);
    const isWanted = (test: vscode.TestItem) =>
      within(test, request.include ?? files) && !within(test, request.exclude ?? []);
    const run = this.controller.createTestRun(request);
    for (const file of files) {
      const wanted = childrenOf(file.children)
        .flatMap((unit) => childrenOf(unit.children))
        .filter(isWanted);
      if (!wanted.length || token.isCancellationRequested) continue;
      for (const test of wanted) run.started(test);
      const results = await this.execute(this.loads.get(file.id) ?? [], run);
      if (!results) break;
      if (results.errors.length) run.errored(file, new vscode.TestMessage(results.errors.join("\n")));
      for (const test of wanted) report(run, test, results);
    }
    run.end();
  }

  /** Runs a whole file, since its tests share a database. It gives nothing if the run is cancelled. */
  private execute(load: string[], run: vscode.TestRun): Promise<Results | undefined> {
    const seconds = vscode.workspace.getConfiguration("chessprolog").get("testSeconds", 10);
    const options = { cwd: path.dirname(load.at(-1) ?? "."), maxBuffer: 64 << 20 };
    const files = load.map((file) => path.relative(options.cwd, file)); // messages name them so
    const args = ["test", "--format", "json", "--timeout", `${seconds}s`, ...this.binary.flags, "--", ...files];
    return new Promise((resolve) => {
      const child = execFile(this.binary.path, args, options, (error, stdout, stderr) => {
        run.appendOutput(stderr.replace(/\r?\n/g, "\r\n"));
        try {
          resolve(JSON.parse(stdout) as Results);
        } catch {
          const failure = { errors: [stderr.slice(-2000) || (error?.message ?? "There is no report.")], tests: [] };
          resolve(run.token.isCancellationRequested ? undefined : failure);
        }
      });
      child.stdin?.end();
      run.token.onCancellationRequested(() => child.kill());
    });
  }
}

function report(run: vscode.TestRun, test: vscode.TestItem, { errors, tests }: Results): void {
  const { uri, range } = test;
  if (!uri || !range) return;
  const isHere = ({ file, line }: Result) =>
    line === range.start.line + 1 && path.relative(uri.fsPath, path.resolve(path.dirname(uri.fsPath), file)) === "";
  const onLine = tests.filter(isHere);
  const own = onLine.length > 1 ? onLine.filter(({ name }) => name === test.label) : onLine;
  const result = own.find(({ verdict }) => verdict !== "pass") ?? own[0];
  if (!result && errors.length) run.errored(test, new vscode.TestMessage(errors.join("\n")));
  else if (!result || result.verdict === "skipped") run.skipped(test);
  else if (result.verdict === "pass") run.passed(test, result.milliseconds);
  else {
    const { reason, expected, got } = result;
    const message = expected || got ? vscode.TestMessage.diff(reason, expected, got) : new vscode.TestMessage(reason);
    message.location = new vscode.Location(uri, range.start);
    run.failed(test, message, result.milliseconds);
  }
}
