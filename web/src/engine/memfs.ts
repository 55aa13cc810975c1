// A file system in memory. Go's package syscall calls it as it would call Node's fs.
import type { Files } from "./protocol";

const maxBytes = 32 << 20;
const constants = {
  O_WRONLY: 1,
  O_RDWR: 2,
  O_CREAT: 64,
  O_EXCL: 128,
  O_TRUNC: 512,
  O_APPEND: 1024,
  O_DIRECTORY: 65536,
};

/** A file, or a folder if it has no data. */
interface Inode {
  id: number;
  data?: Uint8Array<ArrayBuffer>;
  size: number;
  modified: number;
  /** The program has written to it since the page last asked. */
  written?: boolean;
}

function fail(code: string): never {
  throw Object.assign(new Error(code), { code });
}

const parentOf = (path: string) => path.slice(0, path.lastIndexOf("/")) || "/";

export class MemoryFS {
  private readonly inodes = new Map<string, Inode>();
  private readonly descriptors = new Map<number, { inode: Inode; at: number; append: boolean }>();
  private lastId = 2; // descriptors 0 to 2 are the standard streams
  private allocated = 0;
  private directory = "/";

  /** What Go's runtime has printed, which it does only when it dies. */
  lastWords = "";

  /** Forgets everything, and holds only these files. */
  reset(files: Files): void {
    this.inodes.clear();
    this.descriptors.clear();
    [this.directory, this.allocated] = ["/", 0];
    this.create("/");
    this.create("/tmp");
    for (const [name, text] of Object.entries(files)) {
      const path = this.resolve(name);
      for (let folder = parentOf(path); !this.inodes.has(folder); folder = parentOf(folder)) this.create(folder);
      this.create(path, new TextEncoder().encode(text));
    }
  }

  takeWritten(): Record<string, Uint8Array<ArrayBuffer>> {
    const written: [string, Uint8Array<ArrayBuffer>][] = [];
    for (const [path, inode] of this.inodes) {
      if (inode.written && inode.data && !path.startsWith("/tmp/"))
        written.push([path.slice(1), inode.data.slice(0, inode.size)]);
      inode.written = false;
    }
    return Object.fromEntries(written);
  }

  /** Puts this file system where Go looks for one. */
  install(): void {
    const global = globalThis as unknown as Record<"fs" | "process" | "path", object>;
    const writeSync = (_: number, bytes: Uint8Array) => {
      this.lastWords = (this.lastWords + new TextDecoder().decode(bytes)).slice(0, 300);
      return bytes.length;
    };
    Object.assign(global.fs, { constants, writeSync });
    for (const [name, call] of Object.entries(this.calls())) {
      const withCallback = (...args: unknown[]) => {
        const callback = args.pop() as (error: unknown, result?: unknown) => void;
        let result;
        try {
          result = call(...(args as never[]));
        } catch (error) {
          callback(error);
          return;
        }
        callback(null, result);
      };
      Object.assign(global.fs, { [name]: withCallback });
    }
    Object.assign(global.process, {
      cwd: () => this.directory,
      chdir: (path: string) => (this.directory = this.resolve(path)),
    });
    Object.assign(global.path, { resolve: (path: string) => this.resolve(path) });
  }

  private resolve(path: string): string {
    const parts: string[] = [];
    for (const part of (path.startsWith("/") ? path : `${this.directory}/${path}`).split("/")) {
      if (part === "..") parts.pop();
      else if (part && part !== ".") parts.push(part);
    }
    return `/${parts.join("/")}`;
  }

  private create(path: string, data?: Uint8Array<ArrayBuffer>): Inode {
    const inode = { id: ++this.lastId, data, size: data?.length ?? 0, modified: Date.now() };
    this.inodes.set(path, inode);
    return inode;
  }

  private find(path: string): Inode {
    return this.inodes.get(this.resolve(path)) ?? fail("ENOENT");
  }

  /** Resolves a path whose folder must exist. */
  private placeFor(name: string): string {
    const path = this.resolve(name);
    if (this.inodes.size > 1000) fail("ENOSPC");
    return this.find(parentOf(path)).data ? fail("ENOTDIR") : path;
  }

