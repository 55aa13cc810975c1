// What one tab remembers across a reload, whatever other tabs do. Losing it loses no work.
import { store } from "./store";

const prefix = "chessprolog/";

export const tab = {
  get(key: string): string | undefined {
    try {
      return sessionStorage.getItem(prefix + key) ?? undefined;
    } catch {
      return undefined;
    }
  },

  set(key: string, value: string | undefined): void {
    try {
      sessionStorage.removeItem(prefix + key); // so that no old value stays if the new one is refused
      if (value !== undefined) sessionStorage.setItem(prefix + key, value);
    } catch {
      // The storage is full or turned off.
    }
  },
};

/** Gives this tab's own choice, or else the last one that any tab made. */
export const recall = (key: string) => tab.get(key) ?? store.get(key);

export function remember(key: string, value: string | undefined): void {
  tab.set(key, value);
  store.set(key, value);
}
