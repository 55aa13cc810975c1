// The theme and the size of the text.
import { byId } from "./dom";
import { store } from "./work/store";

const [themeKey, zoomKey] = ["1/setting/theme", "1/setting/zoom"];

const zoom = () => Number(store.get(zoomKey)) || 100;

function apply(): void {
  const root = document.documentElement;
  root.dataset.theme = store.get(themeKey) ?? "";
  root.style.fontSize = `${zoom()}%`;
}

function set(key: string, value: string): void {
  store.set(key, value);
  apply();
}

export function offerLooks(): void {
  const zoomBy = (step: number) => set(zoomKey, String(Math.max(75, Math.min(200, zoom() + step))));
  const systemTheme = () => (matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light");
  const isDark = () => (store.get(themeKey) ?? systemTheme()) === "dark";
  byId("smaller").addEventListener("click", () => zoomBy(-12.5));
  byId("larger").addEventListener("click", () => zoomBy(12.5));
  byId("theme").addEventListener("click", () => set(themeKey, isDark() ? "light" : "dark"));
  apply();
}
