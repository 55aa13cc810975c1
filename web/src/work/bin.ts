// What has been deleted or started over. It stays in the store until the user restores it, or deletes it for good.
import type { Snapshot } from "../engine/protocol";
import { faultInName, isSnapshot } from "./project";
import { binRoot, store } from "./store";

export type Item = { name: string } & (
  | { kind: "file"; project: string; text: string }
  | { kind: "project"; snapshot: Snapshot }
  | { kind: "answer"; course: string; text: string }
);

/** The id starts with the time, in milliseconds since 1970. */
export type Deleted = Item & { id: string };

export function isDeleted(value: unknown): value is Deleted {
  const { id, kind, name, project, course, text, snapshot } = (value ?? {}) as Record<string, unknown>;
  if (typeof id !== "string" || typeof name !== "string") return false;
  if (kind === "project") return isSnapshot(snapshot);
  if (typeof text !== "string") return false;
  if (kind === "file") return typeof project === "string" && !faultInName(name);
  return kind === "answer" && typeof course === "string";
}

function read(id: string): Deleted[] {
  try {
    const value: unknown = JSON.parse(store.get(binRoot + id) ?? "");
    return isDeleted(value) ? [value] : [];
  } catch {
    return [];
  }
}

export const bin = {
  /** The newest comes first. */
  get items(): Deleted[] {
    return store.under(binRoot).sort().reverse().flatMap(read);
  },

  keep(item: Item, id = `${Date.now()}-${Math.random().toString(36).slice(2, 8)}`): Deleted {
    const deleted = { ...item, id };
    store.set(binRoot + id, JSON.stringify(deleted));
    return deleted;
  },

  forget({ id }: Deleted): void {
    store.set(binRoot + id, undefined);
  },
};

export const whenDeleted = ({ id }: Deleted) =>
  new Date(parseInt(id)).toLocaleString("en-GB", { dateStyle: "medium", timeStyle: "short" });
