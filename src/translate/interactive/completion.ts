/** Goes on from what a translator has typed. */
import { UserError } from '../../base/errors.ts';
import { sum } from '../../base/lists.ts';
import type { Forest } from '../../forest/forest.ts';
import { followPrefix, type Prefix, type Progress, restOf, startProgress } from '../../forest/prefix.ts';
import { pruneForest } from '../../forest/prune.ts';
import { findDemands } from '../../search/demands.ts';
import { styleOf } from '../../text/casing/line-style.ts';
import { LETTER_OR_DIGIT } from '../../text/characters.ts';
import { affixOf } from '../../text/segmenters/segmenter.ts';
import type { TargetIds, Word } from '../../text/target-ids.ts';
import { literal, type Token, wordOf } from '../../text/tokens/token.ts';
import { buildWords } from '../../text/word-parts/word-parts.ts';
import type { Engine } from '../engine.ts';
import type { Clause } from '../input/clause.ts';
import type { Input, InputReader } from '../input/reader.ts';
import { finishWord, type WordContext } from './word-finisher.ts';

type Frame = Parameters<InputReader['read']>[1];

/** In words. */
const LONGEST_PREFIX = 1000;
/** Of a clause's forest. It bounds the time that a key takes. */
const MOST_EDGES = 1000;
/** In letters. Shorter words come back in a sentence as a matter of course. */
const LONG_WORD = 5;
const SENTENCE_ENDS = /\p{Sentence_Terminal}(?= |$)|[。！？]/gu;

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

