// A project is a named set of files in the store. Links, samples and lessons open as
// projects of their own, so that they overwrite nothing and their files keep their names.
import type { Files, Snapshot } from "../engine/protocol";
import { store } from "./store";

export const isProlog = (name: string) => /\.(pl|pro|prolog|plt)$|^[^.]*$/i.test(name);

/** Says what is wrong with the name of a file, if anything. */
export function faultInName(name: string): string | undefined {
  if (name.length > 200) return "A name has at most 200 characters.";
  if (/[\p{Cc}\\]/u.test(name)) return "A name has no backslashes or control characters.";
  if (name.split("/").some((part) => /^\.{0,2}$/.test(part))) return "Give a name such as rules.pl or lib/rules.pl.";
  return undefined;
}

/** Returns the name if it is free, and otherwise one like it. */
function unique(taken: string[], numbered: (n: number) => string, name: string): string {
  for (let n = 2; taken.includes(name); n++) name = numbered(n);
  return name;
}

export class Project {
  constructor(readonly name: string) {}

  static all(): Project[] {
    const names = new Set(store.under("file/").map((key) => key.slice(0, key.indexOf("/"))));
    return [...names].sort().map((name) => new Project(name));
  }

  /** Makes a project of a snapshot. If one has exactly those files already, it is used again. */
  static from(title: string, { files, open, query }: Snapshot): Project {
    const all = Project.all();
    const stem = title.replaceAll("/", " ");
    const same = (p: Project) =>
      p.names.length === Object.keys(files).length && p.names.every((name) => p.read(name) === files[name]);
    const names = all.map((p) => p.name);
    const project =
      all.find((p) => p.name.startsWith(stem) && same(p)) ?? new Project(unique(names, (n) => `${stem} (${n})`, stem));
    for (const [name, text] of Object.entries(files)) project.write(name, text);
    [project.open, project.query] = [open, query];
    return project;
  }

  keyOf(file: string): string {
    return `file/${this.name}/${file}`;
  }

  get names(): string[] {
    return store.under(this.keyOf("")).sort();
  }

  get files(): Files {
    return Object.fromEntries(this.names.map((name) => [name, this.read(name) ?? ""]));
  }

  read(file: string): string | undefined {
    return store.get(this.keyOf(file));
  }

  /** Writes a file, or deletes it. */
  write(file: string, text: string | undefined): void {
    store.set(this.keyOf(file), text);
  }

  freeName(file: string): string {
    return unique(this.names, (n) => file.replace(/(\.[^./]*)?$/, `_${n}$1`), file);
  }

  /** Adds a file without overwriting one, and returns the name that it got. */
  add(file: string, text: string): string {
    const name = this.read(file) === text ? file : this.freeName(file);
    this.write(name, text);
    return name;
  }

  /** The file that was last in the editor. */
  get open(): string {
    const name = store.get(`open/${this.name}`) ?? "";
    return this.read(name) === undefined ? (this.names[0] ?? "") : name;
  }

  set open(name: string) {
    store.set(`open/${this.name}`, name);
  }

  get query(): string {
    return store.get(`query/${this.name}`) ?? "";
  }

  set query(text: string) {
    store.set(`query/${this.name}`, text);
  }

  get snapshot(): Snapshot {
    return { files: this.files, open: this.open, query: this.query };
  }

  remove(): void {
    for (const name of this.names) this.write(name, undefined);
    for (const key of ["open", "query"]) store.set(`${key}/${this.name}`, undefined);
  }
}
