import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import path from "node:path";

const types: Record<string, string> = {
  ".html": "text/html; charset=utf-8",
  ".js": "text/javascript",
  ".css": "text/css",
  ".json": "application/json",
  ".svg": "image/svg+xml",
  ".png": "image/png",
};

export interface Server {
  url: string;
  close: () => void;
}

/** Serves a folder to this machine alone, as the plainest static host would: no compression or special headers. */
export async function serve(folder: string, port: number): Promise<Server> {
  const server = createServer((request, response) => {
    const name = path.posix.normalize(`/${request.url ?? ""}`.replace(/\?.*/, "")).replace(/\/$/, "/index.html");
    const found = name.includes("\\") ? Promise.reject(new Error(name)) : readFile(path.join(folder, name));
    found.then(
      (body) =>
        response.writeHead(200, { "Content-Type": types[path.extname(name)] ?? "application/octet-stream" }).end(body),
      () => response.writeHead(404).end("not found"),
    );
  });
  await new Promise<void>((resolve, reject) => server.once("error", reject).listen(port, "127.0.0.1", resolve));
  return {
    url: `http://localhost:${(server.address() as AddressInfo).port}/`,
    close: () => {
      server.close().closeAllConnections();
    },
  };
}
