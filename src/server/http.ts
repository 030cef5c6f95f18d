/** The listening socket, and what goes wrong before there is a request to answer. */
import { once } from 'node:events';
import { createServer, type RequestListener, type ServerResponse, STATUS_CODES } from 'node:http';
import { type AddressInfo, isIPv6 } from 'node:net';
import type { Duplex } from 'node:stream';
import { UserError } from '../base/errors.ts';
import type { Log } from './errors.ts';

export interface ListenOptions {
  host: string;
  /** 0 takes any that is free. */
  port: number;
  log: Log;
}

export interface RunningServer {
  url: string;
  /** Takes no more requests, and finishes those that it has, and any training. */
  close(): Promise<void>;
}

/** Longer than clients and proxies keep an idle connection, so that it is never closed under a request. */
const KEEP_ALIVE_MS = 75_000;
/** Room for a long paragraph, percent-encoded in a query. */
const HEADER_BYTES = 256_000;
/** Closing a socket that has unread bytes resets it, and the client loses the reply. So the rest is read first. */
const LINGER_MS = 10_000;
const TLS_HANDSHAKE = 0x16;
const AIRPLAY_PORT = 5000;

const UNREADABLE: Partial<Record<string, [status: number, message: string]>> = {
  HPE_HEADER_OVERFLOW: [431, `the query and headers are over ${HEADER_BYTES / 1000} kB. Send text in a body`],
  ERR_HTTP_REQUEST_TIMEOUT: [408, 'the request took too long to arrive'],
};

function refuse(socket: Duplex, code = ''): void {
  const [status, error] = UNREADABLE[code] ?? [400, 'the request is not HTTP'];
  const body = JSON.stringify({ error });
  const headers = `Connection: close\r\nContent-Type: application/json\r\nContent-Length: ${body.length}`;
  socket.end(`HTTP/1.1 ${status} ${STATUS_CODES[status]}\r\n${headers}\r\n\r\n${body}`);
  setTimeout(() => socket.destroy(), LINGER_MS).unref();
}

function cannotListen({ code }: NodeJS.ErrnoException, { host, port }: ListenOptions): UserError {
  const start = `cannot listen on port ${port} of ${host}`;
  if (code !== 'EADDRINUSE') return new UserError(`${start}: ${code}. Choose another --port or --host`);
  const suspect = port === AIRPLAY_PORT ? ", or on macOS by the system's AirPlay Receiver" : '';
  return new UserError(
    `${start}: it is in use, perhaps by another tsuji${suspect}. Choose another --port; 0 takes any that is free`,
  );
}

export async function listen(answer: RequestListener, options: ListenOptions): Promise<RunningServer> {
  const { host, port, log } = options;
  const open = new Set<ServerResponse>();
  const closeIfDone = (): void => {
    if (!server.listening && open.size === 0) server.closeAllConnections();
  };
  const server = createServer(
    { keepAliveTimeout: KEEP_ALIVE_MS, maxHeaderSize: HEADER_BYTES },
    (request, response) => {
      open.add(response);
      if (!server.listening) response.shouldKeepAlive = false;
      response.on('close', () => {
        open.delete(response);
        closeIfDone();
      });
      answer(request, response);
    },
  );
  let hasHeardTls = false;
  server.on('clientError', ({ code, rawPacket }: NodeJS.ErrnoException & { rawPacket?: Buffer }, socket) => {
    // Each further chunk of a refused request is an error too.
    if (socket.writableEnded) return;
    if (rawPacket?.[0] === TLS_HANDSHAKE && !hasHeardTls) {
      hasHeardTls = true;
      log(
        'A client tried HTTPS, and this server speaks HTTP. In Dialect, write the address as localhost:PORT',
      );
    }
    const isReplying = [...open].some((response) => response.socket === socket && response.headersSent);
    if (socket.writable && !isReplying) refuse(socket, code);
    else socket.destroy();
  });
  await once(server.listen(port, host), 'listening').catch((error: NodeJS.ErrnoException) => {
    throw cannotListen(error, options);
  });
  return {
    url: `http://${isIPv6(host) ? `[${host}]` : host}:${(server.address() as AddressInfo).port}`,
    async close() {
      const closed = once(server.close(), 'close');
      for (const response of open) response.shouldKeepAlive = false;
      closeIfDone();
      await closed;
    },
  };
}
