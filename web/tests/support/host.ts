// The least that a static host does: no compression, no CORS or isolation headers, and few types.

import { readFile, stat } from "node:fs/promises";
import { createServer, type IncomingMessage, type Server, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import path from "node:path";

const SUB_PATH = "/some/sub%20path/";

const TYPES: Record<string, string> = {
  ".css": "text/css",
  ".html": "text/html",
  ".jpg": "image/jpeg",
  ".js": "text/javascript",
  ".png": "image/png",
  ".svg": "image/svg+xml",
};

export interface Served {
  /** Within the folder; or, for a request outside the sub-path, the whole path from its slash. */
  path: string;
  status: number;
  bytes: number;
}

/** Serves a folder under a sub-path, on 127.0.0.1. */
export class Host {
  readonly served: Served[] = [];
  private readonly server: Server = createServer((request, response) => void this.answer(request, response));

  private constructor(readonly folder: string) {}

  static async start(folder: string): Promise<Host> {
    const host = new Host(folder);
    await new Promise<void>((resolve) => host.server.listen(0, "127.0.0.1", resolve));
    return host;
  }

  /** Of the folder, with its last slash. */
  get url(): string {
    return `http://127.0.0.1:${String((this.server.address() as AddressInfo).port)}${SUB_PATH}`;
  }

  async stop(): Promise<void> {
    this.server.closeAllConnections();
    await new Promise((resolve) => this.server.close(resolve));
  }

  private async answer(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const asked = new URL(request.url ?? "/", this.url).pathname;
    const inside = asked.startsWith(SUB_PATH);
    const name = inside ? decodeURIComponent(asked.slice(SUB_PATH.length)) || "index.html" : asked;
    const send = (status: number, headers: Record<string, string | number> = {}, body?: Buffer) => {
      this.served.push({ path: name, status, bytes: body?.length ?? 0 });
      response.writeHead(status, headers).end(body);
    };

    const file = path.join(this.folder, name);
    const facts = inside && file.startsWith(this.folder) ? await stat(file).catch(() => null) : null;
    if (!facts?.isFile()) {
      send(404);
      return;
    }
    const modified = facts.mtime.toUTCString();
    if (request.headers["if-modified-since"] === modified) {
      send(304);
      return;
    }
    const body = await readFile(file);
    const type = TYPES[path.extname(file)] ?? "application/octet-stream";
    send(200, { "Content-Type": type, "Content-Length": body.length, "Last-Modified": modified }, body);
  }
}