  private list(folder: string): string[] {
    const path = this.resolve(folder);
    return [...this.inodes.keys()]
      .filter((p) => p !== "/" && parentOf(p) === path)
      .map((p) => p.slice(p.lastIndexOf("/") + 1));
  }

  private resize(inode: Inode, size: number): Uint8Array {
    const old = inode.data ?? fail("EISDIR");
    inode.data = old;
    if (size > old.length) {
      const room = Math.max(size, 2 * old.length);
      if (this.allocated + room - old.length > maxBytes) fail("ENOSPC");
      this.allocated += room - old.length;
      inode.data = new Uint8Array(room);
      inode.data.set(old);
    }
    inode.data.fill(0, size, inode.size);
    Object.assign(inode, { size, modified: Date.now(), written: true });
    return inode.data;
  }

  private calls(): Record<string, (...args: never[]) => unknown> {
    const opened = (fd: number) => this.descriptors.get(fd) ?? fail("EBADF");
    const describe = ({ id, data, size, modified }: Inode) => ({
      ...{
        dev: 1,
        ino: id,
        mode: data ? 0o100644 : 0o40755,
        nlink: 1,
        uid: 0,
        gid: 0,
        rdev: 0,
        size,
        blksize: 4096,
        blocks: 1,
      },
      ...{ atimeMs: modified, mtimeMs: modified, ctimeMs: modified, isDirectory: () => !data },
    });
    return {
      stat: (path: string) => describe(this.find(path)),
      lstat: (path: string) => describe(this.find(path)),
      fstat: (fd: number) => describe(opened(fd).inode),
      readdir: (path: string) => this.list(path),
      close: (fd: number) => this.descriptors.delete(fd),
      ftruncate: (fd: number, size: number) => this.resize(opened(fd).inode, size).length,
      mkdir: (path: string) =>
        this.inodes.has(this.resolve(path)) ? fail("EEXIST") : this.create(this.placeFor(path)).id,
      unlink: (path: string) => (this.find(path).data ? this.inodes.delete(this.resolve(path)) : fail("EISDIR")),
      rmdir: (path: string) => {
        if (this.find(path).data) fail("ENOTDIR");
        return this.list(path).length ? fail("ENOTEMPTY") : this.inodes.delete(this.resolve(path));
      },
      rename: (from: string, to: string) => {
        const [inode, path] = [this.find(from), this.placeFor(to)];
        if (!inode.data) fail("EISDIR");
        this.inodes.delete(this.resolve(from));
        this.inodes.set(path, inode);
      },
      open: (path: string, flags: number) => {
        let inode = this.inodes.get(this.resolve(path));
        if (inode && flags & constants.O_EXCL) fail("EEXIST");
        inode ??= flags & constants.O_CREAT ? this.create(this.placeFor(path), new Uint8Array()) : fail("ENOENT");
        if (!inode.data && flags & (constants.O_WRONLY | constants.O_RDWR)) fail("EISDIR");
        if (flags & constants.O_TRUNC) this.resize(inode, 0);
        this.descriptors.set(++this.lastId, { inode, at: 0, append: (flags & constants.O_APPEND) !== 0 });
        return this.lastId;
      },
      read: (fd: number, into: Uint8Array, offset: number, length: number, position: number | null) => {
        const file = opened(fd);
        const from = position ?? file.at;
        const part = (file.inode.data ?? fail("EISDIR")).subarray(from, Math.min(from + length, file.inode.size));
        into.set(part, offset);
        if (position === null) file.at += part.length;
        return part.length;
      },
      write: (fd: number, bytes: Uint8Array, offset: number, length: number, position: number | null) => {
        const file = opened(fd);
        const from = file.append ? file.inode.size : (position ?? file.at);
        this.resize(file.inode, Math.max(file.inode.size, from + length)).set(
          bytes.subarray(offset, offset + length),
          from,
        );
        if (position === null) file.at = from + length;
        return length;
      },
    };
  }
}
