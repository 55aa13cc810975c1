// A project is a named set of files in the store. Links, samples and lessons open as
// projects of their own, so that they overwrite nothing and their files keep their names.
import type { Files, Snapshot } from "../engine/protocol";
import { site } from "../site";
import { store } from "./store";
import { recall, remember } from "./tab";

const root = "1/file/";
const home = "My files";

export const isProlog = (name: string) => /\.(pl|pro|prolog|plt)$|^[^.]*$/i.test(name);

/** Says what is wrong with the name of a file, if anything. */
export function faultInName(name: string): string | undefined {
  if (name.length > 200) return "A name has at most 200 characters.";
  if (/[\p{Cc}\\]/u.test(name)) return "A name has no backslashes or control characters.";
  if (name.split("/").some((part) => /^\.{0,2}$/.test(part))) return "Give a name such as rules.pl or lib/rules.pl.";
  return undefined;
}

export function isSnapshot(value: unknown): value is Snapshot {
  const { files, open, query } = (value ?? {}) as Record<string, unknown>;
  if (typeof files !== "object" || !files || typeof open !== "string" || typeof query !== "string") return false;
  const isFile = ([name, text]: [string, unknown]) => typeof text === "string" && !faultInName(name);
  return Object.hasOwn(files, open) && Object.entries(files).every(isFile);
}

export function sameFiles(a: Files, b: Files): boolean {
  const names = Object.keys(a);
  return names.length === Object.keys(b).length && names.every((name) => a[name] === b[name]);
}

/** Returns the name if it is free, and otherwise one like it. */
function unique(taken: string[], numbered: (n: number) => string, name: string): string {
  for (let n = 2; taken.includes(name); n++) name = numbered(n);
  return name;
}

export class Project {
  readonly name: string;

  constructor(title: string) {
    this.name = title.replaceAll("/", " ");
  }

  static all(): Project[] {
    const names = new Set(store.under(root).map((key) => key.slice(0, key.indexOf("/"))));
    return [...names].sort().map((name) => new Project(name));
  }

  /** The project of a new user. */
  static first(): Project {
    const [sample] = site.samples;
    return sample ? Project.from(home, sample) : new Project(home);
  }

  /** Finds the file that a key holds. */
  static fileAt(key: string): { project: Project; file: string } | undefined {
    const [project = "", ...path] = key.slice(root.length).split("/");
    return key.startsWith(root) ? { project: new Project(project), file: path.join("/") } : undefined;
  }

  /** Makes a project of a snapshot. If its title is taken, it is a namesake with the same files, or "Title (2)". */
  static from(title: string, { files, open, query }: Snapshot): Project {
    const stem = new Project(title).name;
    const namesakes = Project.all().filter(({ name }) => name === stem || name.replace(/ \(\d+\)$/, "") === stem);
    const taken = namesakes.map(({ name }) => name);
    const same = taken.includes(stem) ? namesakes.find((project) => sameFiles(project.files, files)) : undefined;
    const project = same ?? new Project(unique(taken, (n) => `${stem} (${n})`, stem));
    for (const [name, text] of Object.entries(files)) project.write(name, text);
    project.choose(open);
    project.query = query;
    return project;
  }

  /** As {@link Project.from}, but it takes the place of a first project that nobody has touched. */
  static restore(title: string, snapshot: Snapshot): Project {
    const namesake = new Project(title);
    if (namesake.isUntouched) namesake.erase();
    return Project.from(title, snapshot);
  }

  get names(): string[] {
    return store.under(this.keyOf("")).sort();
  }

  get files(): Files {
    return Object.fromEntries(this.names.map((name) => [name, this.read(name) ?? ""]));
  }

  /** It is as {@link Project.first} made it. */
  private get isUntouched(): boolean {
    return this.name === home && sameFiles(this.files, site.samples[0]?.files ?? {});
  }

  has(file: string): boolean {
    return this.read(file) !== undefined;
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
  add(wanted: string, text: string): string {
    const file = faultInName(wanted) ? "unnamed.pl" : wanted; // a link or a file of saved work would refuse it
    const name = this.read(file) === text ? file : this.freeName(file);
    this.write(name, text);
    return name;
  }

  /** Notes that the user has gone to a file's tab. */
  choose(file: string): void {
    remember(`1/open/${this.name}`, file);
    if (isProlog(file)) this.chosen = [file, ...this.chosen.filter((name) => name !== file && this.has(name))];
  }

  /** Gives a renamed file the place that it had among the chosen. */
  follow(from: string, to: string): void {
    this.chosen = this.chosen.map((name) => (name === from ? to : name));
    if (recall(`1/open/${this.name}`) === from) remember(`1/open/${this.name}`, to);
  }

  /** The file whose tab was last chosen. */
  get open(): string {
    const candidates = [recall(`1/open/${this.name}`) ?? "", ...this.chosen, ...this.names];
    return candidates.find((name) => this.has(name)) ?? "";
  }

  /** The file that queries run on: the program whose tab was last chosen. */
  get main(): string | undefined {
    return [...this.chosen, this.open, ...this.names].find((name) => this.has(name) && isProlog(name));
  }

  get query(): string {
    return recall(`1/query/${this.name}`) ?? "";
  }

  set query(text: string) {
    remember(`1/query/${this.name}`, text);
  }

  get snapshot(): Snapshot {
    return { files: this.files, open: this.main ?? this.open, query: this.query };
  }

  /** Removes the project from the store. It keeps no copy: the caller does. */
  erase(): void {
    for (const name of this.names) this.write(name, undefined);
    for (const kind of ["1/open", "1/query", "2/chosen"]) remember(`${kind}/${this.name}`, undefined);
  }

  private keyOf(file: string): string {
    return `${root}${this.name}/${file}`;
  }

  /** The programs whose tabs have been chosen, the latest first. */
  private get chosen(): string[] {
    return recall(`2/chosen/${this.name}`)?.split("\n") ?? [];
  }

  private set chosen(names: string[]) {
    remember(`2/chosen/${this.name}`, names.join("\n"));
  }
}
