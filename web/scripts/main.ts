// The commands behind `npm start` and `npm run build`.
import path from "node:path";
import { parseArgs } from "node:util";
import { build, web } from "./build";
import { serve } from "./serve";

/** npm runs a script in web/, and the user means a path from where they typed it. */
const typed = (folder: string | undefined) => folder && path.resolve(process.env.INIT_CWD ?? ".", folder);

try {
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: { lessons: { type: "string" }, out: { type: "string" }, port: { type: "string", default: "8000" } },
  });
  const [command, extra] = positionals;
  if (extra !== undefined)
    throw new Error(`${extra} is not an option. The options follow --, as in: npm run build -- --out site`);
  const out = typed(values.out) ?? path.join(web, command === "serve" ? ".serve" : "dist");
  await build(out, typed(values.lessons));
  if (command === "serve") {
    const { url } = await serve(out, Number(values.port));
    console.log(`The playground is at ${url} (Ctrl-C stops it)`);
  } else {
    console.log(`The playground is in ${out}`);
  }
} catch (error) {
  const busy = (error as NodeJS.ErrnoException).code === "EADDRINUSE";
  console.error(
    busy ? "error: that port is in use. Choose another, as in: npm start -- --port 8001" : (error as Error).message,
  );
  process.exitCode = 2;
}
