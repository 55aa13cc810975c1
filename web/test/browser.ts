// Starts a browser on the built site, and gives the tests a user's hands.
import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import path from "node:path";
import { chromium, firefox, type Browser, type BrowserContextOptions, type Locator, type Page } from "playwright-core";
import { web } from "../scripts/build";
import { serve } from "./host";

/** Finds a browser by a variable of the environment, or else on the PATH. */
function find(variable: string, ...names: string[]): string {
  const folders = (process.env.PATH ?? "").split(path.delimiter);
  const onPath = folders.flatMap((folder) => names.map((name) => path.join(folder, name)));
  const file = process.env[variable] ?? onPath.find((candidate) => existsSync(candidate));
  assert(file, `install ${names.join(" or ")}, or set ${variable} to its path`);
  return file;
}

function launch(): Promise<Browser> {
  if (process.env.TEST_BROWSER === "firefox") {
    // This channel drives a stock Firefox. Playwright's version is fixed, since 1.66 needs more than the ESR has.
    return firefox.launch({ channel: "moz-firefox", executablePath: find("FIREFOX", "firefox-esr", "firefox") });
  }
  const quiet = [
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
  ];
  const executablePath = find("CHROMIUM", "chromium", "chromium-browser", "google-chrome");
  return chromium.launch({ executablePath, args: ["--disable-gpu", ...quiet] });
}

/** Serves a folder, and visits the site that is in a folder of it. So the site is not at the top of its host. */
export async function startSite(top = web, folder = "dist") {
  assert(existsSync(path.join(web, "dist/index.html")), "build the site first: npm run build");
  const [server, browser] = await Promise.all([serve(top, 0), launch()]);
  const url = `${server.url}${folder}/`;

  /** Runs steps in a new browser profile. An uncaught error, or a request to anyone else, fails them. */
  async function visit(
    steps: (user: User) => Promise<void>,
    options: BrowserContextOptions & { hash?: string; script?: string } = {},
  ) {
    const context = await browser.newContext({ viewport: { width: 1400, height: 800 }, ...options });
    const faults: string[] = [];
    context.setDefaultTimeout(30_000);
    context.on("weberror", (error) => faults.push(error.error().message));
    context.on("request", (request) => {
      if (!/^(blob|data):/.test(request.url()) && !request.url().startsWith(server.url)) faults.push(request.url());
    });
    try {
      if (options.script) await context.addInitScript(`if (location.protocol === "http:") { ${options.script} }`);
      const page = await context.newPage();
      await page.goto(url + (options.hash ?? ""));
      await page.locator("#run-actions button").first().waitFor({ state: "attached" });
      await steps(new User(page));
      assert.deepEqual(faults, []);
    } finally {
      await context.close();
    }
  }

  async function close() {
    await browser.close();
    server.close();
  }
  return { url, browser, visit, close };
}

/** Waits until the text of something matches, and says what it was if it never does. */
export async function sees(where: Locator, expected: RegExp | string): Promise<void> {
  try {
    await where.filter({ hasText: expected }).first().waitFor({ state: "attached" });
  } catch {
    assert.fail(`expected ${String(expected)} in ${JSON.stringify(await where.allTextContents()).slice(0, 1500)}`);
  }
}

export const absent = (what: Locator) => what.waitFor({ state: "hidden" });

export class User {
  constructor(readonly page: Page) {}

  get editor(): Locator {
    return this.page.locator("#editor .cm-content");
  }

  /** The latest run. */
  get run(): Locator {
    return this.page.locator("#results > .run").first();
  }

  at(selector: string): Locator {
    return this.page.locator(selector);
  }

  press(name: string, within: Locator | Page = this.page): Promise<void> {
    return within.getByRole("button", { name, exact: true }).first().click();
  }

  async type(field: Locator, text: string): Promise<void> {
    await field.focus();
    await this.page.keyboard.press("ControlOrMeta+a");
    // In Firefox, Playwright only imitates an insertion, and an editor does not take that as it would a user's.
    if (process.env.TEST_BROWSER === "firefox") await this.page.keyboard.type(text);
    else await this.page.keyboard.insertText(text);
  }

  write(program: string): Promise<void> {
    return this.type(this.editor, program);
  }

  async start(query: string, action = "Run"): Promise<void> {
    await this.type(this.at("#query .cm-content"), query);
    await this.press(action, this.at("#run-actions"));
  }

  /** Asks, and returns the text of the run once it pauses or ends. */
  async ask(query: string, action = "Run"): Promise<string> {
    await this.start(query, action);
    return this.settled();
  }

  async settled(): Promise<string> {
    await this.run.and(this.at(':not([data-state="running"])')).waitFor();
    return (await this.run.locator(".run-body, .run-foot").allTextContents()).join("\n");
  }

  async openSample(title: string): Promise<void> {
    await this.at("#projects").click();
    await this.press(title, this.at("dialog .choices").last());
  }

  async upload(name: string, content: string | Buffer): Promise<void> {
    await this.at("#file-actions input[type=file]").setInputFiles({
      name,
      mimeType: "text/plain",
      buffer: Buffer.from(content),
    });
  }

  /** Answers the dialog that a button opens with a name. */
  async name(action: string, name: string): Promise<void> {
    await this.press(action);
    await this.at("dialog input").fill(name);
    await this.press("OK");
  }

  async paste(game: string): Promise<void> {
    if (!(await this.at("textarea").count())) await this.press("Paste FEN or PGN");
    await this.at("textarea").fill(game);
    await this.press("Show");
  }

  /** Opens this page, or an address, in another tab. */
  async otherTab(address = this.page.url()): Promise<User> {
    const page = await this.page.context().newPage();
    await page.goto(address);
    return new User(page);
  }

  /** Stops the page's clock, so that a busy machine meets no time limit. {@link meetTimeLimit} moves it on. */
  async stopClock(): Promise<void> {
    await this.page.clock.install({ time: 0 });
    await this.page.clock.pauseAt(3_600_000);
  }

  meetTimeLimit(): Promise<void> {
    return this.page.clock.fastForward(10_000);
  }

  async goTo(hash: string): Promise<void> {
    await this.page.evaluate((to) => (location.hash = to), hash);
  }

  exercise(name: string): { card: Locator; editor: Locator } {
    const card = this.at(`[data-name=${name}]`);
    return { card, editor: card.locator(".code .cm-content") };
  }

  async clickSquare(row: number, column: number): Promise<void> {
    const size = Number(await this.at("#board-size").inputValue());
    const side = ((await this.at("#board").boundingBox())?.width ?? 0) / size;
    await this.at("#board").click({ position: { x: (column - 0.5) * side, y: (row - 0.5) * side } });
  }

  /** Waits until the large board's description matches. */
  async seesBoard(description: string): Promise<void> {
    await this.at(`#board svg[aria-label*="${description}"]`).waitFor();
  }
}
