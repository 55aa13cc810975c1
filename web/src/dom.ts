// Helpers for building the page. Every string goes in as text, never as markup.

export type Child = Node | string | false | undefined;
type Attributes = Record<string, string | number | boolean | undefined>;

function fill<E extends Element>(element: E, attributes: Attributes, children: Child[]): E {
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== false && value !== undefined) element.setAttribute(name, value === true ? "" : String(value));
  }
  for (const child of children) if (child) element.append(child);
  return element;
}

export function h<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Attributes = {},
  ...children: Child[]
) {
  return fill(document.createElement(tag), attributes, children);
}

export function svg<Tag extends keyof SVGElementTagNameMap>(
  tag: Tag,
  attributes: Attributes = {},
  ...children: Child[]
) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

export function replace(parent: Element, ...children: Child[]): void {
  parent.replaceChildren();
  fill(parent, {}, children);
}

export function button(
  label: Child,
  action: () => void | Promise<void>,
  attributes: Attributes = {},
): HTMLButtonElement {
  const element = h("button", { type: "button", ...attributes }, label);
  element.addEventListener("click", () => void action());
  return element;
}

/** A button that takes a double click for one, since a second deed would be done to something else. */
export function singleClickButton(label: Child, action: () => void, attributes: Attributes = {}): HTMLButtonElement {
  const element = h("button", { type: "button", ...attributes }, label);
  element.addEventListener("click", (event) => {
    if (event.detail < 2) action();
  });
  return element;
}

/** Scrolls no further than it takes to see something. Of what is too tall, the top is shown. */
export function reveal(element: Element): void {
  element.scrollIntoView({ block: "nearest" });
}

export function byId(id: string): HTMLElement {
  const element = document.getElementById(id);
  if (!element) throw new Error(`the page has no #${id}`);
  return element;
}

export const count = (n: number, noun: string) => `${n.toLocaleString("en")} ${noun}${n === 1 ? "" : "s"}`;

export const messageOf = (error: unknown) => (error instanceof Error ? error.message : String(error));

/** Shows a line at the foot of the page until it is dismissed or another takes its place. */
export function notify(text: string, ...actions: HTMLElement[]): void {
  const notice = h(
    "div",
    { class: "notice" },
    h("span", {}, text),
    ...actions,
    button("Dismiss", () => undefined),
  );
  notice.addEventListener("click", (event) => {
    if (event.target instanceof HTMLButtonElement) notice.remove();
  });
  replace(byId("notices"), notice);
}

/** Opens a modal dialog, and returns what closes it. */
export function dialog(title: string, ...content: Child[]): () => void {
  const close = (): void => element.close();
  const head = h("div", { class: "bar" }, h("h2", {}, title), button("Close", close, { class: "quiet" }));
  const element = h("dialog", { "aria-label": title }, head, h("div", { class: "dialog-body" }, ...content));
  element.addEventListener("close", () => element.remove());
  document.body.append(element);
  element.showModal();
  return close;
}

/** Asks before something that cannot be taken back. Enter, or a click where the last one was, does not do it. */
export function confirmThen(title: string, words: string, verb: string, action: () => void): void {
  const act = () => {
    close();
    action();
  };
  const close = dialog(title, h("p", {}, words), h("div", { class: "row" }, singleClickButton(verb, act)));
}

/** Asks for a name. accept returns what is wrong with it, or nothing once it has used it. */
export function askName(title: string, initial: string, accept: (name: string) => string | undefined): void {
  const input = h("input", { value: initial, autofocus: true, spellcheck: "false", autocapitalize: "off" });
  const fault = h("p", { class: "fault", role: "alert" });
  const form = h(
    "form",
    { class: "row" },
    h("label", { class: "grow" }, "Name", input),
    h("button", { class: "primary" }, "OK"),
  );
  const close = dialog(title, form, fault);
  input.select();
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    fault.textContent = accept(input.value.trim()) ?? "";
    if (!fault.textContent) close();
  });
}

/** Buttons and a slider for going through a sequence. The arrow keys work on the slider. */
export class Transport {
  private readonly slider = h("input", { type: "range", min: 0, max: 0, value: 0 });
  readonly element: HTMLElement;

  constructor(
    noun: string,
    private readonly show: (index: number) => void,
  ) {
    this.slider.setAttribute("aria-label", `The ${noun} shown`);
    this.slider.addEventListener("input", () => show(this.index));
    const key = (label: string, outline: string, to: () => number) => {
      const icon = svg("svg", { viewBox: "0 0 16 16", "aria-hidden": "true" }, svg("path", { d: outline }));
      return button(icon, () => this.go(to()), {
        class: "icon",
        "aria-label": `${label} ${noun}`,
        title: `${label} ${noun}`,
      });
    };
    this.element = h(
      "div",
      { class: "transport" },
      key("First", "M4 3v10M12 3L7 8l5 5", () => 0),
      key("Previous", "M10 3L5 8l5 5", () => this.index - 1),
      key("Next", "M6 3l5 5-5 5", () => this.index + 1),
      key("Last", "M12 3v10M4 3l5 5-5 5", () => Number(this.slider.max)),
      this.slider,
    );
  }

  get index(): number {
    return this.slider.valueAsNumber;
  }

  set length(length: number) {
    this.slider.max = String(Math.max(0, length - 1));
  }

  go(index: number): void {
    this.slider.value = String(index); // the slider keeps it in range
    this.show(this.index);
  }

  focus(): void {
    this.slider.focus({ preventScroll: true });
  }
}
