/**
 * How often `tsuji check` and `pofilter` flag real translations, and how many planted faults they find.
 * Usage: node bench/build/check.js [--model MODEL] [--seed N] [--no-pofilter] [--show N] CATALOGUE.mo...
 * It needs gettext's `msgunfmt`, and the Translate Toolkit's `pofilter`.
 */
import { execFileSync } from 'node:child_process';
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { firstWhere } from '#internal/base/lists';
import { Random } from '#internal/base/random';
import { checkFile } from '#internal/batch/check-file';
import { describeFlag } from '#internal/check/summary';
import { parsePo, type PoEntry } from '#internal/documents/keyed/po-syntax';
import { applyEdits } from '#internal/documents/text-format';
import { FAULTS, FAULTS_OF_MEANING, hasWord, type Message } from './planted-faults.ts';

const { values: options, positionals: catalogues } = parseArgs({
  allowPositionals: true,
  allowNegative: true,
  options: {
    model: { type: 'string' },
    seed: { type: 'string', default: '1' },
    pofilter: { type: 'boolean', default: true },
    show: { type: 'string', default: '0' },
  },
});
/** Each kind of fault goes into at most this share of a catalogue's messages. */
const SHARE = 0.03;
/** The tests of `pofilter` that look for the same faults. Its others are about capitals, spaces and final marks. */
const LIKE_TESTS =
  'blank brackets doublequoting emails functions numbers options printf pythonbraceformat singlequoting unchanged untranslated urls variables xmltags'.split(
    ' ',
  );

const folder = mkdtempSync(join(tmpdir(), 'tsuji-check-'));
const [input, output] = [join(folder, 'in.po'), join(folder, 'out.po')];
const random = new Random(Number(options.seed));
const faults = { ...(options.model && FAULTS_OF_MEANING), ...FAULTS };

const keyOf = ({ msgctxt, msgid }: PoEntry): string => `${msgctxt?.text}\n${msgid.text}`;
const messageOf = ({ msgid, msgstr }: PoEntry): Message => ({ source: msgid.text, target: msgstr[0].text });

/** By message, what a tool says of it. */
type Verdicts = Map<string, string[]>;

async function askTsuji(po: string, to: string, glossary: Message[]): Promise<Verdicts> {
  writeFileSync(input, po);
  const { entries } = parsePo(input, po);
  const verdicts: Verdicts = new Map();
  for (const flag of (await checkFile(input, { from: 'en', to, model: options.model, glossary })).flags) {
    const key = keyOf(entries[firstWhere(entries, ({ line }) => line > flag.line) - 1]);
    verdicts.set(key, [...(verdicts.get(key) ?? []), describeFlag(flag)]);
  }
  return verdicts;
}

function askPofilter(po: string, to: string): Verdicts {
  writeFileSync(input, po);
  rmSync(output, { force: true });
  execFileSync('pofilter', [
    '--progress=none',
    `--language=${to}`,
    ...LIKE_TESTS.flatMap((test) => ['-t', test]),
    input,
    output,
  ]);
  const entries = existsSync(output) ? parsePo(output, readFileSync(output, 'utf8')).entries : [];
  const remarks = ({ comments }: PoEntry): string[] =>
    comments.map(({ text }) => text).filter((text) => text.includes('(pofilter)'));
  return new Map(entries.map((entry) => [keyOf(entry), remarks(entry)]));
}

/** The one-word messages whose translation stands, unchanged, in at least half of the five or more messages with that word. */
function glossaryOf(messages: Message[]): Message[] {
  const words = messages.filter(
    ({ source, target }) =>
      /^[A-Z]?[a-z]{3,}$/.test(source) && /^\p{L}{2,}$/u.test(target) && source !== target,
  );
  return [...new Map(words.map((word) => [word.source.toLowerCase(), word])).values()].filter((term) => {
    const uses = messages.filter(
      ({ source }) =>
        source.toLowerCase().includes(term.source.toLowerCase()) && hasWord(source, term.source),
    );
    return (
      uses.length >= 5 && 2 * uses.filter(({ target }) => hasWord(target, term.target)).length >= uses.length
    );
  });
}

