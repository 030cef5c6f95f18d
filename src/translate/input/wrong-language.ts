/**
 * Tells text in another language from text on another subject. Long words change with the subject, but the
 * short and the commonest words of a language are in all its texts, and a sample of the corpus holds them.
 */
import { sum } from '../../base/lists.ts';
import type { Memory } from '../../memory/memory.ts';
import { UNSPACED } from '../../text/characters.ts';

/** In scripts without spaces, each letter counts as a word. */
const WORD = new RegExp(String.raw`${UNSPACED}|[\p{L}--${UNSPACED}]+`, 'gv');
const PUNCTUATION = /[^\p{L} \u200b'’]+/u;
/** Fewer words between marks are a name, a label or code, and not prose. */
const SHORTEST_RUN = { spaced: 3, unspaced: 6 };
const ENDS_UNSPACED = new RegExp(`${UNSPACED}$`, 'v');

/** How much of the corpus is read, in bytes. */
const SAMPLE_SIZE = 200_000;
/** A corpus with fewer words says too little about its language. */
const FEWEST_SAMPLE_WORDS = 1000;
/** The commonest words make up this share of the corpus. */
const COMMON_SHARE = 0.4;

/** A text is judged by its start: so many words, among so many characters. */
const ENOUGH = { words: 300, characters: 50_000 };
const FEWEST_STRANGE_WORDS = 8;
/** Text from another field scores up to about 0.15, and a related language from about 0.3. */
const THRESHOLD = 0.23;
/** So many short words may be strange by chance, which matters in a text of a sentence or two. */
const BY_CHANCE = 7;

/** The runs of prose in a text, each as its words without those in capitals, which may be names. */
function proseOf(text: string): string[][] {
  return text
    .normalize()
    .replace(/\p{M}/gu, '')
    .split(PUNCTUATION)
    .map((run) => (run.match(WORD) ?? []).filter((word) => word === word.toLowerCase()))
    .filter(
      (words) => words.length >= SHORTEST_RUN[ENDS_UNSPACED.test(words[0] ?? '') ? 'unspaced' : 'spaced'],
    );
}

/** Those at most a letter longer than the shortest quarter, since languages differ in what is short. */
function shortOnes(words: string[]): string[] {
  const lengths = Int32Array.from(words, ({ length }) => length).sort();
  const longest = lengths[Math.floor(lengths.length / 4)] + 1;
  return words.filter(({ length }) => length <= longest);
}

const shareOf = (words: string[], test: (word: string) => boolean): number =>
  words.filter(test).length / words.length;

const thresholdFor = (short: string[]): number => THRESHOLD + BY_CHANCE / short.length;

/** What a model's source language looks like. */
class Profile {
  private readonly counts = new Map<string, number>();
  private readonly common = new Set<string>();
  /** The share of new text's short words that the sample should lack: those that it has just once (Good 1953). */
  private readonly usualShare: number;

  constructor(sample: string) {
    const words = proseOf(sample).flat();
    for (const word of words) this.counts.set(word, (this.counts.get(word) ?? 0) + 1);
    let covered = 0;
    for (const [word, count] of [...this.counts].sort(([, a], [, b]) => b - a)) {
      if (covered >= COMMON_SHARE * words.length) break;
      this.common.add(word);
      covered += count;
    }
    this.usualShare = shareOf(shortOnes(words), (word) => this.counts.get(word) === 1);
  }

  /** The short words that show `words` to be another language, or none. */
  strangeWords(words: string[]): string[] {
    if (sum([...this.counts.values()]) < FEWEST_SAMPLE_WORDS) return [];
    const short = shortOnes(words);
    const strange = short.filter((word) => !this.counts.has(word));
    const score =
      strange.length / short.length - this.usualShare - shareOf(words, (word) => this.common.has(word));
    const distinct = [...new Set(strange)];
    const isForeign = score > thresholdFor(short);
    return isForeign && distinct.length >= FEWEST_STRANGE_WORDS ? distinct : [];
  }
}

const profiles = new WeakMap<Memory, Profile>();

function nameOf(code: string): string {
  try {
    return new Intl.DisplayNames('en', { type: 'language' }).of(code) ?? code;
  } catch {
    // Users may make up codes.
    return code;
  }
}

/** Gathers the start of a text, and judges it once. A model without a memory has nothing to judge by. */
export class LanguageWatch {
  private readonly memory: Memory | undefined;
  private readonly language: string;
  /** A run that repeats is no further evidence. */
  private readonly runs = new Set<string>();
  private readonly words: string[] = [];
  private characters = 0;

  constructor(memory: Memory | undefined, language: string) {
    this.memory = memory;
    this.language = language;
  }

  get hasEnough(): boolean {
    return this.words.length >= ENOUGH.words || this.characters >= ENOUGH.characters;
  }

  add(texts: readonly string[]): this {
    for (const text of texts) {
      if (this.hasEnough) break;
      for (const run of proseOf(text.slice(0, ENOUGH.characters))) {
        if (!this.runs.has(run.join(' '))) this.words.push(...run);
        this.runs.add(run.join(' '));
      }
      this.characters += text.length;
    }
    return this;
  }

  warning(): string | undefined {
    const { memory, words } = this;
    if (!memory || words.length < FEWEST_STRANGE_WORDS) return undefined;
    // No score is above 1, so a short text is spared the reading of the sample.
    if (thresholdFor(shortOnes(words)) >= 1) return undefined;
    const profile = profiles.get(memory) ?? new Profile(memory.sampleSources(SAMPLE_SIZE).join('\n'));
    profiles.set(memory, profile);
    const strange = profile.strangeWords(words).slice(0, 3);
    if (strange.length === 0) return undefined;
    return (
      `The text does not look like ${nameOf(this.language)}, which this model translates: ` +
      `it is full of words such as ${strange.map((word) => `"${word}"`).join(', ')}. Check the model and the text`
    );
  }
}
