import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { compare } from 'tsuji/metrics';
import { run } from '../measure.ts';
import { lines, printRow } from '../setup.ts';
import { stemOf, taskNamed, trainingArguments } from '../tasks.ts';
import { peer, type Setting, timed, TSUJI } from './programs.ts';

/** From raw text to a tuned phrase-based model, on two cores. */
export async function compareTraining({ shared, data, work }: Setting, name: string): Promise<void> {
  peer('MOSES', 'bin/moses');
  peer('MGIZA', 'mgiza');
  const task = taskNamed(name);
  const [theirs, ours] = ['moses', 'baseline'].map((system) => join(work, `${name}.${system}`));
  rmSync(theirs, { recursive: true, force: true });
  await timed(work, ['bash', join(shared, 'peers/moses.sh'), name, task.from, task.to, 'phrase', theirs]);
  const stages = lines(join(theirs, 'times.tsv')).map((line) => line.split('\t'));
  const mosesSeconds = stages
    .filter(([stage]) => !/filter|decode/.test(stage))
    .reduce((total, [, seconds]) => total + Number(seconds), 0);
  const { seconds } = await timed(work, [
    ...TSUJI,
    ...trainingArguments(data, task, ours),
    '--recipe',
    'baseline',
  ]);
  const output = run(['translate', ours, stemOf(data, task, `test.${task.from}`), '--no-memory']);
  const scores = await compare(
    [lines(join(theirs, 'phrase/test.out')), output.split('\n').slice(0, -1)],
    [lines(stemOf(data, task, `test.${task.to}`))],
    { metrics: ['bleu'] },
  );
  printRow(['Program', 'Seconds', 'BLEU'], true);
  printRow(['Moses', mosesSeconds.toFixed(1), scores[0][0].score.toFixed(2)]);
  printRow(['tsuji', seconds.toFixed(1), scores[1][0].score.toFixed(2)]);
}
