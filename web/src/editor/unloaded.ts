// Remarks on a file that looks loaded, since it is in the project, but that a query does not run on.
import type { Program } from "../engine/protocol";
import { isProlog } from "../work/project";
import { loadedWith } from "./loads";
import { definitions, looksLikeProgram } from "./tokens";

function unloadedPrograms({ files, load }: Program): string[] {
  const loaded = load.flatMap((file) => loadedWith(file, files));
  return Object.keys(files).filter((file) => !loaded.includes(file) && looksLikeProgram(files[file] ?? ""));
}

function explain(file: string, { load: [main = ""] }: Program): string {
  if (isProlog(file)) return `${main} does not load ${file}. Choose its tab, or add  :- consult('${file}').`;
  const name = file.replace(/(\.pl)?\.[^.]*$/, ".pl");
  return `Queries do not run on ${file}, since its name does not end in .pl. Rename it to ${name}.`;
}

/** An editor may have saved a program as family.txt. */
export function remarkOnOpenFile(open: string, query: string, program: Program): string | undefined {
  if (isProlog(open) || query.includes(open)) return undefined;
  return unloadedPrograms(program).includes(open) ? explain(open, program) : undefined;
}

/** Names the file that has the predicate which an error says is unknown. */
export function remarkOnUnknown(error: string, program: Program): string | undefined {
  const unknown = /error: unknown procedure (\S+\/\d+)/.exec(error)?.[1];
  if (!unknown) return undefined;
  const defines = (file: string) =>
    definitions(program.files[file] ?? "").some(({ name, arity }) => `${name}/${arity}` === unknown);
  const file = unloadedPrograms(program).find(defines);
  return file && `${unknown} is in ${file}. ${explain(file, program)}`;
}
