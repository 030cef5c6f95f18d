/** `tsuji serve` on loopback. The CPU time is the server's. */
import { serveCommand } from '../measure.ts';
import { amount, printTimes, type Setting, SIZES, type Timed, timeOf } from './setting.ts';

const CLIENTS = 8;

export async function timeServer({ model, from, to, test, train }: Setting): Promise<void> {
  const began = performance.now();
  const { url, cpuSeconds, child } = await serveCommand(model);
  const post = async (path: string, body: FormData | object): Promise<unknown> => {
    const json = { body: JSON.stringify(body), headers: { 'content-type': 'application/json' } };
    const response = await fetch(new URL(path, url), {
      method: 'POST',
      ...(body instanceof FormData ? { body } : json),
    });
    if (!response.ok) throw new Error(`${path}: ${await response.text()}`);
    return response.json();
  };
  const translate = (q: string | string[]): Promise<unknown> =>
    post('/translate', { q, source: from, target: to });
  await translate(test.source[0]);
  const started = { seconds: (performance.now() - began) / 1000, cpuSeconds: await cpuSeconds() };
  printTimes('Server: start and translate', ['1 line', started]);

  const time = async (
    title: string,
    lines: string[],
    most: number,
    work: (lines: string[]) => unknown,
  ): Promise<void> => {
    const run = async (some: string[]): Promise<Timed> => [
      amount(some.length, 'line'),
      await timeOf(() => work(some), cpuSeconds),
    ];
    printTimes(`Server: ${title}`, await run(lines.slice(0, SIZES.small)), await run(lines.slice(0, most)));
  };
  await time('one request', test.source, SIZES.searched, translate);
  await time(
    `a request a line, from ${CLIENTS} clients`,
    test.source.toReversed(),
    SIZES.searched,
    (lines) => {
      const waiting = lines.values();
      const client = async (): Promise<void> => {
        for (const line of waiting) await translate(line);
      };
      return Promise.all(Array.from({ length: CLIENTS }, client));
    },
  );
  await time('open a job', train.source, SIZES.bulk, async (lines) => {
    const form = new FormData();
    form.append('files[]', new File([lines.join('\n')], 'job.txt'));
    const { id } = (await post('/api/models/model/jobs', form)) as { id: string };
    await (await fetch(new URL(`/api/models/model/jobs/${id}`, url))).json();
  });
  child.kill();
}
