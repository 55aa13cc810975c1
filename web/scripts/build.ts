import { execFile } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { promisify } from "node:util";
import * as zstd from "@bokuweb/zstd-wasm";
import * as esbuild from "esbuild";
import type { Entry, Files, Sample } from "../src/engine/protocol";
import { renderCourse, type SourceCourse } from "./course";
import { mergeData } from "./wasm";

export const web = path.join(import.meta.dirname, "..");
const root = path.join(web, "..");
const read = (name: string) => readFileSync(path.join(root, name), "utf8");

/** The folder for all but index.html. Each name in it has a hash, so that no cache mixes two builds. */
const assets = "playground";

async function go(args: string[], env: Record<string, string> = {}): Promise<string> {
  try {
    return (await promisify(execFile)("go", args, { cwd: root, env: { ...process.env, ...env }, maxBuffer: 1 << 30 })).stdout;
  } catch (error) {
    const { stderr } = error as { stderr?: string };
    throw new Error(stderr?.replace(/\nexit status \d+\n$/, "") || "error: the build needs Go on the PATH", { cause: error });
  }
}

/** Inlining only where a query spends its time makes the engine a tenth smaller. */
const hot = ["machine", "term", "compile", "arith", "fd"].map((name) => `chessprolog/prolog/internal/${name}`);
const inlining = [
  "all=-l",
  ...["runtime", "internal/...", "chessprolog/builtins/internal/chess", ...hot].map((name) => `${name}=`),
].map((flags) => `-gcflags=${flags}`);

async function buildEngine(): Promise<Uint8Array> {
  const folder = mkdtempSync(path.join(tmpdir(), "playground-"));
  try {
    const file = path.join(folder, "engine.wasm");
    await go(["build", "-trimpath", "-ldflags=-s -w", ...inlining, "-o", file, "./web/wasm"], { GOOS: "js", GOARCH: "wasm" });
    // Many static hosts do not compress WebAssembly, and Zstandard packs it a fifth smaller than gzip does.
    await zstd.init();
    return zstd.compress(mergeData(readFileSync(file)), 16);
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
  return Object.fromEntries(names.filter((name) => existsSync(path.join(root, name))).map((name) => [name, read(name)]));
}

/** Writes the site to out. Of what is there, it replaces only an earlier build. */
export async function build(out: string, lessons = path.join(root, "docs/course")): Promise<void> {
  const page = path.join(out, "index.html");
  const ours = existsSync(page) && readFileSync(page, "utf8").includes('name="generator" content="chessprolog"');
  if (!ours && (existsSync(page) || existsSync(path.join(out, assets)))) {
    throw new Error(`error: ${out} has an index.html or a ${assets}/ that this command did not write. Choose another folder.`);
  }
  const [engine, printed, goRoot] = await Promise.all([
    buildEngine(),
    go(["run", "./web/content", "--lessons", lessons]),
    go(["env", "GOROOT"]),
  ]);
  const content = JSON.parse(printed) as { Course: SourceCourse; Manual: Entry[]; Picture: string };

  const files = new Map<string, Uint8Array | string>();
  const add = (name: string, data: Uint8Array | string) => {
    const hashed = name.replace(".", `-${createHash("sha256").update(data).digest("hex").slice(0, 8)}.`);
    files.set(hashed, data);
    return `${assets}/${hashed}`;
  };
  const bundle = async (entry: string, constants: Record<string, object> = {}, banner = "") => {
    const result = await esbuild.build({
      entryPoints: [path.join(web, "src", entry)],
      bundle: true,
      minify: true,
      format: entry === "start.ts" ? "esm" : "iife",
      write: false,
      target: "es2022",
      legalComments: "eof",
      banner: { js: banner },
      define: Object.fromEntries(Object.entries(constants).map(([name, value]) => [name, JSON.stringify(value)])),
    });
    return add(path.basename(entry).replace(".ts", ".js"), result.outputFiles[0]?.contents ?? "");
  };

  const builtIn = { show: read("show.pl"), facts: read("facts.pl"), examples: exampleFiles(content.Manual) };
  const goSupport = readFileSync(path.join(goRoot.trim(), "lib/wasm/wasm_exec.js"), "utf8");
  const site = {
    engine: add("engine.wasm.zst", engine),
    worker: await bundle("engine/worker.ts", { BUILT_IN: builtIn }, goSupport),
    manual: add("manual.json", JSON.stringify(content.Manual)),
    course: add("course.json", JSON.stringify(renderCourse(content.Course))),
    samples: samples(),
  };
  const slots: Record<string, string> = {
    engine: site.engine,
    worker: site.worker,
    script: await bundle("start.ts", { SITE: site }),
    style: await bundle("style/page.css"),
    pieces: (content.Picture.match(/<defs>.*?<\/defs>/gs) ?? []).join(""),
  };
  const html = read("web/src/index.html").replace(/\{\{(\w+)\}\}/g, (_, name: string) => slots[name] ?? "");

  mkdirSync(path.join(out, assets), { recursive: true });
  for (const old of readdirSync(path.join(out, assets))) {
    if (/^\w+-[0-9a-f]{8}\./.test(old)) rmSync(path.join(out, assets, old));
  }
  for (const [name, data] of files) writeFileSync(path.join(out, assets, name), data);
  writeFileSync(page, html);
}
