/**
 * Chooses among a word's readings. A reading is likely as far as other words share its stem and its affixes:
 * stems follow a Dirichlet process over word types, with the prior as its base distribution.
 */
import { FloatList, IntList } from '../../../base/lists.ts';
import { Counts } from '../counts.ts';
import type { Kind } from './analysis.ts';
import { ARTICLE } from './letters.ts';
import type { Reading } from './readings.ts';

// A reading is a record of the ids of its events, and then of flags.
const ANY_STEM = 0;
const STEM = 1;
const KIND = 2;
/** Kind and prefix, on which the next three depend. */
const FRAME = 3;
const PROCLITICS = 4;
const ENDING = 5;
const PRONOUN = 6;
const EVENTS = 7;
/** Bit n is set where event n is an affix that is present. */
const FLAGS = EVENTS;
const RESPELT = 1 << EVENTS;
const DEFINITE = 2 << EVENTS;
const RECORD = EVENTS + 1;

/** How readily each kind takes a new stem. */
const CONCENTRATION: Record<Kind, number> = { noun: 3000, perfect: 600, imperfect: 600, name: 600 };
/** What a stem's use as another kind counts for. */
const OTHER_KINDS = 0.1;
/** Imaginary words that stand behind each choice of affix, and the shares of them with one affix and with none. */
const AFFIX_SMOOTHING = 20;
const [WITH_AFFIX, WITHOUT_AFFIX] = [0.04, 0.6];
/** A new stem is weak evidence for a clitic: many names start with و or ب, or end in ي. */
const [UNSUPPORTED_PROCLITIC, UNSUPPORTED_PRONOUN] = [0.1, 0.4];
const SLIP_RATE = 0.01;
const ROUNDS = 8;
/** The first rounds split boldly. Otherwise لشركة and لشركتنا would settle on a stem لشرك and never leave it. */
const BOLD_ROUNDS = 3;
/** Events with less than this count are not stored. */
const NEGLIGIBLE = 0.05;

function addRecord(records: IntList, reading: Reading, idOf: (event: string) => number): void {
  const { kind, proclitics, prefix, stem, ending, pronoun } = reading;
  const frame = `${kind} ${prefix}`;
  const events = [
    stem,
    `${stem} ${kind}`,
    kind,
    frame,
    `${frame} <${proclitics}`,
    `${frame} -${ending}`,
    `${frame} >${pronoun}`,
  ];
  for (const event of events) records.push(idOf(event));
  const flag = (present: unknown, event: number): number => (present ? 1 << event : 0);
  const affixes = flag(proclitics, PROCLITICS) | flag(ending, ENDING) | flag(pronoun, PRONOUN);
  const prefixFlag = prefix === ARTICLE ? DEFINITE : flag(prefix, FRAME);
  records.push(affixes | prefixFlag | (reading.respelt ? RESPELT : 0));
}

const newStemWeight = ({ kind, prior }: Reading): number => CONCENTRATION[kind] * prior;

/** Damps small fractions of a count, which would let a few words talk each other into a wrong stem. */
const damp = (count: number): number => (count > 0 ? (count * count) / (count + 0.5) : 0);

function doubt(flags: number): number {
  const proclitic = flags & (1 << PROCLITICS) && !(flags & DEFINITE) ? UNSUPPORTED_PROCLITIC : 1;
  return flags & (1 << PRONOUN) ? proclitic * UNSUPPORTED_PRONOUN : proclitic;
}

function weigh(counts: Float64Array, records: Int32Array, at: number, asNew: number): number {
  const own = counts[records[at + STEM]];
  const frame = counts[records[at + FRAME]];
  const flags = records[at + FLAGS];
  let weight = damp(own) + OTHER_KINDS * damp(counts[records[at + ANY_STEM]] - own) + asNew;
  weight *= (frame + AFFIX_SMOOTHING / 2) / (counts[records[at + KIND]] + AFFIX_SMOOTHING);
  for (let event = PROCLITICS; event <= PRONOUN; event++) {
    const share = flags & (1 << event) ? WITH_AFFIX : WITHOUT_AFFIX;
    weight *= (counts[records[at + event]] + AFFIX_SMOOTHING * share) / (frame + AFFIX_SMOOTHING);
  }
  return flags & RESPELT ? SLIP_RATE * weight : weight;
}

/** The weight of each reading of a word that was not learnt from. */
export function weighReadings(events: Counts, readings: Reading[]): number[] {
  const records = new IntList();
  for (const reading of readings) addRecord(records, reading, (event) => events.vocabulary.id(event));
  return readings.map((reading, n) => {
    const at = n * RECORD;
    return weigh(events.counts, records.items, at, newStemWeight(reading) * doubt(records.items[at + FLAGS]));
  });
}

/**
 * Collapsed variational inference: each word in turn is taken out of the counts, and put back as shares of
 * its readings. Gives the counts of events, and the shares of each word's readings.
 */
export function learnReadings(
  words: readonly [word: string, count: number][],
  read: (word: string) => Reading[],
): { events: Counts; sharesOf: (word: number) => Float64Array } {
  const seen = new Counts();
  const [recordList, firstList, asNewList] = [new IntList(), new IntList(), new FloatList()];
  for (const [word] of words) {
    firstList.push(asNewList.length);
    for (const reading of read(word)) {
      addRecord(recordList, reading, (event) => seen.add(event, 0));
      asNewList.push(newStemWeight(reading));
    }
  }
  firstList.push(asNewList.length);
  const [records, firsts, asNew] = [recordList.view(), firstList.view(), asNewList.view()];
  const frequencies = Float64Array.from(words, ([, count]) => count);
  const { counts } = seen;
  const stemTokens = new Float64Array(counts.length);
  const shares = new Float64Array(asNew.length);

  const tally = (word: number, sign: number): void => {
    for (let reading = firsts[word]; reading < firsts[word + 1]; reading++) {
      const share = sign * shares[reading];
      for (let event = 0; event < EVENTS; event++) counts[records[reading * RECORD + event]] += share;
      stemTokens[records[reading * RECORD + ANY_STEM]] += share * frequencies[word];
    }
  };
  const estimate = (word: number, bold: boolean): void => {
    let total = 0;
    for (let reading = firsts[word]; reading < firsts[word + 1]; reading++) {
      const at = reading * RECORD;
      const flags = records[at + FLAGS];
      shares[reading] = weigh(counts, records, at, bold ? asNew[reading] : asNew[reading] * doubt(flags));
      // A form with affixes seldom outnumbers all the others of its stem. One that does is a name, like سامي.
      const lead = frequencies[word] / (2 * stemTokens[records[at + ANY_STEM]] + 4);
      if (!bold && lead > 1 && flags & ~((1 << ENDING) | DEFINITE)) shares[reading] /= lead * lead;
      total += shares[reading];
    }
    for (let reading = firsts[word]; reading < firsts[word + 1]; reading++) shares[reading] /= total;
  };

  for (let word = 0; word < words.length; word++) estimate(word, true);
  for (let word = 0; word < words.length; word++) tally(word, 1);
  for (let round = 0; round < ROUNDS; round++) {
    for (let word = 0; word < words.length; word++) {
      tally(word, -1);
      estimate(word, round < BOLD_ROUNDS);
      tally(word, 1);
    }
  }
  const events = new Counts();
  for (const [event, count] of seen.entries(NEGLIGIBLE)) events.add(event, count);
  return { events, sharesOf: (word) => shares.subarray(firsts[word], firsts[word + 1]) };
}
