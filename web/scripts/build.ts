// Builds the page, without a course, into the folder built. `chessprolog site` embeds it, and adds the course.
import { execFile } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { promisify } from "node:util";
import * as zstd from "@bokuweb/zstd-wasm";
import * as esbuild from "esbuild";
import * as lightningcss from "lightningcss";
import type { Entry, Files, Sample } from "../src/engine/protocol";
import { mergeData } from "./wasm";

export const web = path.join(import.meta.dirname, "..");
const root = path.join(web, "..");
const read = (name: string) => readFileSync(path.join(root, name), "utf8");

/** The folder for all but index.html. Each name in it has a hash, so that no cache mixes two builds. */
const assets = "playground";

/** The oldest browsers that the page works in. The build lowers its scripts and its styles to these. */
const oldest = { chrome: [111, 0], firefox: [115, 0], safari: [16, 4] } as const;

async function go(args: string[], env: Record<string, string> = {}): Promise<string> {
  try {
    return (await promisify(execFile)("go", args, { cwd: root, env: { ...process.env, ...env }, maxBuffer: 1 << 30 }))
      .stdout;
  } catch (error) {
    const { stderr } = error as { stderr?: string };
    throw new Error(stderr?.replace(/\nexit status \d+\n$/, "") || "error: the build needs Go on the PATH", {
      cause: error,
    });
  }
}

/** Inlining only where a query spends its time makes the engine a tenth smaller. */
const hot = ["engine/machine", "engine/term", "engine/compile", "engine/arith", "lib/fd"].map(
  (name) => `chessprolog/internal/${name}`,
);
const inlining = [
  "all=-l",
  ...["runtime", "internal/...", "chessprolog/builtins/internal/chess", ...hot].map((name) => `${name}=`),
].map((flags) => `-gcflags=${flags}`);

export async function buildEngine(): Promise<Uint8Array> {
  const folder = mkdtempSync(path.join(tmpdir(), "playground-"));
  try {
    const file = path.join(folder, "engine.wasm");
    await go(["build", "-trimpath", "-ldflags=-s -w", ...inlining, "-o", file, "./web/wasm"], {
      GOOS: "js",
      GOARCH: "wasm",
    });
    // Many static hosts do not compress WebAssembly, and Zstandard packs it a fifth smaller than gzip does.
    await zstd.init();
    return zstd.compress(mergeData(readFileSync(file)), 18);
  } finally {
    rmSync(folder, { recursive: true });
  }
}

function samples(): Sample[] {
  const sample = (title: string, query: string, ...names: string[]): Sample => ({
    title,
    query,
    open: path.basename(names[0] ?? ""),
    files: Object.fromEntries(names.map((name) => [path.basename(name), read(name)])),
  });
  return [
    sample("Drawing a board", "show(8, [[wk,2,3]]).", "show.pl"),
    sample("Queens", "queens(4, Pieces).", "examples/course/queens.pl"),
    sample("Famous boards", "famous_board(Name, Pieces).", "facts.pl"),
    sample(
      "Queens by constraints",
      "queens(12, _Qs), labeling([ff], _Qs),\nfindall([wq,R,C], nth1(R, _Qs, C), Pieces).",
      "examples/constraints/queens.pl",
    ),
    sample("Mate in two", "solve('kbK5/pp6/1P6/8/8/8/8/R7 w - -').", "examples/chess/mate_in_two.pl"),
    sample("Forks in games", "forks('games.pgn').", "examples/chess/forks.pl", "examples/chess/games.pgn"),
    sample("Play chess", "play.", "examples/chess/player.pl"),
  ];
}

/** The files that the manual's examples read. */
function exampleFiles(manual: Entry[]): Files {
  const names = manual.flatMap((entry) => entry.Example.match(/examples\/[\w/]+\.\w+/g) ?? []);
  return Object.fromEntries(
    names.filter((name) => existsSync(path.join(root, name))).map((name) => [name, read(name)]),
  );
}

async function bundleScript(
  entry: string,
  constants: Record<string, object>,
  banner = "",
): Promise<Uint8Array | string> {
  const result = await esbuild.build({
    entryPoints: [path.join(web, "src", entry)],
    bundle: true,
    minify: true,
    format: entry === "start.ts" ? "esm" : "iife",
    write: false,
    target: Object.entries(oldest).map(([browser, version]) => browser + version.join(".")),
    loader: { ".pl": "text" },
    legalComments: "eof",
    banner: { js: banner },
    define: Object.fromEntries(Object.entries(constants).map(([name, value]) => [name, JSON.stringify(value)])),
  });
  return result.outputFiles[0]?.contents ?? "";
}

/** Lightning CSS does this, since esbuild cannot lower light-dark(). It takes a version as one number. */
function bundleStyle(): Uint8Array {
  const versions = Object.entries(oldest).map(
    ([browser, [major, minor]]) => [browser, (major << 16) | (minor << 8)] as const,
  );
  const filename = path.join(web, "src/style/page.css");
  return lightningcss.bundle({ filename, minify: true, targets: Object.fromEntries(versions) }).code;
}

export interface Content {
  Manual: Entry[];
  Picture: string;
}

export const readContent = async () => JSON.parse(await go(["run", "./web/content"])) as Content;

export async function buildPage(engine: Uint8Array, content: Content): Promise<void> {
  const files = new Map<string, Uint8Array | string>();
  const add = (name: string, data: Uint8Array | string) => {
    const hash = createHash("sha256").update(data).digest("hex").slice(0, 8);
    const address = `${assets}/${name.replace(".", `-${hash}.`)}`;
    files.set(address, data);
    return address;
  };

  const builtIn = { show: read("show.pl"), facts: read("facts.pl"), examples: exampleFiles(content.Manual) };
  const goRoot = (await go(["env", "GOROOT"])).trim();
  const goSupport = readFileSync(path.join(goRoot, "lib/wasm/wasm_exec.js"), "utf8");
  const site = {
    engine: add("engine.wasm.zst", engine),
    worker: add("worker.js", await bundleScript("engine/worker.ts", { BUILT_IN: builtIn }, goSupport)),
    manual: add("manual.json", JSON.stringify(content.Manual)),
    samples: samples(),
  };
  const slots: Record<string, string> = {
    engine: site.engine,
    worker: site.worker,
    script: add("start.js", await bundleScript("start.ts", { SITE: site })),
    style: add("page.css", bundleStyle()),
    pieces: (content.Picture.match(/<defs>.*?<\/defs>/gs) ?? []).join(""),
  };
  const html = read("web/src/index.html").replaceAll("\r\n", "\n");
  files.set(
    "index.html",
    html.replace(/\{\{(\w+)\}\}/g, (slot, name: string) => slots[name] ?? slot),
  );

  const built = path.join(web, "built");
  rmSync(built, { recursive: true, force: true });
  mkdirSync(path.join(built, assets), { recursive: true });
  for (const [name, data] of files) writeFileSync(path.join(built, name), data);
}

/** A chessprolog that holds the page. */
export const command = path.join(web, ".bin", process.platform === "win32" ? "chessprolog.exe" : "chessprolog");

export async function buildCommand(): Promise<void> {
  await go(["build", "-pgo=off", "-tags=playground", "-o", command, "."]);
}
