// Runs a query in a process of its own, and passes what comes of it to the panel.
import { execFile, spawn } from "node:child_process";
import { existsSync } from "node:fs";
import path from "node:path";
import { createInterface } from "node:readline";
import { promisify } from "node:util";
import * as vscode from "vscode";
import type { Branch, Event, Request } from "../../../web/src/engine/protocol";
import { type Binary, prologFile, saveProlog } from "./binary";
import type { FromPanel, Mode, ToPanel } from "./messages";

const answersAtOnce = 10;
/** How long a run that is told to stop may take to say why it did not end, in milliseconds. */
const grace = 3000;

/** One run. The process ends with it. */
class Run {
  private readonly child;
  private isOver = false;

  constructor(
    binary: Binary,
    folder: string,
    private readonly hear: (event: Event<Branch[]>) => void,
  ) {
    this.child = spawn(binary.path, ["editor-panel"], { cwd: folder, stdio: ["pipe", "pipe", "ignore"] });
    this.child.on("error", (error) => this.pass({ type: "done", error: error.message }));
    this.child.on("close", () => this.pass({ type: "done", error: "The run was cut short." }));
    this.child.stdin.on("error", () => this.child.kill());
    createInterface(this.child.stdout).on("line", (line) => this.read(line));
  }

  send(request: Request): void {
    if (!this.isOver) this.child.stdin.write(JSON.stringify(request) + "\n");
  }

  stop(): void {
    this.send({ op: "timeout" });
    setTimeout(() => this.child.kill(), grace);
  }

  dispose(): void {
    this.isOver = true;
    this.child.kill();
  }

  private read(line: string): void {
    try {
      this.pass(JSON.parse(line) as Event<Branch[]>);
    } catch {
      this.pass({ type: "output", text: line + "\n" }); // the program has opened the standard output as a file
    }
  }

  private pass(event: Event<Branch[]>): void {
    if (this.isOver) return;
    this.hear(event);
    if (event.type === "flooded") this.stop();
    if (event.type === "done") this.dispose();
  }
}

export class Queries {
  private panel?: Promise<vscode.WebviewPanel>;
  private run?: Run;
  private goal = "";
  private file = "";

  constructor(
    private readonly binary: Binary,
    private readonly home: vscode.Uri,
  ) {}

  dispose(): void {
    this.run?.dispose();
  }

  async prompt(mode: Mode, chosen?: vscode.Uri): Promise<void> {
    const editor = vscode.window.activeTextEditor;
    const selected = editor?.document.getText(editor.selection) ?? "";
    const file = await prologFile(chosen);
    if (!file) return;
    const goal = await vscode.window.showInputBox({
      title: mode === "why" ? "Why does this goal succeed or fail?" : `A query for ${path.basename(file)}`,
      placeHolder: "member(X, [a, b])",
      value: selected && !selected.includes("\n") ? selected : this.goal,
    });
    if (!goal?.trim()) return;
    [this.goal, this.file] = [goal, file];
    await this.start(mode, mode === "why" ? 1 : answersAtOnce);
  }

  /** count is how many answers to find, or which one to explain. */
  private async start(mode: Mode, count: number): Promise<void> {
    this.panel ??= this.openPanel();
    const panel = await this.panel;
    panel.reveal(undefined, true);
    const show = (message: ToPanel) => void panel.webview.postMessage(message);
    const file = path.basename(this.file);
    this.run?.dispose();
    show({ type: "start", mode, goal: this.goal, file });
    this.run = new Run(this.binary, path.dirname(this.file), show);
    this.run.send({ op: mode, text: this.goal, count, load: [file], bare: this.binary.isBare });
  }

  private async openPanel(): Promise<vscode.WebviewPanel> {
    const shapes = await this.shapes();
    const panel = vscode.window.createWebviewPanel(
      "chessprolog",
      "Prolog",
      { viewColumn: vscode.ViewColumn.Beside, preserveFocus: true },
      { enableScripts: true, retainContextWhenHidden: true, localResourceRoots: [this.home] },
    );
    panel.onDidDispose(() => {
      this.panel = undefined;
      this.run?.dispose();
    });
    const { webview } = panel;
    const address = (name: string) => webview.asWebviewUri(vscode.Uri.joinPath(this.home, name)).toString();
    const policy = `default-src 'none'; script-src ${webview.cspSource}; style-src ${webview.cspSource}`;
    return new Promise((resolve) => {
      webview.onDidReceiveMessage((message: FromPanel) =>
        message.op === "ready" ? resolve(panel) : this.obey(message),
      );
      webview.html = `<!doctype html><html lang="en"><meta charset="utf-8">
        <meta http-equiv="Content-Security-Policy" content="${policy}">
        <link rel="stylesheet" href="${address("panel.css")}">
        <body><svg class="shapes" aria-hidden="true">${shapes}</svg><script src="${address("panel.js")}"></script>`;
    });
  }

  /** The shapes of the pieces are those of board_svg/4, as in the playground. A binary without the chess has none. */
  private async shapes(): Promise<string> {
    const goal = "initial_board(Pieces), board_svg(8, Pieces, -, [])";
    const { stdout } = await promisify(execFile)(this.binary.path, ["-g", goal]).catch(() => ({ stdout: "" }));
    return (stdout.match(/<defs>.*?<\/defs>/gs) ?? []).join("");
  }

  private async obey(message: FromPanel): Promise<void> {
    if (message.op === "more") this.run?.send({ op: "more", count: answersAtOnce });
    else if (message.op === "input") this.run?.send(message);
    else if (message.op === "stop") this.run?.stop();
    else if (message.op === "open") await this.open(message.file, message.line);
    else if (message.op === "why" && (await saveProlog())) await this.start("why", message.answer);
  }

  private async open(name: string, line: number): Promise<void> {
    const file = path.resolve(path.dirname(this.file), name);
    if (!existsSync(file)) {
      void vscode.window.showInformationMessage(`${name} is built into chessprolog, or is no longer there.`);
      return;
    }
    const document = await vscode.workspace.openTextDocument(file);
    const showing = vscode.window.visibleTextEditors.find((editor) => editor.document === document);
    await vscode.window.showTextDocument(document, {
      viewColumn: showing?.viewColumn ?? vscode.ViewColumn.One,
      selection: new vscode.Range(line - 1, 0, line - 1, 0),
    });
  }
}
