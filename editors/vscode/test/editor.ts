// Starts a real VS Code (code-server) with the packaged extension, and a browser to use it with.
// VSIX names the package. CODE_SERVER and CHROMIUM name those programs, if they are not on the PATH.
import { execFileSync, spawn } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { createInterface } from "node:readline";
import { chromium, type Page } from "playwright-core";

const settings = {
  "workbench.startupEditor": "none",
  "workbench.colorTheme": "Default Light Modern",
  "workbench.secondarySideBar.defaultVisibility": "hidden",
  "chat.disableAIFeatures": true,
  "editor.minimap.enabled": false,
  "files.autoSave": "off",
  "git.enabled": false,
  "security.workspace.trust.startupPrompt": "never",
  "terminal.integrated.gpuAcceleration": "off", // so that its text is in the page
  "terminal.integrated.env.linux": { HISTFILE: "/dev/null" }, // a shell must not write while its home is removed
  "extensions.autoCheckUpdates": false,
};

export class Editor {
  private constructor(
    readonly page: Page,
    readonly folder: string,
    readonly close: () => Promise<void>,
  ) {}

  /** Opens a folder that has those files, and is not yet trusted. */
  static async open(files: (folder: string) => Record<string, string>): Promise<Editor> {
    const home = fs.mkdtempSync(path.join(os.tmpdir(), "chessprolog-vscode-"));
    const folder = path.join(home, "my work");
    const write = (name: string, text: string) => {
      fs.mkdirSync(path.dirname(name), { recursive: true });
      fs.writeFileSync(name, text, { mode: 0o755 });
    };
    for (const [name, text] of Object.entries(files(folder))) write(path.join(folder, name), text);
    write(path.join(home, "data/User/settings.json"), JSON.stringify(settings));

    const program = process.env.CODE_SERVER ?? "code-server";
    const own = ["--user-data-dir", path.join(home, "data"), "--extensions-dir", path.join(home, "extensions")];
    const PATH = [path.dirname(program), process.env.PATH].join(path.delimiter); // it needs the Node.js beside it
    const env = {
      ...process.env,
      PATH,
      HOME: home,
      XDG_CONFIG_HOME: home,
      XDG_DATA_HOME: home,
      EXTENSIONS_GALLERY: "{}",
    };
    execFileSync(program, [...own, "--install-extension", process.env.VSIX ?? "chessprolog.vsix"], { env });
    const offline = ["--disable-telemetry", "--disable-update-check", "--disable-proxy"];
    const local = ["--auth", "none", "--bind-addr", "127.0.0.1:0"];
    const server = spawn(program, [...own, ...offline, ...local], {
      env,
      detached: true,
      stdio: ["ignore", "pipe", "inherit"],
    });
    const stopServer = () => {
      if (server.pid && server.exitCode === null) process.kill(-server.pid, "SIGKILL"); // with all that it has started
    };
    process.once("exit", stopServer);
    for (const signal of ["SIGINT", "SIGTERM"]) process.once(signal, () => process.exit(1));
    const address = await new Promise<string>((resolve, reject) => {
      server.on("exit", () => reject(new Error("code-server has ended")));
      createInterface(server.stdout).on("line", (line) => {
        const found = /http:\/\/127\.0\.0\.1:\d+/.exec(line);
        if (found) resolve(found[0]);
      });
    });

    const browser = await chromium.launch({
      executablePath: process.env.CHROMIUM ?? "/usr/bin/chromium",
      args: ["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"],
    });
    const page = await browser.newPage({ viewport: { width: 1200, height: 700 } });
    page.setDefaultTimeout(60_000);
    await page.goto(`${address}/?folder=${encodeURIComponent(folder)}`);
    return new Editor(page, folder, async () => {
      await browser.close();
      process.off("exit", stopServer);
      stopServer();
      fs.rmSync(home, { recursive: true, force: true, maxRetries: 5 });
    });
  }

  /** The page inside the extension's panel. */
  get panel() {
    return this.page.frameLocator("iframe.webview").frameLocator("#active-frame");
  }

  async see(selector: string, text: string | RegExp): Promise<void> {
    await this.page.locator(selector).filter({ hasText: text, visible: true }).first().waitFor();
  }

  async openFile(name: string): Promise<void> {
    await this.page.getByRole("treeitem", { name, exact: true }).first().dblclick();
    await this.see(".tab.active", name);
    await this.page.locator(`.monaco-editor.focused[data-uri$="${name}"]`).waitFor();
  }

  async command(title: string): Promise<void> {
    await this.page.keyboard.press("F1");
    await this.page.locator(".quick-input-box input").fill(`>${title}`);
    await this.page.locator(".quick-input-list .monaco-list-row").filter({ hasText: title }).first().click();
  }

  /** Presses one of the buttons above the file, and gives it a goal. */
  async ask(button: string, goal: string): Promise<void> {
    await this.page.getByRole("button", { name: button }).click();
    await this.page.getByPlaceholder("member(X, [a, b])").fill(goal);
    await this.page.keyboard.press("Enter");
  }

  /** Keeps a picture in the folder that SCREENSHOTS names, if it is set. */
  async photograph(name: string): Promise<void> {
    const folder = process.env.SCREENSHOTS;
    if (folder) await this.page.screenshot({ path: path.join(folder, `${name.replace(/\W+/g, "-")}.png`) });
  }
}
