// The page's side of a worker. The page outlives its workers: one that crashes or does not heed Stop is replaced.
import { messageOf } from "../dom";
import { download, once, site } from "../site";
import type { Event, Progress, Request } from "./protocol";

/** How long the engine has to stop by itself, which keeps its database, before its worker is ended. */
const graceMs = 120;
/** It has longer at the time limit, where it looks for the cause, and when it only waits for the user. */
const longGraceMs = 10_000;

type Interruption = "stopped" | "timeout" | "flooded";

export interface Ending {
  kind: "done" | "error" | "halted" | "crashed" | "unavailable" | Interruption;
  /** The error, the cause of the crash or of the time-out, or the status of halt/1. */
  text?: string;
  /** The worker was lost, and with it all that the program had asserted. */
  restarted?: boolean;
  written?: Record<string, Uint8Array<ArrayBuffer>>;
}

/** The first worker compiles the engine, and later ones start from that. */
let compiled: WebAssembly.Module | undefined;

// With the script in memory, a lost worker can be replaced while the network is down.
const script = once(async () =>
  URL.createObjectURL(new Blob([await (await download(site.worker)).text()], { type: "text/javascript" })),
);

/** One request, from its place in the queue to its ending. */
export class Job<Result> {
  readonly ended: Promise<Ending>;
  private resolve: (ending: Ending) => void = () => undefined;
  private worker?: Worker;
  private over = false;
  private waitsForUser = false;
  private interruption?: Interruption;
  private timer?: ReturnType<typeof setTimeout>;

  constructor(
    private readonly request: Request,
    private readonly seconds: number,
    private readonly listen: (event: Progress<Result>) => void,
  ) {
    this.ended = new Promise((resolve) => (this.resolve = resolve));
  }

  start(worker: Worker): void {
    if (this.over) return;
    this.worker = worker;
    worker.onmessage = ({ data }: MessageEvent<Event<Result>>) => this.hear(data);
    worker.onerror = (event) => this.end({ kind: "crashed", text: event.message, restarted: true });
    this.resume(this.request);
  }

  /** Sends a request, and gives the engine its time. The clock does not run while the engine waits for the user. */
  resume(request: Request): void {
    if (this.over || this.interruption) return;
    this.waitsForUser = false;
    this.worker?.postMessage(request);
    clearTimeout(this.timer);
    if (Number.isFinite(this.seconds)) this.timer = setTimeout(() => this.stop("timeout"), this.seconds * 1000);
  }

  stop(kind: Interruption = "stopped"): void {
    const cutsDiagnosisShort = this.interruption === "timeout" && kind === "stopped";
    if (this.over || (this.interruption && !cutsDiagnosisShort)) return;
    this.interruption = kind;
    if (!this.worker) {
      this.end({ kind });
      return;
    }
    const isLate = kind === "timeout";
    this.worker.postMessage({ op: isLate ? "timeout" : "stop" } satisfies Request);
    clearTimeout(this.timer);
    const grace = isLate || this.waitsForUser ? longGraceMs : graceMs;
    this.timer = setTimeout(() => this.end({ kind, restarted: true }), grace);
  }

  end(ending: Ending): void {
    this.over = true;
    clearTimeout(this.timer);
    this.resolve(ending);
  }

  private hear(event: Event<Result>): void {
    if (this.over) return;
    switch (event.type) {
      case "launched":
      case "ready":
        break;
      case "flooded":
        this.stop("flooded");
        break;
      case "crashed":
        this.end({ kind: "crashed", text: event.text, restarted: true });
        break;
      case "done": {
        const kind = this.interruption ?? (event.error ? "error" : event.halted === undefined ? "done" : "halted");
        this.end({ kind, text: event.error ?? event.diagnosis ?? event.halted?.toString(), written: event.written });
        break;
      }
      case "paused":
      case "input":
        if (this.interruption) break;
        this.waitsForUser = true;
        clearTimeout(this.timer);
        this.listen(event);
        break;
      default:
        this.listen(event);
    }
  }
}

/** A worker, and the queue of its jobs. */
export class Engine {
  private queue = Promise.resolve();
  private readonly jobs = new Set<{ stop(): void }>();
  /** Starts the worker if there is none. */
  ready = once(spawn);

  run<Result>(request: Request, seconds: number, listen: (event: Progress<Result>) => void): Job<Result> {
    const job = new Job(request, seconds, listen);
    this.jobs.add(job);
    this.queue = this.queue.then(async () => {
      try {
        const worker = await this.ready();
        job.start(worker);
        if ((await job.ended).restarted) {
          worker.terminate();
          this.ready = once(spawn);
        }
      } catch (error) {
        job.end({ kind: "unavailable", text: messageOf(error) });
      }
      this.jobs.delete(job);
    });
    return job;
  }

  /** Runs a job that has one result and no user: a read meets the end of the input. */
  async call<Result>(request: Request, seconds: number): Promise<Reply<Result>> {
    let [value, messages]: [Result | undefined, string] = [undefined, ""];
    const job = this.run<Result>(request, seconds, (event) => {
      if (event.type === "result") value = event.value;
      if (event.type === "message") messages += event.text;
      if (event.type === "input") job.resume({ op: "input", text: "" });
    });
    const ending = await job.ended;
    return { value, messages, ending };
  }

  stopAll(): void {
    for (const job of this.jobs) job.stop();
  }
}

export interface Reply<Result> {
  value: Result | undefined;
  messages: string;
  ending: Ending;
}

let announceLaunch: () => void;
/** Resolves when the first worker has begun to run. */
export const launched = new Promise<void>((resolve) => (announceLaunch = resolve));

async function spawn(): Promise<Worker> {
  const fetchEngine = async () => compiled ?? (await download(site.engine)).arrayBuffer();
  const [address, engine] = await Promise.all([script(), fetchEngine()]);
  const worker = new Worker(address);
  try {
    compiled = await new Promise<WebAssembly.Module>((resolve, reject) => {
      worker.onmessage = ({ data }: MessageEvent<Event<never>>) => {
        announceLaunch();
        if (data.type === "ready") resolve(data.module);
        else if (data.type === "crashed") reject(new Error(data.text));
      };
      worker.onerror = (event) => reject(new Error(event.message));
      worker.postMessage(engine);
    });
  } catch (error) {
    worker.terminate();
    throw error;
  }
  return worker;
}

/** Runs the user's queries. */
export const runner = new Engine();
/** Checks the text and answers questions about the board, even while a query runs. */
export const assistant = new Engine();

/** Says in words why a job gave no result. */
export function describe({ kind, text = "", restarted }: Ending, seconds: number): string {
  const words = {
    done: "",
    error: text,
    halted: `Halted, with status ${text}. The next query loads the program anew.`,
    stopped: "Stopped.",
    timeout: `Stopped after ${seconds} seconds.${text ? "" : " The search may be long, or endless."}`,
    flooded: "Stopped after 1 MB of output. The program may be in an endless loop.",
    crashed: /stack|recursion/i.test(text)
      ? "A term is nested too deeply for the browser."
      : `The engine crashed (${text}).`,
    unavailable: `The engine could not be loaded (${text}). Check the connection, and try again.`,
  }[kind];
  return restarted
    ? `${words} The engine has started anew: your files are safe, and what was asserted is gone.`
    : words;
}
