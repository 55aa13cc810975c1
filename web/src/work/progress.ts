// A student's work on the exercises of one course.
import { bin } from "./bin";
import { store } from "./store";

/** The text in the editor; the last one that passed; how many hints are shown; whether version 1's is copied. */
export const kinds = ["answer", "passed", "hints", "migrated"] as const;
type Kind = (typeof kinds)[number];
export type Work = Partial<Record<Kind, string>>;

const courses = "2/course/";
/** Version 1 kept the exercises of all courses together. */
const version1 = "1/";

export function isCourseRoot(root: string): boolean {
  try {
    decodeURIComponent(root);
  } catch {
    return false;
  }
  return root === version1 || /^2\/course\/[^/]+\/[^/]*\/$/.test(root);
}

/** The keys of what this page has migrated, but could not mark so because the storage was full. */
const unmarked = new Set<string>();

export class Progress {
  /** root is what the course's keys start with. */
  constructor(readonly root: string) {}

  /** A course is known by its title together with its place on the host, since two courses may share either. */
  static of(title: string): Progress {
    const place = location.pathname.replace(/index\.html$/, "");
    return new Progress(`${courses}${encodeURIComponent(place)}/${encodeURIComponent(title)}/`);
  }

  static all(): Progress[] {
    const roots = store.under(courses).map((key) => `${courses}${key.split("/", 2).join("/")}/`);
    return [version1, ...new Set(roots)].map((root) => new Progress(root));
  }

  /** Finds the exercise whose answer a key holds. */
  static answerAt(key: string): { progress: Progress; name: string } | undefined {
    const progress = Progress.all().find(({ root }) => key.startsWith(`${root}answer/`));
    return progress && { progress, name: key.slice(`${progress.root}answer/`.length) };
  }

  get place(): string {
    return decodeURIComponent(this.root.split("/")[2] ?? "");
  }

  get title(): string {
    return decodeURIComponent(this.root.split("/")[3] ?? "");
  }

  /** The courses that may be this one before it was moved, or before its title changed. */
  get relatives(): Progress[] {
    const isLike = (other: Progress) => (other.place === this.place) !== (other.title === this.title);
    return Progress.all().filter((other) => other.root !== version1 && isLike(other));
  }

  /** The exercises that have any work. */
  get names(): string[] {
    return [...new Set(kinds.flatMap((kind) => store.under(`${this.root}${kind}/`)))];
  }

  get(kind: Kind, name: string): string | undefined {
    return store.get(`${this.root}${kind}/${name}`);
  }

  set(kind: Kind, name: string, value: string | undefined): void {
    store.set(`${this.root}${kind}/${name}`, value);
  }

  isPassed(name: string): boolean {
    return this.get("passed", name) !== undefined;
  }

  workOn(name: string): Work {
    return Object.fromEntries(kinds.map((kind) => [kind, this.get(kind, name)]));
  }

  /** Puts another answer in the editor, or the starter. The one that was there goes to the bin, and is returned. */
  replaceAnswer(name: string, text: string | undefined) {
    const old = this.get("answer", name);
    const kept = old === undefined || old === text ? undefined : this.keep(name, old);
    this.set("answer", name, text);
    return kept;
  }

  /** Keeps a text among an exercise's earlier answers, once. */
  keep(name: string, text: string) {
    const same = this.earlierAnswers(name).find((item) => item.text === text);
    if (same) bin.forget(same);
    return bin.keep({ kind: "answer", course: this.root, name, text });
  }

  earlierAnswers(name: string) {
    return bin.items
      .filter((item) => item.kind === "answer")
      .filter((item) => item.course === this.root && item.name === name);
  }

  /** Takes in work from elsewhere. It only fills gaps: a second answer is kept among the earlier ones. */
  merge(name: string, work: Work): void {
    const own = this.workOn(name);
    for (const kind of kinds) this.set(kind, name, own[kind] ?? work[kind]);
    for (const text of new Set([work.answer, work.passed])) {
      const isKept = text === this.get("answer", name) || text === this.get("passed", name);
      if (text !== undefined && !isKept) this.keep(name, text);
    }
  }

  /**
   * Copies version 1's work on these exercises, once. Nothing says which course it belongs to,
   * so it stays where it is for any other course that has an exercise of that name.
   */
  migrate(names: string[]): void {
    const old = new Progress(version1);
    for (const name of old.names) {
      const isDone = this.get("migrated", name) !== undefined || unmarked.has(this.root + name);
      if (isDone || !names.includes(name)) continue;
      this.merge(name, old.workOn(name));
      if (store.trouble)
        unmarked.add(this.root + name); // a mark that outlived the copy would hide the work
      else this.set("migrated", name, "1");
    }
  }
}
