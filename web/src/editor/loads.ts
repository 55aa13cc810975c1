// Which files of a project load which. It only reads directives, so a name that a program works out is missed.
import type { Files } from "../engine/protocol";
import { isProlog } from "../work/project";
import { tokens } from "./tokens";

/** Lists what may name a file in a text's directives, such as rules, 'rules.pl' or lib/rules. */
function namesIn(text: string): string[] {
  const names = [];
  let clause = "";
  for (const token of tokens(text)) {
    if (token.kind === "end") {
      const loads = /^[:?]-.*(\[|\b(consult|ensure_loaded|include|load_files|use_module|reexport)\()/.test(clause);
      if (loads)
        names.push(
          ...clause
            .slice(2)
            .replace(/library\(.*?\)/g, "")
            .split(/[(),[\]'"]/),
        );
      clause = "";
    } else if (token.kind !== "space" && token.kind !== "comment") clause += token.text;
  }
  return names;
}

/** Follows a path from the folder of a file. */
function beside(file: string, path: string): string {
  const parts = file.split("/").slice(0, -1);
  for (const part of path.split("/")) {
    if (part === "..") parts.pop();
    else if (part !== ".") parts.push(part);
  }
  return parts.join("/");
}

/** Lists a file, and all that are loaded with it. */
export function loadedWith(file: string, files: Files): string[] {
  const loaded = new Set([file]);
  for (const loader of loaded) {
    for (const name of namesIn(files[loader] ?? "")) {
      const path = beside(loader, name);
      const found = [`${path}.pl`, path].find((candidate) => Object.hasOwn(files, candidate));
      if (found) loaded.add(found);
    }
  }
  return [...loaded];
}

/** Finds the largest program that a file is a part of, and returns the file that loads it all. */
export function programOf(file: string, files: Files): string {
  let largest = loadedWith(file, files);
  for (const other of Object.keys(files).filter(isProlog)) {
    const loaded = loadedWith(other, files);
    if (loaded.includes(file) && loaded.length > largest.length) largest = loaded;
  }
  return largest[0] ?? file;
}
