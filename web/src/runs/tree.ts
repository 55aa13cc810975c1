// A proof or a search tree that folds. The children of a node are built when it first opens.
import { button, h, type Child } from "../dom";
import { highlight } from "../editor/language";
import type { Branch } from "../engine/protocol";
import { placeLink, withLinks, type Setting } from "./setting";

/** About so many nodes are open at first, the shallowest. */
const firstSight = 80;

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

/** What a node says, with one link to its clause. */
function label(setting: Setting, { kind, text, note = "", file, line = 1 }: Branch): HTMLElement {
  const place = `${file ?? ""}:${line}`;
  const link = file && placeLink(setting, file, [line, 1], place);
  const parts: Child[] = [];
  let linked = `${note} `.includes(`${place} `);
  if (kind !== "goal" && kind !== "choice") {
    parts.push(h("span", { class: kind }, withLinks(setting, text)));
    linked ||= text.includes(place);
  } else if (link && text.startsWith(place)) {
    parts.push(link, h("code", {}, highlight(text.slice(place.length).replace(/^[,:] /, ""))));
    linked = true;
  } else parts.push(h("code", {}, highlight(text)));
  const remark = note && h("span", { class: "note" }, withLinks(setting, note));
  return h("span", { class: kind === "choice" ? "label edge" : "label" }, ...parts, remark, !linked && link);
}

/** In a search, each step is the child of the one before. It folds and is indented only where the search forks. */
export function drawTree(setting: Setting, roots: Branch[], isSearch: boolean): HTMLElement {
  const holder = h("div", { class: isSearch ? "tree search" : "tree" });

  const list = (branches: Branch[], isOpen: (branch: Branch) => boolean, top = false): HTMLElement => {
    const fork = branches.length > 1;
    return h(
      "ul",
      { class: fork && "fork" },
      ...branches.map((branch) => node(branch, isOpen, top || fork || !isSearch)),
    );
  };

  const node = (branch: Branch, isOpen: (branch: Branch) => boolean, folds: boolean): HTMLElement => {
    const { text, children = [] } = branch;
    const row = h("div", { class: "node" }, label(setting, branch));
    const item = h("li", {}, row);
    if (children.length && !folds) item.append(list(children, isOpen));
    if (!children.length || !folds) return item;
    let inner: HTMLElement | undefined;
    const setOpen = (open: boolean) => {
      toggle.setAttribute("aria-expanded", String(open));
      if (open) inner ??= item.appendChild(list(children, isOpen));
      if (inner) inner.hidden = !open;
    };
    const toggle = button("", () => setOpen(!inner || inner.hidden), {
      class: "fold",
      "aria-label": `Under ${text.slice(0, 80)}`,
    });
    row.prepend(toggle);
    setOpen(isOpen(branch));
    return item;
  };

  const draw = (isOpen: (branch: Branch) => boolean) => holder.replaceChildren(list(roots, isOpen, true));
  const first = openAtFirst(roots);
  draw((branch) => first.has(branch));
  const all = (label: string, open: boolean) => button(label, () => draw(() => open), { class: "quiet" });
  return h("div", {}, holder, h("div", { class: "row" }, all("Unfold all", true), all("Fold all", false)));
}
