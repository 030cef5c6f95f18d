/** Whose program is at the other end of a loopback connection. Linux lists each socket with its owner. */
import { readFileSync } from 'node:fs';
import { isIPv4, type Socket } from 'node:net';
import { endianness, release } from 'node:os';

/** Java opens even an IPv4 connection on an IPv6 socket. */
const TABLES = ['/proc/net/tcp', '/proc/net/tcp6'];
const ROOT = 0;
/** A table changes while it is read, so a row can be missed. */
const READINGS = 3;

/** Reading one takes milliseconds, so connections that arrive together share it. */
const recent = new Map<string, string>();

function tableAt(path: string): string {
  let table = recent.get(path);
  if (table !== undefined) return table;
  try {
    table = readFileSync(path, 'latin1');
  } catch {
    table = '';
  }
  recent.set(path, table);
  setImmediate(() => recent.clear());
  return table;
}

const hex = (value: number, digits: number): string => value.toString(16).toUpperCase().padStart(digits, '0');

/** How a table ends this address and port. The only IPv6 address on loopback is `::1`. */
function spelt(address = '', port = 0): string {
  const last = Buffer.from(isIPv4(address) ? address.split('.').map(Number) : [0, 0, 0, 1]);
  return `${hex(last[`readUInt32${endianness()}`](), 8)}:${hex(port, 4)}`;
}

function ownerOf({ remoteAddress, remotePort, localAddress, localPort }: Socket): number | undefined {
  const ends = `${spelt(remoteAddress, remotePort)} \\w*${spelt(localAddress, localPort)}`;
  // A socket that its program has closed has no inode, and is listed as root's.
  const row = new RegExp(`${ends}(?: +\\S+){4} +(\\d+) +\\d+ [1-9]`);
  for (let reading = 0; reading < READINGS; reading++) {
    for (const path of TABLES) {
      const found = row.exec(tableAt(path));
      if (found) return Number(found[1]);
    }
    recent.clear();
  }
  return undefined;
}

/**
 * Whether the tables show the server that listens on `port`: a sandbox may keep them empty. Under WSL the client may
 * be a program of Windows, which no table has.
 */
export function canTellUsers(port: number): boolean {
  const listener = new RegExp(`:${hex(port, 4)} 0+:0000 0A `);
  recent.clear();
  return !/microsoft/i.test(release()) && TABLES.some((path) => listener.test(tableAt(path)));
}

/** Root can read our files anyway. */
export function isOwnUser(socket: Socket): boolean {
  const owner = socket.remotePort === undefined ? undefined : ownerOf(socket);
  return owner === ROOT || (owner !== undefined && owner === process.geteuid?.());
}
