// The commands behind `npm start` and `npm run build`. They build the page, and leave the rest to `chessprolog site`.
import { spawnSync } from "node:child_process";
import path from "node:path";
import { parseArgs } from "node:util";
import { buildCommand, buildEngine, buildPage, command, readContent, web } from "./build";

try {
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: {
      course: { type: "string" },
      lessons: { type: "string" },
      out: { type: "string" },
      port: { type: "string" },
    },
  });
  const [script, extra] = positionals;
  if (extra !== undefined) {
    throw new Error(`${extra} is not an option. The options follow --, as in: npm run build -- --out site`);
  }
  await buildPage(...(await Promise.all([buildEngine(), readContent()])));
  await buildCommand();

  const site = (flag: string, value: string) => {
    const course = values.course ?? values.lessons;
    const args = ["site", flag, value, ...(course === undefined ? [] : ["--course", course])];
    // npm runs a script in web/, and the user means a path from where they typed it.
    const { status } = spawnSync(command, args, { cwd: process.env.INIT_CWD, stdio: "inherit" });
    if (status !== 0) process.exit(status ?? 2);
  };
  if (script === "build" || values.out !== undefined) site("--out", values.out ?? path.join(web, "dist"));
  if (script === "serve") site("--port", values.port ?? "8000");
} catch (error) {
  console.error((error as Error).message);
  process.exitCode = 2;
}
