/** Measures `tsuji serve` on loopback, against `tsuji translate` on the same lines. See docs/measurements.md. */
import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { connect } from 'node:net';
import { createInterface } from 'node:readline';
import { Readable } from 'node:stream';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';
import { Command } from 'commander';
import type { Manifest } from 'tsuji';
import { BIN, serveCommand } from './measure.ts';

/** Each run is measured in this many equal parts, of which the first is its warm-up. */
const PARTS = 10;

const program = new Command('server')
  .argument('<model>', 'model folder, with no glossary of its own')
  .argument('<file>', 'sentences to translate, one a line')
  .option(
    '--seconds <n>',
    'how long the clients run; the other two runs take a fifth of it each',
    Number,
    300,
  )
  .option('--clients <n>', 'clients at once', Number, 50)
  .parse();
const [folder, file] = program.args;
const { seconds, clients } = program.opts<{ seconds: number; clients: number }>();
const { from, to } = JSON.parse(readFileSync(`${folder}/manifest.json`, 'utf8')) as Manifest;
const lines = readFileSync(file, 'utf8')
  .split(/\r?\n/)
  .filter((line) => line.trim());

/** How fast `count` grows, a second, after the warm-up. */
async function rateOf(count: () => number, duration: number, afterPart?: () => void): Promise<number> {
  let [first, began] = [0, 0];
  for (let part = 0; part < PARTS; part++) {
    await sleep((1000 * duration) / PARTS);
    if (part === 0) [first, began] = [count(), performance.now()];
    afterPart?.();
  }
  return (1000 * (count() - first)) / (performance.now() - began);
}

/** Feeds the command the file again and again. Its first round gives the answers that the server must match. */
async function measureCommand(): Promise<{ rate: number; answers: string[] }> {
  const child = spawn(process.execPath, [BIN, 'translate', folder], { stdio: ['pipe', 'pipe', 'inherit'] });
  const text = `${lines.join('\n')}\n`;
  const input = new Readable({ read: () => void input.push(text) });
  input.pipe(child.stdin).on('error', () => undefined);
  const answers: string[] = [];
  let count = 0;
  const output = createInterface(child.stdout).on(
    'line',
    (line) => count++ < lines.length && answers.push(line),
  );
  while (count < lines.length) await once(output, 'line');
  const rate = await rateOf(() => count, seconds / 5);
  child.kill();
  await once(child, 'close');
  return { rate, answers };
}

const requests = lines.map((q) => {
  const body = JSON.stringify({ q, source: from, target: to });
  const headers = `Host: 127.0.0.1\r\nContent-Type: application/json\r\nContent-Length: ${Buffer.byteLength(body)}`;
  return Buffer.from(`POST /translate HTTP/1.1\r\n${headers}\r\n\r\n${body}`);
});
const tally = { sent: 0, right: 0, failed: 0, isOn: true };

/** One request at a time, on a bare socket: the clients share the server's cores, so they must cost little. */
async function client(port: number, expected: string[], times?: number[]): Promise<void> {
  const socket = connect({ port, host: '127.0.0.1', noDelay: true }).setEncoding('latin1');
  let [reply, line, began, isWaiting] = ['', 0, 0, true];
  const send = (): void => {
    [reply, line, began] = ['', tally.sent++ % lines.length, performance.now()];
    socket.write(requests[line]);
  };
  socket.on('connect', send).on('data', (chunk: string) => {
    reply += chunk;
    const start = reply.indexOf('\r\n\r\n') + 4;
    if (start < 4 || reply.length < start + Number(/content-length: (\d+)/i.exec(reply)?.[1])) return;
    times?.push(performance.now() - began);
    tally[reply.startsWith('HTTP/1.1 200') && reply.slice(start) === expected[line] ? 'right' : 'failed']++;
    isWaiting = tally.isOn;
    if (isWaiting) send();
    else socket.end();
  });
  await once(socket, 'close').catch(() => undefined);
  if (isWaiting) tally.failed++;
}

async function whileRunning<T>(start: () => Promise<void>[], measure: () => Promise<T>): Promise<T> {
  tally.isOn = true;
  const running = start();
  const result = await measure();
  tally.isOn = false;
  await Promise.all(running);
  return result;
}

const command = await measureCommand();
const expected = command.answers.map((translatedText) =>
  Buffer.from(JSON.stringify({ translatedText })).toString('latin1'),
);

const { url, child: server } = await serveCommand(folder);
const port = Number(new URL(url).port);

const memory: Promise<{ stdout: string }>[] = [];
const sampleMemory = (): void =>
  void memory.push(promisify(execFile)('ps', ['-o', 'rss=', '-p', String(server.pid)]));
const rate = await whileRunning(
  () => Array.from({ length: clients }, () => client(port, expected)),
  () => rateOf(() => tally.right, seconds, sampleMemory),
);
const times: number[] = [];
await whileRunning(
  () => [client(port, expected, times)],
  () => sleep((1000 * seconds) / 5),
);
const megabytes = (await Promise.all(memory)).map(({ stdout }) => Math.round(Number(stdout) / 1024));
server.kill();

times.sort((a, b) => a - b);
const percentile = (share: number): string => `${times[Math.ceil(share * times.length) - 1].toFixed(1)} ms`;
console.log(`Command line: ${command.rate.toFixed(0)} sentences a second`);
console.log(
  `${clients} clients for ${seconds} s: ${rate.toFixed(0)} a second, ${((100 * rate) / command.rate).toFixed(0)}% of that`,
);
console.log(`Failed, or unlike the command line's: ${tally.failed} of ${tally.right + tally.failed}`);
console.log(`Resident MB after each ${seconds / PARTS} s: ${megabytes.join(' ')}`);
console.log(`One client: median ${percentile(0.5)}, 95th percentile ${percentile(0.95)}, of ${times.length}`);
process.exitCode = Number(tally.failed > 0);
