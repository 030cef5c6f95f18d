/**
 * A simulated translator types the references of a test set. Typing or deleting a character costs one key, as does
 * taking a word, a completion or a match. Moving the caret is free, for every way of working alike.
 */
import { Command } from 'commander';
import { Translator } from 'tsuji';
import { lines, printRow } from './setup.ts';

const program = new Command('keystrokes')
  .argument('<model>', 'model folder, which is not changed')
  .argument('<stem>', 'the test set, such as data/test for data/test.en and data/test.de')
  .option('--every <n>', 'take only every nth segment', Number, 1)
  .option('--no-learning', 'do not teach the model each segment once it is typed')
  .parse();
const [folder, stem] = program.args;
const { every, learning } = program.opts<{ every: number; learning: boolean }>();

const WORDS = new Intl.Segmenter('en', { granularity: 'word' });
const translator = await Translator.load(folder);
translator.setCorrections([]);
const [sources, references] = [translator.manifest.from, translator.manifest.to].map((language) =>
  lines(`${stem}.${language}`).filter((_, at) => at % every === 0),
);

/** The fewest characters to delete and type. */
function editingCost(from: string, to: string): number {
  let row = Array.from({ length: to.length + 1 }, (_, at) => at);
  for (let i = 0; i < from.length; i++) {
    const next = [i + 1];
    for (let j = 0; j < to.length; j++)
      next.push(from[i] === to[j] ? row[j] : 1 + Math.min(row[j + 1], next[j]));
    row = next;
  }
  return row[to.length];
}

function sharedLength(a: string, b: string): number {
  let length = 0;
  while (length < a.length && a[length] === b[length]) length++;
  return length;
}

function firstWord(text: string): string {
  const word = [...WORDS.segment(text)].find(({ segment }) => segment.trim());
  return word ? text.slice(0, word.index) + word.segment : text;
}

/** Milliseconds on the processor, for each completion. */
const times: number[] = [];

function complete(source: string, typed: string, best: string): string {
  const start = process.cpuUsage();
  const text = translator.complete(source, typed, { best });
  const { user, system } = process.cpuUsage(start);
  times.push((user + system) / 1000);
  return text;
}

/**
 * From left to right, each time by whatever gains most: a character, the completion's next word, or all of it,
 * less the keys to delete a wrong ending. `mending` may instead take a completion whole, and edit it into the rest.
 */
function typeWithCompletions(
  source: string,
  reference: string,
  best: string,
): { keys: number; mending: number } {
  let [done, keys, mending, completion] = [0, 0, Infinity, best];
  while (done < reference.length) {
    const [typed, wanted] = [reference.slice(0, done), reference.slice(done)];
    // As in the page, a completion stays for as long as the typing agrees with it.
    if (!completion.startsWith(typed) || completion.length === done)
      completion = complete(source, typed, best);
    const rest = completion.slice(done);
    mending = Math.min(mending, keys + 1 + editingCost(rest, wanted));
    const takings = [rest, firstWord(rest)].map((taken) => {
      const gain = sharedLength(taken, wanted);
      return { gain, cost: 1 + taken.length - gain };
    });
    const [{ gain, cost }] = [{ gain: 1, cost: 1 }, ...takings].sort(
      (a, b) => b.gain - b.cost - (a.gain - a.cost),
    );
    [done, keys] = [done + gain, keys + cost];
  }
  return { keys, mending: Math.min(mending, keys) };
}

const totals = new Map<string, number>();
sources.forEach((source, at) => {
  const reference = references[at];
  const editing = (text = ''): number => Math.min(reference.length, 1 + editingCost(text, reference));
  const matches = translator.matches(source, { least: 1 }).map(({ target }) => editing(target));
  const best = translator.translate(source);
  const { keys, mending } = typeWithCompletions(source, reference, best);
  const ways = {
    'Typing it out': reference.length,
    'Editing the best match, or typing if that is shorter': matches.at(0) ?? reference.length,
    "The same with the model's translation": editing(best),
    'Completions alone': keys,
    'Completions and matches, the shortest way for each segment': Math.min(mending, ...matches),
  };
  for (const [way, count] of Object.entries(ways)) totals.set(way, (totals.get(way) ?? 0) + count);
  if (learning) translator.learn({ source, target: reference });
});

const [typing, matching] = totals.values();
const percent = (share: number): string => `${(100 * share).toFixed(1)}%`;
printRow([`${sources.length} segments`, 'Keys', 'Of typing', 'Of editing the match'], true);
for (const [way, keys] of totals) printRow([way, keys, percent(keys / typing), percent(keys / matching)]);
times.sort((a, b) => a - b);
const [median, high] = [0.5, 0.95].map((share) => times[Math.floor(share * times.length)].toFixed(1));
console.log(
  `\n${times.length} completions: ${median} ms of processor time at the median, ${high} ms at the 95th percentile`,
);