function plant(entries: PoEntry[], glossary: Message[]): { entry: PoEntry; fault: string; target: string }[] {
  const free = new Set(random.shuffle(entries.filter(({ msgidPlural }) => !msgidPlural)));
  return Object.entries(faults).flatMap(([fault, planter]) => {
    const planted = [];
    for (const entry of free) {
      if (planted.length >= SHARE * entries.length) break;
      const target = planter(messageOf(entry), random, glossary);
      // JSON writes a string as PO does, but for rare control characters.
      if (target === undefined || JSON.stringify(target).includes('\\u')) continue;
      planted.push({ entry, fault, target });
      free.delete(entry);
    }
    return planted;
  });
}

const tallies = new Map<string, { hits: number; total: number }>();
const samples: Record<string, string[]> = {};

function count(row: string, column: string, isHit: boolean): void {
  const { hits, total } = tallies.get(`${row}|${column}`) ?? { hits: 0, total: 0 };
  tallies.set(`${row}|${column}`, { hits: hits + Number(isHit), total: total + 1 });
}

function sample(heading: string, { source, target }: Message, remarks: string[]): void {
  (samples[heading] ??= []).push([JSON.stringify(source), JSON.stringify(target), ...remarks].join('\n    '));
}

for (const path of catalogues) {
  const to = /([^/]+)\/LC_MESSAGES\//.exec(path)?.[1] ?? '';
  const run = (program: string, args: string[], given?: Buffer): Buffer =>
    execFileSync(program, args, { input: given, maxBuffer: 1 << 28, stdio: 'pipe' });
  const po = run('msgconv', ['--to-code=UTF-8'], run('msgunfmt', [path])).toString();
  const { entries } = parsePo(path, po);
  const glossary = glossaryOf(entries.map(messageOf));
  const planted = plant(entries, glossary);
  const spoilt = applyEdits(
    po,
    planted.map(({ entry, target }) => ({ ...entry.msgstr[0], text: `msgstr ${JSON.stringify(target)}` })),
  );
  const tools = { tsuji: askTsuji, ...(options.pofilter && { pofilter: askPofilter }) };
  for (const [tool, ask] of Object.entries(tools)) {
    const column = `${to} ${tool}`;
    const [before, after] = [await ask(po, to, glossary), await ask(spoilt, to, glossary)];
    for (const entry of entries) {
      // A glossary that was mined is not the translators' own, so its flags are counted apart.
      const all = before.get(keyOf(entry)) ?? [];
      const [ofTerms, others] = [true, false].map((isTerm) =>
        all.filter((remark) => remark.endsWith('[term]') === isTerm),
      );
      for (const [row, remarks] of [
        ['flagged as shipped', others],
        ['flagged for a term', ofTerms],
      ] as const) {
        count(row, column, remarks.length > 0);
        if (remarks.length > 0) sample(`${column}: ${row}`, messageOf(entry), remarks);
      }
    }
    for (const { entry, fault, target } of planted) {
      const old = before.get(keyOf(entry)) ?? [];
      const isFound = (after.get(keyOf(entry)) ?? []).some((remark) => !old.includes(remark));
      count(fault, column, isFound);
      if (!isFound) sample(`${column}: missed`, { source: entry.msgid.text, target }, [fault]);
    }
  }
}
rmSync(folder, { recursive: true });

for (const [heading, all] of Object.entries(samples)) {
  for (const one of random.shuffle(all).slice(0, Number(options.show))) console.log(`${heading}\n    ${one}`);
}
const columns = [...new Set([...tallies.keys()].map((key) => key.split('|')[1]))];
console.log(`| | ${columns.join(' | ')} |\n|---|${'---|'.repeat(columns.length)}`);
for (const row of ['flagged as shipped', 'flagged for a term', ...Object.keys(faults)]) {
  const cells = columns.map((column) => {
    const { hits, total } = tallies.get(`${row}|${column}`) ?? { hits: 0, total: 0 };
    return total > 0 ? `${((100 * hits) / total).toFixed(1)}% of ${total.toLocaleString('en')}` : '';
  });
  console.log(`| ${row} | ${cells.join(' | ')} |`);
}
