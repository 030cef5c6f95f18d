/** What a corpus's word links say of the words of terms. */
import type { Lexicon } from '../../align/lexicon.ts';
import { sum } from '../../base/lists.ts';
import type { Term } from '../../check/terms/term.ts';
import { FIRST_WORD, UNKNOWN, type Vocabulary } from '../../text/vocabulary.ts';

export interface WordTranslation {
  word: string;
  probability: number;
}

/** Less than this is the aligner's noise. */
const LEAST = 0.001;
/** A translation that a word clearly has, and one that it mostly has. */
const CLEAR = 0.02;
const USUAL = 0.5;
const LINKED = 0.1;
/** Words that begin with the same so many letters count as forms of one. */
const STEM = 4;

const stemOf = (word: string): string =>
  word.normalize('NFD').replace(/\p{M}/gu, '').toLowerCase().slice(0, STEM);

export class Kinship {
  private readonly lexicon: Lexicon;
  private readonly source: Vocabulary;
  private readonly target: Vocabulary;
  private usualSources?: Int32Array;

  constructor(lexicon: Lexicon, source: Vocabulary, target: Vocabulary) {
    this.lexicon = lexicon;
    this.source = source;
    this.target = target;
  }

  /** The likeliest first. */
  translationsOf(word: string, least: number = LEAST): WordTranslation[] {
    const { starts, targets, forward } = this.lexicon.fields;
    const id = this.source.id(word);
    const found: WordTranslation[] = [];
    for (let entry = starts[id]; id !== UNKNOWN && entry < starts[id + 1]; entry++) {
      if (forward[entry] >= least && targets[entry] >= FIRST_WORD)
        found.push({ word: this.target.word(targets[entry]), probability: forward[entry] });
    }
    return found.sort((a, b) => b.probability - a.probability);
  }

  /** How often a source word is translated by any of these. */
  shareOf(word: string, translations: readonly string[]): number {
    const id = this.source.id(word);
    const known = new Set(translations.map((one) => this.target.id(one)));
    known.delete(UNKNOWN);
    return id === UNKNOWN ? 0 : sum(Array.from(known, (one) => this.lexicon.forward(id, one)));
  }

  /** Whether a target word also points back to the source word, as an article that merely goes with it does not. */
  isLinked(word: string, translation: string): boolean {
    return this.lexicon.reverse(this.source.id(word), this.target.id(translation)) >= LINKED;
  }

  /** The source word that a target word most surely translates. */
  sourceOf(word: string): string | undefined {
    const id = (this.usualSources ??= this.findUsualSources())[this.target.id(word)];
    return id === UNKNOWN ? undefined : this.source.word(id);
  }

  /** False for a word that is translated in quite another way than the term is, as Windows is beside window. */
  isFormOf(surface: string, { source, target }: Term): boolean | undefined {
    const [own, theirs] = [surface, source].map((text) => {
      const word = this.source.id(text) === UNKNOWN ? text.toLowerCase() : text;
      return this.translationsOf(word, CLEAR);
    });
    if (own.length === 0 || theirs.length === 0) return undefined;
    if (own[0].word === surface && /^\p{Lu}/u.test(surface)) return false;
    const stems = [...theirs.map(({ word }) => word), ...target.split(' ')].map(stemOf);
    const isShared = (word: string): boolean =>
      stems.some((stem) => stem.length > 2 && stemOf(word).startsWith(stem));
    if (own.some(({ word }) => isShared(word))) return true;
    // A rare word's links are too loose to tell.
    const isSure = own[0].probability > USUAL && this.sourceOf(own[0].word) === surface.toLowerCase();
    return isSure && own.length === 1 ? false : undefined;
  }

  private findUsualSources(): Int32Array {
    const { starts, targets, forward, reverse } = this.lexicon.fields;
    const [sources, merits] = [new Int32Array(this.target.size), new Float32Array(this.target.size)];
    for (let word = FIRST_WORD; word + 1 < starts.length; word++) {
      for (let entry = starts[word]; entry < starts[word + 1]; entry++) {
        const [translation, merit] = [targets[entry], forward[entry] * reverse[entry]];
        if (translation < FIRST_WORD || merit <= Math.max(CLEAR, merits[translation])) continue;
        [sources[translation], merits[translation]] = [word, merit];
      }
    }
    return sources;
  }
}
