// A proof or a search tree that folds. The children of a node are built when it first opens.
import { button, h } from "../dom";
import { highlight } from "../editor/language";
import type { Branch } from "../engine/protocol";
import { placeLink, withLinks, type Setting } from "./setting";

/** About so many nodes are open at first, the shallowest. */
const firstSight = 60;

function openAtFirst(roots: Branch[]): Set<Branch> {
  const open = new Set<Branch>();
  const queue = [...roots];
  for (const branch of queue) {
    if (queue.length > firstSight) break;
    open.add(branch);
    queue.push(...(branch.children ?? []));
  }
  return open;
}

/** In a search, each step is the child of the one before. It is indented only where the search forks. */
export function drawTree(setting: Setting, roots: Branch[], isSearch: boolean): HTMLElement {
  const holder = h("div", { class: isSearch ? "tree search" : "tree" });

  const list = (branches: Branch[], isOpen: (branch: Branch) => boolean): HTMLElement =>
    h("ul", { class: branches.length > 1 && "fork" }, ...branches.map((branch) => node(branch, isOpen)));

  const node = (branch: Branch, isOpen: (branch: Branch) => boolean): HTMLElement => {
    const { kind, text, note, file, line = 1, children = [] } = branch;
    const label = h(
      "span",
      { class: "label" },
      text && (kind === "goal" || kind === "choice" ? h("code", {}, highlight(text)) : h("span", { class: kind }, withLinks(setting, text))),
      note && h("span", { class: "note" }, withLinks(setting, note)),
      file && placeLink(setting, file, [line, 1], `${file}:${line}`),
    );
    const row = h("div", { class: "node" }, label);
    const item = h("li", {}, row);
    if (!children.length) return item;
    let inner: HTMLElement | undefined;
    const setOpen = (open: boolean) => {
      toggle.setAttribute("aria-expanded", String(open));
      if (open) inner ??= item.appendChild(list(children, isOpen));
      if (inner) inner.hidden = !open;
    };
    const toggle = button("", () => setOpen(!inner || inner.hidden), { class: "fold", "aria-label": `Under ${text.slice(0, 80) || "this clause"}` });
    row.prepend(toggle);
    setOpen(isOpen(branch));
    return item;
  };

  const draw = (isOpen: (branch: Branch) => boolean) => holder.replaceChildren(list(roots, isOpen));
  const first = openAtFirst(roots);
  draw((branch) => first.has(branch));
  const all = (label: string, open: boolean) => button(label, () => draw(() => open), { class: "quiet" });
  return h("div", {}, holder, h("div", { class: "row" }, all("Unfold all", true), all("Fold all", false)));
}
