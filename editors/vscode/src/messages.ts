// What the extension and its panel say to each other.
import type { Branch, Event } from "../../../web/src/engine/protocol";

export type Mode = "ask" | "why";

export type ToPanel = { type: "start"; mode: Mode; goal: string; file: string } | Event<Branch[]>;

export type FromPanel =
  | { op: "ready" | "more" | "stop" }
  | { op: "input"; text: string }
  | { op: "why"; answer: number }
  | { op: "open"; file: string; line: number };
