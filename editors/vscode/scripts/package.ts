// Makes a .vsix for one platform, around that platform's binary:
//
//     npm run package -- TARGET BINARY OUT.vsix [VERSION]
//
// TARGET is VS Code's name for the platform, such as linux-x64, darwin-arm64 or win32-x64.
// The variable NOTICES may name a file with the notices that the binary needs.
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { createVSIX } from "@vscode/vsce";
import { build } from "esbuild";
import manifest from "../package.json" with { type: "json" };

const source = path.dirname(import.meta.dirname);
/** npm runs a script in the package's folder, and a path is meant from the caller's. */
const given = (name: string) => path.resolve(process.env.INIT_CWD ?? ".", name);

/** Bundles the code into a folder, and returns the folders of the npm packages that are now part of it. */
async function bundle(outdir: string): Promise<string[]> {
  const common = { absWorkingDir: source, outdir, bundle: true, minify: true, target: "es2022" };
  await build({ ...common, entryPoints: ["src/panel.ts", "src/panel.css"] });
  const { metafile } = await build({
    ...common,
    entryPoints: ["src/extension.ts"],
    outExtension: { ".js": ".cjs" },
    platform: "node",
    external: ["vscode"],
    metafile: true,
  });
  const packageOf = (input: string) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(input)?.[0] ?? [];
  return [...new Set(Object.keys(metafile.inputs).flatMap(packageOf))].sort();
}

function noticeOf(folder: string): string {
  const licence = fs.readdirSync(path.join(source, folder)).find((name) => /^licen[cs]e/i.test(name));
  if (!licence) throw new Error(`${folder} has no licence to pass on`);
  return `${path.basename(folder)}\n\n${fs.readFileSync(path.join(source, folder, licence), "utf8")}`;
}

async function pack(folder: string, target: string, binary: string, out: string, version: string): Promise<void> {
  const notices = (await bundle(folder)).map(noticeOf);
  if (process.env.NOTICES) notices.push(fs.readFileSync(given(process.env.NOTICES), "utf8"));
  fs.writeFileSync(path.join(folder, "NOTICES.txt"), notices.join(`\n${"-".repeat(80)}\n`));
  for (const name of ["README.md", "language"]) {
    fs.cpSync(path.join(source, name), path.join(folder, name), { recursive: true });
  }
  const carried = path.join(folder, "bin", target.startsWith("win32") ? "chessprolog.exe" : "chessprolog");
  fs.cpSync(binary, carried, { dereference: true });
  fs.chmodSync(carried, 0o755);
  const unneeded = { scripts: undefined, dependencies: undefined, devDependencies: undefined, prettier: undefined };
  fs.writeFileSync(path.join(folder, "package.json"), JSON.stringify({ ...manifest, ...unneeded, version }, null, 2));
  fs.writeFileSync(path.join(folder, ".vscodeignore"), "");
  const lacking = { dependencies: false, allowMissingRepository: true, skipLicense: true };
  await createVSIX({ cwd: folder, packagePath: out, target, ...lacking });
}

const [target, binary, out, version = manifest.version] = process.argv.slice(2);
if (!target || !binary || !out) {
  console.error("usage: npm run package -- TARGET BINARY OUT.vsix [VERSION]");
  process.exit(2);
}
const folder = fs.mkdtempSync(path.join(os.tmpdir(), "chessprolog-vsix-"));
try {
  await pack(folder, target, given(binary), given(out), version);
} finally {
  fs.rmSync(folder, { recursive: true });
}