/** Joins stems and affixes. The typed word before them is whole, so it takes no ending. */
function wholeWords(parts: Word[], ids: TargetIds): Word[] {
  const texts = parts.map((part) => (typeof part === 'number' ? ids.text(part) : undefined));
  return buildWords(texts).flatMap(({ stem, end, text }) => {
    if (text === undefined) return parts[stem];
    return end === 1 && affixOf(texts[0] ?? '') === 'suffix' ? [] : ids.word(ids.of(text));
  });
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

/** Going by edits, a search cannot tell that a word which it still has to come was typed in another place. */
function withoutRepeated(coming: Word[], typed: string[], best: string[], ids: TargetIds): Word[] {
  const said = [...typed];
  const count = (words: string[], text: string): number => words.filter((word) => word === text).length;
  return coming.filter((word) => {
    const text = (typeof word === 'number' ? ids.text(word) : word.text).toLowerCase();
    const isDoubled = text === said.at(-1) && !best.some((one, at) => one === text && best[at + 1] === text);
    const isSpent = text.length >= LONG_WORD && count(typed, text) >= Math.max(1, count(best, text));
    if ((isDoubled || isSpent) && !(typeof word === 'object' && word.verbatim)) return false;
    return said.push(text);
  });
}

/** A line as it is searched. The clauses share `ids`. */
interface Reading {
  input: Input;
  ids: TargetIds;
  clauses: Clause[];
  /** By sentence, those of its clauses. */
  forests: Forest[][];
  words: WordContext;
  /** The words of the best translation, in lower case. */
  bestWords: string[];
  /** How many of them each of its sentences has. */
  bestLengths: number[];
}

/** The typed sentences that plainly translate the line's first, one for one, and so need no more following. */
function sentencesDone(
  typed: Token[][],
  { forests, bestLengths }: Reading,
): { sentences: number; words: number } {
  const sentences = Math.max(0, typed.length - 1);
  const [words, wanted] = [typed.map(({ length }) => length), bestLengths].map((all) =>
    sum(all.slice(0, sentences)),
  );
  const isPlain =
    bestLengths.length === forests.length &&
    sentences < forests.length &&
    Math.abs(words - wanted) <= 2 + wanted / 3;
  return isPlain ? { sentences, words } : { sentences: 0, words: 0 };
}

function prefixOf(tokens: Token[], partial: Token | undefined, ids: TargetIds): Prefix {
  const wanted = tokens.map(({ text }) => text.toLowerCase());
  const places = new Map<number, boolean[]>();
  const placesOf = (word: number): boolean[] => {
    const text = ids.text(word).toLowerCase();
    return wanted.map((own, at) => (tokens[at] === partial ? text.startsWith(own) : text === own));
  };
  // A word is tried at every position in turn.
  let [last, lastPlaces]: [number, boolean[]] = [-1, []];
  return {
    length: tokens.length,
    matches(position, word) {
      if (word !== last) places.set((last = word), (lastPlaces = places.get(word) ?? placesOf(word)));
      return lastPlaces[position];
    },
  };
}

/** Completes the translations of one line, for as long as the model does not change. */
export class Completer {
  private readonly engine: Engine;
  private readonly line: string;
  private readonly frame: Frame;
  private readonly best: string;
  private reading?: Reading;

  constructor(engine: Engine, line: string, frame: Frame, best: string) {
    this.engine = engine;
    this.line = line;
    this.frame = frame;
    this.best = best;
  }

  complete(typed: string): string {
    const best = /^\S/.test(typed) ? this.best.trimStart() : this.best;
    if (best.toLowerCase().startsWith(typed.toLowerCase())) return typed + best.slice(typed.length);
    const reading = (this.reading ??= this.read());
    // What ends as the model's translation does, with as many sentences, is finished.
    const [own, wanted] = [typed, best].map((text) => text.match(SENTENCE_ENDS)?.length ?? 0);
    const isEnded =
      own >= wanted && wanted > 0 && /\p{Sentence_Terminal}$/u.test(typed) && best.endsWith(typed.slice(-1));
    return isEnded && typed.length > best.length / 2 ? typed : this.follow(typed, reading);
  }

  private read(): Reading {
    const { engine, line } = this;
    const { target } = engine.writer;
    const input = engine.reader.read(line, this.frame);
    const ids = engine.ids.fresh();
    const clauses = engine.clausesOf(input, ids);
    const all = clauses.map(({ lattice }) =>
      pruneForest(engine.passes.decoder.search.decode(lattice), MOST_EDGES),
    );
    const forests = input.sentences.map(({ graphs }) => all.splice(0, graphs.length));
    const textsOf = (text: string): string[] => target.readWords(text).map((token) => token.text);
    const near = engine.matches.find(line, { skipSame: engine.skipSame }).map((match) => match.target);
    const words = {
      vocabulary: target.vocabulary,
      cutter: target.cutter,
      languageModel: engine.passes.languageModel,
      lexicon: engine.aligner.lexicon,
      sourceIds: input.sentences.flatMap(({ tokens }) =>
        tokens.map((token) => engine.reader.vocabulary.id(wordOf(token))),
      ),
      atHand: [line, this.best, ...near].flatMap(textsOf),
    };
    const bestWords = textsOf(this.best).map((text) => text.toLowerCase());
    const bestLengths = target.readSentences(this.best).map(({ length }) => length);
    return { input, ids, clauses, forests, words, bestWords, bestLengths };
  }

  private follow(given: string, reading: Reading): string {
    const { input, clauses, ids, words: context, bestWords } = reading;
    const { writer } = this.engine;
    const { cutter } = writer.target;
    const tokens = writer.target.readWords(given);
    if (tokens.length > LONGEST_PREFIX)
      throw new UserError(`a prefix may have at most ${LONGEST_PREFIX} words`);
    const isInWord = tokens.at(-1)?.end === given.length && LETTER_OR_DIGIT.test(given.slice(-1));
    const partial = isInWord ? tokens.at(-1) : undefined;
    const done = sentencesDone(writer.target.readSentences(given), reading);
    const guess = (begun: Token): string =>
      finishWord(
        begun.text,
        tokens.slice(0, -1).map(({ text }) => ids.of(text)),
        context,
      );
    const progressOf = (read: Token[]): Progress => {
      const prefix = prefixOf((cutter?.cutTokens(read) ?? read).slice(done.words), partial, ids);
      return reading.forests
        .slice(done.sentences)
        .flat()
        .reduce((before, forest) => followPrefix(forest, prefix, before), startProgress(prefix));
    };
    // Half a word cannot be cut into parts. So it is first finished: as a word that was coming, if one fits.
    const early =
      cutter &&
      partial &&
      (wholeWords(
        restOf(progressOf(tokens.slice(0, -1))).map((id) => ids.word(id)),
        ids,
      )
        .map((word) => (typeof word === 'number' ? ids.text(word) : word.text))
        .find((text) => text.startsWith(partial.text)) ??
        guess(partial));
    const progress = progressOf(early ? tokens.with(-1, { ...partial, text: early }) : tokens);
    const finished = partial && !early && progress.last !== undefined ? [progress.last] : [];
    const said = tokens.slice(0, tokens.length - finished.length).map(({ text }) => text);
    let typed = given;
    if (partial && finished.length === 0) {
      const word = early ?? guess(partial);
      typed += word.slice(partial.text.length);
      said[said.length - 1] = word;
    }

    // The typed words are written too, for the sake of the spaces, capitals and marks that follow them.
    const before = said.map((text) => {
      const word = ids.word(ids.of(text));
      return typeof word === 'number' ? word : literal(text);
    });
    const coming = wholeWords(wordsOf([...finished, ...restOf(progress)], clauses, ids), ids);
    const begun = coming.slice(0, finished.length);
    // A word that is being finished counts as typed, whole.
    const whole =
      typed +
      begun.map((word) => (typeof word === 'object' ? word.text.slice(partial?.text.length) : '')).join('');
    const spent = [...said, ...finished.map((id) => ids.text(id))].map((text) => text.toLowerCase());
    const rest = withoutRepeated(
      withKeptSpans(input, whole, coming.slice(finished.length)),
      spent,
      bestWords,
      ids,
    );
    const words = [...before, ...begun, ...rest];
    const style = styleOf(input.sentences.at(-1)?.tokens ?? []);
    const { text, ranges } = writer.writeWords(words, input, [
      { words: words.length, source: input.text, style },
    ]);
    if (partial && finished.length > 0)
      return typed + text.slice(ranges[before.length][0] + partial.end - partial.start);
    if ((tokens.at(-1)?.end ?? 0) === given.length) return typed + text.slice(ranges[before.length - 1]?.[1]);
    // A space or a mark has been typed after the last word, and stands for whatever would come there.
    const next = ranges.at(before.length)?.[0] ?? text.length;
    return typed + (/\S$/.test(typed) && text[next - 1] === ' ' ? ' ' : '') + text.slice(next);
  }
}
