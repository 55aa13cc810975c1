// The Web Worker that holds the engine. Its first message is the compiled WebAssembly, and the rest are requests.
import { MemoryFS } from "./memfs";
import type { Event, Files, Request } from "./protocol";

/** The build fills this in, and puts Go's wasm_exec.js in front of this script. */
declare const BUILT_IN: { show: string; facts: string; examples: Files };
declare class Go {
  importObject: WebAssembly.Imports;
  run(instance: WebAssembly.Instance): Promise<void>;
}

const fs = new MemoryFS();
let handle: ((request: string) => void) | undefined;
let mounted = "";
let revision = 0;

function send(event: Event<unknown>): void {
  postMessage(event.type === "done" ? { ...event, written: fs.takeWritten() } : event);
}

function crash(cause: unknown): void {
  send({ type: "crashed", text: fs.lastWords.split("\n")[0] || String(cause) });
}

async function start(module: WebAssembly.Module): Promise<void> {
  const host = {
    ...BUILT_IN,
    send: (event: string) => send(JSON.parse(event) as Event<unknown>),
    ready: (handler: typeof handle) => {
      handle = handler;
      send({ type: "ready" });
    },
  };
  Object.assign(globalThis, { host });
  fs.install();
  fs.reset({});
  const go = new Go();
  await go.run(await WebAssembly.instantiate(module, go.importObject));
  throw new Error("the engine has exited");
}

addEventListener("error", (event) => {
  event.preventDefault();
  crash(event.message);
});

addEventListener("message", ({ data }: MessageEvent<WebAssembly.Module | Request>) => {
  if (!("op" in data)) {
    start(data).catch(crash);
    return;
  }
  const { files, session, ...request } = data;
  if (files && JSON.stringify([files, session]) !== mounted) {
    mounted = JSON.stringify([files, session]);
    revision++;
    fs.reset({ ...BUILT_IN.examples, ...files });
  }
  handle?.(JSON.stringify({ ...request, revision }));
});
