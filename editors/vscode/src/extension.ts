// Where the extension starts. The work is the binary's: `lsp` for the editor, `test` for tests.ts,
// and the playground's service for queries.ts.
import path from "node:path";
import * as vscode from "vscode";
import { LanguageClient } from "vscode-languageclient/node";
import { Binary, prologFile } from "./binary";
import { Queries } from "./queries";
import { Tests } from "./tests";

export async function activate(context: vscode.ExtensionContext): Promise<void> {
  // Nothing that can start a process exists until the workspace is trusted.
  if (vscode.workspace.isTrusted) return start(context);
  const notice = vscode.window.createStatusBarItem(vscode.StatusBarAlignment.Left);
  notice.text = "Trust this folder to check and run Prolog";
  notice.command = "workbench.trust.manage";
  notice.show();
  const onTrust = vscode.workspace.onDidGrantWorkspaceTrust(() => {
    notice.hide();
    return start(context);
  });
  context.subscriptions.push(notice, onTrust);
}

async function start(context: vscode.ExtensionContext): Promise<void> {
  const binary = new Binary(context.extensionPath);
  const queries = new Queries(binary, context.extensionUri);
  const files = vscode.workspace.createFileSystemWatcher("**/*.{pl,plt,pro,prolog}");
  const command = {
    get command() {
      return binary.path;
    },
    get args() {
      return ["lsp", ...binary.flags];
    },
  };
  const server = new LanguageClient("chessprolog", command, {
    documentSelector: ["file", "untitled"].map((scheme) => ({ scheme, language: "prolog" })),
    synchronize: { fileEvents: files },
  });
  // The client reads the command at each start, and shows any failure itself.
  let started = server.start().catch(() => undefined);
  const restart = () => {
    started = started.then(() => (server.isRunning() ? server.restart() : server.start())).catch(() => undefined);
    return started;
  };
  context.subscriptions.push(
    queries,
    files,
    server,
    vscode.commands.registerCommand("chessprolog.query", (file?: vscode.Uri) => queries.prompt("ask", file)),
    vscode.commands.registerCommand("chessprolog.why", (file?: vscode.Uri) => queries.prompt("why", file)),
    vscode.commands.registerCommand("chessprolog.load", (file?: vscode.Uri) => openTopLevel(binary, file)),
    vscode.workspace.onDidChangeConfiguration((change) => change.affectsConfiguration("chessprolog") && restart()),
    new Tests(binary, server, files),
  );
  // So `chessprolog learn` works in the editor's terminal. A stored change would outlast the folder's trust.
  context.environmentVariableCollection.persistent = false;
  context.environmentVariableCollection.append("PATH", path.delimiter + binary.folder);
  await started;
}

async function openTopLevel(binary: Binary, chosen?: vscode.Uri): Promise<void> {
  const file = await prologFile(chosen);
  if (!file) return;
  // The binary is the terminal's own program, so no shell ever reads the name of the file.
  const terminal = vscode.window.createTerminal({
    name: `Prolog: ${path.basename(file)}`,
    shellPath: binary.path,
    shellArgs: [...binary.flags, "--load", path.basename(file)],
    cwd: path.dirname(file),
    isTransient: true,
  });
  terminal.show();
}
