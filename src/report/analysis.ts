/** What is this job? Its words by match band, what the model lacks, and where to start. */
import { needsTranslation, type Segment } from '../documents/document.ts';
import type { Translator } from '../translate/translator.ts';
import { type Band, bandsFrom, isIn } from './bands.ts';
import { translateFirst } from './first.ts';
import { type Counted, frequentPhrases, unknownWords } from './phrases.ts';
import { type Unit, unitsOf } from './units.ts';

export interface Volume {
  segments: number;
  /** In a script without spaces, each letter is one. */
  words: number;
  /** Without spaces. */
  characters: number;
}

export interface Breakdown extends Volume {
  /** Later copies of a segment that has no exact match. They are in no band. */
  repetitions: Volume;
  bands: (Band & Volume)[];
  /** Segments that are translated already, or locked. They are in no other figure. */
  done: number;
}

export interface FirstSegment extends Pick<Segment, 'line' | 'place'> {
  file: string;
  /** Its place among the file's segments, from 0. */
  index: number;
  source: string;
  /** How many words' work it saves in the rest of the job, and in how many segments. */
  gain: number;
  helps: number;
}

export interface Analysis extends Breakdown {
  files: (Breakdown & { file: string })[];
  /** Outside the exact matches, and the commonest first. */
  unknown: Counted[];
  /** Frequent phrases that the glossary lacks, with what the model makes of each. */
  phrases: (Counted & { translation: string })[];
  /** In the order in which to translate them. */
  first: FirstSegment[];
}

type PlacedUnit = Unit & Omit<FirstSegment, 'source' | 'gain' | 'helps'> & { copies: number };

/** As CAT tools have them. */
const BANDS = bandsFrom([100, 95, 85, 75, 50, 0]);
const LISTED = 30;

const nothing = (): Volume => ({ segments: 0, words: 0, characters: 0 });
const emptyBreakdown = (): Breakdown => ({
  ...nothing(),
  repetitions: nothing(),
  bands: BANDS.map((band) => ({ ...band, ...nothing() })),
  done: 0,
});

function addTo(breakdown: Breakdown, { words, characters, similarity }: Unit, isRepeated: boolean): void {
  const bands = breakdown.bands.filter((band) => isIn(similarity, band));
  for (const volume of [breakdown, ...(isRepeated && similarity < 100 ? [breakdown.repetitions] : bands)]) {
    volume.segments++;
    volume.words += words;
    volume.characters += characters;
  }
}

/** Takes a job's files one by one. */
export class Analyzer {
  private readonly translator: Translator;
  private readonly total = emptyBreakdown();
  private readonly files: Analysis['files'] = [];
  private readonly units = new Map<string, PlacedUnit>();

  constructor(translator: Translator) {
    this.translator = translator;
  }

  add(file: string, segments: readonly Segment[]): this {
    const own = { file, ...emptyBreakdown() };
    segments.forEach((segment, index) => {
      if (!needsTranslation(segment)) {
        own.done++;
        return;
      }
      for (const unit of unitsOf(segment, this.translator)) {
        const { line, place } = segment;
        const earlier = this.units.get(unit.text);
        if (earlier) earlier.copies++;
        else this.units.set(unit.text, { ...unit, file, index, line, ...(place && { place }), copies: 1 });
        for (const breakdown of [own, this.total]) addTo(breakdown, unit, !!earlier);
      }
    });
    this.total.done += own.done;
    this.files.push(own);
    return this;
  }

  result(): Analysis {
    const units = [...this.units.values()];
    return {
      ...this.total,
      files: this.files,
      unknown: unknownWords(units.filter(({ similarity }) => similarity < 100)),
      phrases: frequentPhrases(units, LISTED).map((phrase) => ({
        ...phrase,
        translation: this.translator.translate(phrase.text),
      })),
      first: translateFirst(units, LISTED).map(
        ({ unit: { file, index, line, place, text }, gain, helps }) => ({
          ...{ file, index, line, ...(place && { place }) },
          ...{ source: text, gain, helps },
        }),
      ),
    };
  }
}
