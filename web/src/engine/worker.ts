// The Web Worker that holds the engine. Its first message is the engine, packed or compiled. The rest are requests.
import { ZSTDDecoder } from "zstddec";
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

async function compile(bytes: Uint8Array<ArrayBuffer>): Promise<WebAssembly.Module> {
  if (bytes[0] === 0) return WebAssembly.compile(bytes); // a host may have had the browser unpack it
  const decoder = new ZSTDDecoder();
  await decoder.init();
  return WebAssembly.compile(decoder.decode(bytes) as Uint8Array<ArrayBuffer>);
}

async function start(engine: WebAssembly.Module | ArrayBuffer): Promise<void> {
  send({ type: "launched" });
  const module = engine instanceof ArrayBuffer ? await compile(new Uint8Array(engine)) : engine;
  const host = {
    ...BUILT_IN,
    send: (event: string) => send(JSON.parse(event) as Event<unknown>),
    ready: (handler: typeof handle) => {
      handle = handler;
      send({ type: "ready", module });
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

addEventListener("message", ({ data }: MessageEvent<WebAssembly.Module | ArrayBuffer | Request>) => {
  if (!("op" in data)) {
    start(data).catch(crash);
    return;
  }
  const { files, session, ...request } = data;
  const program = files && JSON.stringify([files, session, request.bare]);
  if (program && program !== mounted) {
    mounted = program;
    revision++;
    fs.reset({ ...BUILT_IN.examples, ...files });
  }
  handle?.(JSON.stringify({ ...request, revision }));
});
