/** An HTTP server that answers only requests addressed to it. */
import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import { isIPv6, type AddressInfo } from 'node:net';
import { networkInterfaces } from 'node:os';
import { extname } from 'node:path';
import { messageOf } from '../message';

const CONTENT_TYPES: Readonly<Record<string, string>> = {
  '.css': 'text/css',
  '.html': 'text/html; charset=utf-8',
  '.jpeg': 'image/jpeg',
  '.jpg': 'image/jpeg',
  '.js': 'text/javascript',
  '.json': 'application/json',
  '.mjs': 'text/javascript',
  '.png': 'image/png',
  '.svg': 'image/svg+xml',
  '.wasm': 'application/wasm',
  '.webp': 'image/webp',
};

/** Enough for the pictures of a large scene on every lane. */
const LARGEST_BODY = 64 * 2 ** 20;

/** Thrown by a handler to answer with a status other than 200. */
export class HttpError extends Error {
  readonly status: number;

  constructor(status: number, message: string) {
    super(message);
    this.status = status;
  }
}

export interface Exchange {
  /** Decoded, and without the query. */
  readonly path: string;
  readonly query: URLSearchParams;
  readonly request: IncomingMessage;
  readonly response: ServerResponse;
}

export interface Address {
  /** Default 127.0.0.1, which browsers treat as a secure context. */
  readonly host?: string;
  /** Default: any that is free. */
  readonly port?: number;
}

export interface Server {
  /** Each origin that the server answers at, the best first. */
  readonly origins: readonly string[];
  close(): void;
}

/** Answers with a file's contents, typed by its name. */
export function sendFile(response: ServerResponse, path: string, body: string | Uint8Array): void {
  const type = CONTENT_TYPES[extname(path).toLowerCase()] ?? 'application/octet-stream';
  response.writeHead(200, { 'content-type': type }).end(body);
}

export async function readJson(request: IncomingMessage): Promise<unknown> {
  const tooLarge = new HttpError(413, `A page may post at most ${LARGEST_BODY / 2 ** 20} MiB at once.`);
  if (Number(request.headers['content-length']) > LARGEST_BODY) throw tooLarge;
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of request) {
    size += chunk.length;
    if (size > LARGEST_BODY) throw tooLarge;
    chunks.push(chunk);
  }
  return JSON.parse(Buffer.concat(chunks).toString());
}

/** The names that a browser may know the server by. A server on every interface has all their addresses. */
function namesOf(host: string, { address, family }: AddressInfo): string[] {
  if (address === '127.0.0.1' || address === '::1') return [host, address, 'localhost'];
  if (address !== '0.0.0.0' && address !== '::') return [host, address];
  const interfaces = Object.values(networkInterfaces()).flatMap((list) => list ?? []);
  const reachable = interfaces.filter((one) => one.family === 'IPv4' || (family === 'IPv6' && !one.scopeid));
  return [...reachable.map((one) => one.address), 'localhost'];
}

function originsOf(host: string, bound: AddressInfo): string[] {
  const names = namesOf(host, bound).map((name) => (isIPv6(name) ? `[${name}]` : name));
  return [...new Set(names.map((name) => new URL(`http://${name}:${bound.port}`).origin))];
}

/** Checking `Host` stops a site that points its own name at this machine, and `Origin` one that posts across sites. */
function admit(request: IncomingMessage, origins: readonly string[]): URL {
  const origin = `http://${request.headers.host?.toLowerCase()}`;
  if (!origins.includes(origin)) throw new HttpError(403, 'This server does not answer to that host name.');
  const onlyReads = request.method === 'GET' || request.method === 'HEAD';
  if (!onlyReads && request.headers.origin !== origin) throw new HttpError(403, 'Only its own page may post here.');
  return new URL(request.url ?? '/', origin);
}

export async function listen(handle: (exchange: Exchange) => Promise<void>, address: Address = {}): Promise<Server> {
  const { host = '127.0.0.1', port = 0 } = address;
  const server = createServer().listen(port, host);
  await once(server, 'listening').catch((error) => {
    throw new Error(`Can't listen on ${host}${port ? `, port ${port}` : ''}. ${messageOf(error)}`);
  });
  // A page can be busy for longer than Node keeps a connection, and a post on a closing connection fails.
  server.keepAliveTimeout = 0;
  const origins = originsOf(host, server.address() as AddressInfo);
  server.on('request', async (request, response) => {
    try {
      const url = admit(request, origins);
      await handle({ path: decodeURIComponent(url.pathname), query: url.searchParams, request, response });
    } catch (error) {
      const status = error instanceof HttpError ? error.status : 400;
      response.writeHead(status, { 'content-type': 'text/plain; charset=utf-8' }).end(messageOf(error));
    }
  });
  return {
    origins,
    close() {
      server.close();
      server.closeAllConnections();
    },
  };
}
