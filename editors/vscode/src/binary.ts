// The program that does the work, and the files that it is given.
import path from "node:path";
import * as vscode from "vscode";

const settings = () => vscode.workspace.getConfiguration("chessprolog");

export class Binary {
  /** The folder of the one that the extension carries. */
  readonly folder: string;

  constructor(extensionFolder: string) {
    this.folder = path.join(extensionFolder, "bin");
  }

  get path(): string {
    const carried = path.join(this.folder, process.platform === "win32" ? "chessprolog.exe" : "chessprolog");
    return settings().get<string>("path", "") || carried;
  }

  get isBare(): boolean {
    return settings().get("bare", false);
  }

  get flags(): string[] {
    return this.isBare ? ["--bare"] : [];
  }
}

/** The binary reads the disk, so a run starts by saving. This reports whether that worked. */
export async function saveProlog(): Promise<boolean> {
  const edited = vscode.workspace.textDocuments.filter((d) => d.languageId === "prolog" && d.isDirty && !d.isUntitled);
  const saved = await Promise.all(edited.map((document) => document.save()));
  return saved.every(Boolean);
}

/** Returns the path of the file that a command is for, once it is saved. */
export async function prologFile(chosen?: vscode.Uri): Promise<string | undefined> {
  const editors = [vscode.window.activeTextEditor, ...vscode.window.visibleTextEditors];
  const showing = editors.find((editor) => editor?.document.languageId === "prolog")?.document.uri;
  let uri = chosen?.scheme === "file" ? chosen : showing; // a button above the panel gives the panel's own address
  if (!uri) void vscode.window.showInformationMessage("Open a Prolog file first.");
  if (uri?.scheme === "untitled") uri = await vscode.workspace.saveAs(uri);
  return uri && (await saveProlog()) ? uri.fsPath : undefined;
}
