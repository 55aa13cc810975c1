// Saved work. Each item is one text in localStorage, written as soon as it changes, so
// that tabs can touch different items freely. docs/playground.md lists the keys.

/** Each key goes on with the version that gave its kind of item its form, so that no version misreads another's. */
const prefix = "chessprolog/";

/** The keys of what has been deleted, and can be restored. */
export const binRoot = "2/deleted/";

export interface Change {
  key: string;
  before: string | undefined;
  byOtherTab: boolean;
}

class Store {
  /** What this tab shows. */
  private readonly values = new Map<string, string>();
  /** What this tab last saw in the storage. */
  private readonly seen = new Map<string, string>();
  /** The keys whose values the storage has refused. */
  private readonly unsaved = new Set<string>();
  private readonly watchers = new Set<(change: Change) => void>();
  private blocked = false;

  /** Gets the other tab's text when both have changed an item. This tab's then takes its place. */
  onConflict: (key: string, theirs: string) => void = () => undefined;
  onTrouble: () => void = () => undefined;

  constructor() {
    this.refresh();
    addEventListener("storage", ({ key }) => {
      if (key === null) this.keepAfterClearing();
      else if (key.startsWith(prefix)) this.adopt(key.slice(prefix.length));
    });
    addEventListener("pageshow", () => this.refresh()); // a page that was put to sleep has missed its events
  }

  get trouble(): "blocked" | "full" | undefined {
    return this.blocked ? "blocked" : this.unsaved.size ? "full" : undefined;
  }

  get(key: string): string | undefined {
    return this.values.get(key);
  }

  /** Lists the rest of each key that starts so. */
  under(start: string): string[] {
    return [...this.values.keys()].filter((key) => key.startsWith(start)).map((key) => key.slice(start.length));
  }

  /** Sets an item, or removes it. */
  set(key: string, value: string | undefined): void {
    const before = this.values.get(key);
    if (value === before) return;
    this.unsaved.add(key);
    put(this.values, key, value);
    this.adopt(key);
    for (const waiting of this.unsaved) this.save(waiting);
    this.onTrouble();
    for (const watcher of this.watchers) watcher({ key, before, byOtherTab: false });
  }

  /** Calls watcher after each change to an item. */
  watch(watcher: (change: Change) => void): void {
    this.watchers.add(watcher);
  }

  private refresh(): void {
    try {
      const stored = Object.keys(localStorage).filter((key) => key.startsWith(prefix));
      for (const key of new Set([...stored.map((key) => key.slice(prefix.length)), ...this.seen.keys()]))
        this.adopt(key);
    } catch {
      this.blocked = true;
    }
  }

  private keepAfterClearing(): void {
    this.seen.clear();
    for (const key of this.values.keys()) this.unsaved.add(key);
  }

  /** Takes in what another tab has done to an item. */
  private adopt(key: string): void {
    if (this.blocked) return;
    const theirs = localStorage.getItem(prefix + key) ?? undefined;
    if (theirs === this.seen.get(key)) return;
    put(this.seen, key, theirs);
    if (!this.unsaved.has(key)) {
      const before = this.values.get(key);
      put(this.values, key, theirs);
      for (const watcher of this.watchers) watcher({ key, before, byOtherTab: true });
    } else if (theirs !== undefined && theirs !== this.values.get(key)) {
      queueMicrotask(() => this.onConflict(key, theirs));
    }
  }

  /** In a full storage, a thing stays until its copy in the bin is saved, or is deleted for good. */
  private awaitsCopy(key: string): boolean {
    const isInBin = (other: string) => other.startsWith(binRoot);
    return !this.values.has(key) && !isInBin(key) && [...this.unsaved].some(isInBin);
  }

  private save(key: string): void {
    if (this.awaitsCopy(key)) return;
    const value = this.values.get(key);
    try {
      if (value === undefined) localStorage.removeItem(prefix + key);
      else localStorage.setItem(prefix + key, value);
      put(this.seen, key, value);
      this.unsaved.delete(key);
    } catch {
      // It stays unsaved, and the next change tries again.
    }
  }
}

function put(map: Map<string, string>, key: string, value: string | undefined): void {
  if (value === undefined) map.delete(key);
  else map.set(key, value);
}

export const store = new Store();
