/** Reads a source and a translation for the checks of meaning, as the search would read that source. */
import type { Meaning } from '../../check/meaning/meaning.ts';
import type { MeaningReader, PlacedWord } from '../../check/meaning/meaning-reader.ts';
import { BLANK, type BySide } from '../../check/meaning/words.ts';
import type { Lattice } from '../../lattice/lattice.ts';
import type { ExactMatches } from '../../memory/exact/exact.ts';
import { lettersIn } from '../../text/segmenters/word-shape.ts';
import type { TextModel } from '../../text/text-model.ts';
import type { Range } from '../../text/tokens/token.ts';
import { UNKNOWN } from '../../text/vocabulary.ts';
import type { Clause } from '../input/clause.ts';

/** Of rival segmentations, that of the first segmenter. */
function firstPath({ arcs, arcStarts, finalNode }: Lattice): number[] {
  const path: number[] = [];
  for (let node = 0; node < finalNode; node = arcs[arcStarts[node]].to) path.push(arcStarts[node]);
  return path;
}

export interface PairReaderParts {
  meaning: Meaning;
  clausesOf: (line: string) => Clause[];
  target: TextModel;
  exact: ExactMatches;
}

export class PairReader implements MeaningReader {
  readonly meaning: Meaning;
  private readonly parts: PairReaderParts;

  constructor(parts: PairReaderParts) {
    this.meaning = parts.meaning;
    this.parts = parts;
  }

  isStored(source: string, target: string): boolean {
    return this.parts.exact.holds(source, target);
  }

  findBuilt(target: string): Range[] {
    const { cutter } = this.parts.target;
    if (!cutter) return [];
    return this.parts.target.readWords(target).flatMap(({ text, start, end }): Range[] => {
      const { id } = this.meaning.words.target.ofText(text);
      const isBuilt =
        id === UNKNOWN
          ? [text, text.toLowerCase()].some((form) => cutter.cut(form).length > 1)
          : id >= cutter.firstPart;
      return isBuilt ? [[start, end]] : [];
    });
  }

  read(source: string, target: string): BySide<PlacedWord[]> {
    const written = this.parts.target.read(target).map(({ text, start, end }): PlacedWord => ({
      sense: this.meaning.words.target.ofText(text),
      range: [start, end],
    }));
    const used = new Set(written.map(({ sense }) => sense.letters));
    // The target's tokeniser may cut a word of another script differently.
    const isWritten = (word: string): boolean =>
      used.has(word) || (/\p{Lo}/u.test(word) && target.includes(word));
    const offered = new Set<string>();
    const read = this.parts.clausesOf(source).flatMap((clause) => {
      const settled = new Set<number>();
      // The words of a date or an amount come from the locale, and not from the corpus.
      for (const { value, spelling = '' } of clause.tokens)
        for (const word of (value && spelling.match(/\p{L}+/gu)) ?? []) offered.add(word.toLowerCase());
      for (const { term } of clause.tokens)
        for (const { written } of term?.choices ?? [])
          for (const word of written.spelling?.toLowerCase().split(/[^\p{L}\p{M}\p{N}]+/u) ?? [])
            offered.add(word);
      for (const { arcs, words, origin } of clause.lattice.offers) {
        const letters = words.map((id) => clause.ids.text(id).toLowerCase());
        // Whether a term was used is another check's to say.
        if (origin !== 'glossary' && !letters.every(isWritten)) continue;
        for (const word of letters) offered.add(word);
        if (origin !== 'transliteration') for (const arc of arcs) settled.add(arc);
      }
      return firstPath(clause.lattice).map((arc) => {
        const word = this.wordOf(clause, arc, isWritten);
        return settled.has(arc) ? { sense: BLANK, range: word.range } : word;
      });
    });
    return {
      source: read,
      target: written.map((word) => (offered.has(word.sense.letters) ? { ...word, sense: BLANK } : word)),
    };
  }

  private wordOf({ lattice, tokens }: Clause, arc: number, isWritten: (word: string) => boolean): PlacedWord {
    const { text, start, end, guessedWord } = tokens[arc];
    const { word, isSimilar, demand } = lattice.arcs[arc];
    const { words } = this.meaning;
    const sense = isSimilar ? words.source.ofId(word) : words.source.ofText(text);
    const range = guessedWord ?? [start, end];
    const isSpelt = lattice.offers.some(
      ({ arcs, origin }) => origin === 'transliteration' && arcs[0] === arc,
    );
    if (isSimilar === true || isSpelt) return { sense, range, fallback: 'guess' };
    // A name, a code or a word that the target language has is rightly copied.
    const isOrdinary =
      demand === undefined && /^[\p{Ll}\p{Lo}][\p{L}\p{M}]*$/u.test(text) && lettersIn(text) > 2;
    const isCopied = isOrdinary && isWritten(text) && words.target.ofText(text).id === UNKNOWN;
    return isCopied ? { sense, range, fallback: 'copy' } : { sense, range };
  }
}
