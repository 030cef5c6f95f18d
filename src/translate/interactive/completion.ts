/** Goes on from what a translator has typed. */
import { UserError } from '../../base/errors.ts';
import { followPrefix, type Prefix, restOf, startProgress } from '../../forest/prefix.ts';
import type { Decoder } from '../../search/decoder.ts';
import { findDemands } from '../../search/demands.ts';
import { styleOf } from '../../text/casing/line-style.ts';
import { LETTER_OR_DIGIT } from '../../text/characters.ts';
import type { TargetIds, Word } from '../../text/target-ids.ts';
import { literal, type Token } from '../../text/tokens/token.ts';
import type { Clause } from '../input/clause.ts';
import type { Input } from '../input/reader.ts';
import type { OutputWriter } from '../output/writer.ts';

/** In words. */
const LONGEST_PREFIX = 1000;

/** Terms, kept spans and copies are written from their tokens. */
function wordsOf(symbols: number[], clauses: readonly Clause[], ids: TargetIds): Word[] {
  const words: (Word | undefined)[] = symbols.map((id) => ids.word(id));
  for (const { lattice, tokens, written } of clauses) {
    symbols.forEach((id, at) => {
      const copied = typeof words[at] === 'object' && lattice.arcs.findIndex(({ copy }) => copy === id);
      if (copied !== false && copied >= 0) words[at] = tokens[copied];
    });
    const forced = written.flatMap((word, arc) => (word ? arc : []));
    findDemands(lattice, forced, symbols).forEach((arc, at, met) => {
      if (arc !== undefined) words[at] = arc === met[at - 1] ? undefined : written[arc];
    });
  }
  return words.filter((word) => word !== undefined);
}

/** What follows the typed text, mended to give each kept span once: the edits may have passed over one, or its twin. */
function withKeptSpans({ sentences }: Input, typed: string, coming: Word[]): Word[] {
  const kept = sentences.flatMap(({ tokens }) => tokens.filter((token) => token.verbatim));
  const isOf = (word: Word, span: Token): boolean => typeof word === 'object' && word.start === span.start;
  const absent = kept.filter((span) => !coming.some((word) => isOf(word, span)));
  let unclaimed = typed;
  const written = [...new Set([...absent, ...kept])].filter(({ text }) => {
    const isTyped = unclaimed.includes(text);
    unclaimed = unclaimed.replace(text, ' ');
    return isTyped;
  });
  return [...absent, ...coming].filter((word) => !written.some((span) => isOf(word, span)));
}

/** The clauses share `ids`. */
export function complete(
  typed: string,
  { input, clauses, ids }: { input: Input; clauses: readonly Clause[]; ids: TargetIds },
  decoder: Decoder,
  writer: OutputWriter,
): string {
  const tokens = writer.target.read(typed);
  if (tokens.length > LONGEST_PREFIX)
    throw new UserError(`a prefix may have at most ${LONGEST_PREFIX} words`);
  const end = tokens.at(-1)?.end ?? 0;
  const partial = end === typed.length && LETTER_OR_DIGIT.test(typed.slice(-1)) ? tokens.at(-1) : undefined;
  const wanted = tokens.map(({ text }) => text.toLowerCase());
  const texts = new Map<number, string>();
  const prefix: Prefix = {
    length: tokens.length,
    matches(position, word) {
      let text = texts.get(word);
      if (text === undefined) texts.set(word, (text = ids.text(word).toLowerCase()));
      return tokens[position] === partial ? text.startsWith(wanted[position]) : text === wanted[position];
    },
  };
  const progress = clauses.reduce(
    (before, { lattice }) => followPrefix(decoder.search.decode(lattice), prefix, before),
    startProgress(prefix),
  );

  // The typed words are written too, for the sake of the spaces, capitals and marks that follow them.
  const finished = partial && progress.last !== undefined ? [progress.last] : [];
  const given = tokens.slice(0, tokens.length - finished.length).map(({ text }) => {
    const word = ids.word(ids.of(text));
    return typeof word === 'number' ? word : literal(text);
  });
  const coming = wordsOf([...finished, ...restOf(progress)], clauses, ids);
  const begun = coming.slice(0, finished.length);
  // A word that is being finished counts as typed, whole.
  const whole =
    typed +
    begun.map((word) => (typeof word === 'object' ? word.text.slice(partial?.text.length) : '')).join('');
  const words = [...given, ...begun, ...withKeptSpans(input, whole, coming.slice(finished.length))];
  const style = styleOf(input.sentences.at(-1)?.tokens ?? []);
  const { text, ranges } = writer.writeWords(words, input, [
    { words: words.length, source: input.text, style },
  ]);
  if (partial && finished.length > 0)
    return typed + text.slice(ranges[given.length][0] + partial.end - partial.start);
  const lastEnd = ranges[given.length - 1]?.[1] ?? 0;
  if (end === typed.length) return typed + text.slice(lastEnd);
  // A space or a mark has been typed after the last word, and stands for whatever would come there.
  const next = ranges.at(given.length)?.[0] ?? text.length;
  return typed + (/\S$/.test(typed) && text[next - 1] === ' ' ? ' ' : '') + text.slice(next);
}
