/** Is it good enough? A model's translations against references, beside the untouched matches of its memory. */
import { UserError } from '../base/errors.ts';
import { range } from '../base/lists.ts';
import type { Flag, FlagKind } from '../check/index.ts';
import { segmentKey } from '../memory/pairs.ts';
import { sumStatistics } from '../metrics/metric.ts';
import { openTestSets } from '../metrics/test-set.ts';
import type { ScoredGroup, Scores, Trial } from '../model/trial.ts';
import type { Translator } from '../translate/translator.ts';
import { bandsFrom, isIn } from './bands.ts';

export interface TestSegment {
  source: string;
  /** Every segment has as many. */
  references: string[];
}

/** Plain data, so it can come from another thread. */
export interface Attempt extends TestSegment {
  translation: string;
  flags: Flag[];
  unknown: string[];
  /** The nearest stored pair. Its `similarity` is 100 if the translation is a stored one. */
  match?: { source: string; target: string; similarity: number };
}

export interface Example extends Attempt {
  /** Why it is shown. */
  kind: 'typical' | 'worst' | 'flagged' | 'match was better';
  chrf: number;
}

export interface Evaluation extends Trial {
  /** How many segments have a flag of each kind, the commonest first. */
  faults: { kind: FlagKind; segments: number }[];
  examples: Example[];
  /** Of BLEU, chrF and TER. Scores are comparable only if these agree. */
  signatures: string[];
}

const BANDS = bandsFrom([100, 85, 70, 0]);
const EXAMPLES_OF_A_KIND = 3;
/** In chrF. */
const CLEARLY_BETTER = 10;

export const isScorable = ({ source, references }: TestSegment): boolean =>
  source.trim() !== '' && references.some((reference) => reference.trim() !== '');

export function attempt(translator: Translator, { source, references }: TestSegment): Attempt {
  const { text, flags, unknown, phrases } = translator.explain(source);
  const nearest = translator.matches(source, { limit: 1, least: 1 }).at(0);
  const isStored = phrases.length === 1 && phrases[0].origin === 'memory';
  const match = nearest && {
    source: nearest.source,
    target: nearest.target,
    similarity: isStored ? 100 : nearest.similarity,
  };
  return { source, references, translation: text, flags, unknown, ...(match && { match }) };
}

/** Scores any of the segments of one system's output. */
type Scorer = (segments: number[]) => Scores;

function chooseExamples(attempts: readonly Attempt[], model: Scorer, match: Scorer): Example[] {
  const scored = attempts
    .map((one, at) => ({ one, chrf: model([at]).chrf, lead: match([at]).chrf - model([at]).chrf }))
    .sort((a, b) => a.chrf - b.chrf);
  const shown = new Set<Attempt>();
  const take = (kind: Example['kind'], from: typeof scored): Example[] =>
    from
      .filter(({ one }) => !shown.has(one))
      .slice(0, EXAMPLES_OF_A_KIND)
      .map(({ one, chrf }) => {
        shown.add(one);
        return { kind, ...one, chrf };
      });
  const quartiles = new Set([0.75, 0.5, 0.25].map((share) => scored[Math.floor(share * scored.length)]));
  const faulty = scored.filter(({ chrf }) => chrf < 100);
  return [
    ...take('typical', [...quartiles]),
    // A label of one word scores nothing for a synonym, and shows little.
    ...take(
      'worst',
      faulty.filter(({ one }) => one.source.length >= 20),
    ),
    ...take('flagged', faulty.filter(({ one }) => one.flags.length > 0).reverse()),
    ...take(
      'match was better',
      faulty.filter(({ lead }) => lead > CLEARLY_BETTER).sort((a, b) => b.lead - a.lead),
    ),
  ];
}

export async function scoreAttempts(
  attempts: readonly Attempt[],
  { pretokenized }: { pretokenized: boolean },
): Promise<Evaluation> {
  if (attempts.length === 0) throw new UserError('there is no pair with text on both sides to evaluate on');
  const systems = [attempts.map((one) => one.translation), attempts.map((one) => one.match?.target ?? '')];
  const count = attempts.reduce((most, { references }) => Math.max(most, references.length), 0);
  // A reference that a segment lacks is its first once more, which changes no score.
  const references = range(count).map((nth) =>
    attempts.map((one) => [one.references.at(nth), ...one.references].find((line) => line?.trim()) ?? ''),
  );
  const sets = await openTestSets(systems, references, {
    metrics: ['bleu', 'chrf', 'ter'],
    tokenize: pretokenized ? 'none' : undefined,
  });
  let signatures: string[] = [];
  const [model, match] = systems.map((lines): Scorer => {
    const statistics = sets.map((set) => set.statistics(lines));
    signatures = sets.map((set, nth) => set.report(statistics[nth]).signature);
    const isRight = (at: number): boolean =>
      references.some((all) => segmentKey(all[at]) === segmentKey(lines[at]));
    return (segments) => {
      const [bleu, chrf, ter] = sets.map(({ metric }, nth) =>
        metric.score(sumStatistics(statistics[nth], metric.size, segments)),
      );
      return { bleu, chrf, ter, unedited: segments.filter(isRight).length };
    };
  });
  const group = (segments: number[]): ScoredGroup => ({
    segments: segments.length,
    model: model(segments),
    match: match(segments),
  });
  const all = range(attempts.length);
  const faults = new Map<FlagKind, number>();
  for (const { flags } of attempts)
    for (const kind of new Set(flags.map((flag) => flag.kind))) faults.set(kind, (faults.get(kind) ?? 0) + 1);
  return {
    ...group(all),
    bands: BANDS.flatMap((band) => {
      const segments = all.filter((at) => isIn(attempts[at].match?.similarity ?? 0, band));
      return segments.length > 0 ? { ...band, ...group(segments) } : [];
    }),
    flagged: attempts.filter(({ flags }) => flags.length > 0).length,
    withUnknown: attempts.filter(({ unknown }) => unknown.length > 0).length,
    faults: Array.from(faults, ([kind, segments]) => ({ kind, segments })).sort(
      (a, b) => b.segments - a.segments,
    ),
    examples: chooseExamples(attempts, model, match),
    signatures,
  };
}

/** On this thread. Segments without text on both sides are left out. */
export function evaluateSegments(
  translator: Translator,
  segments: readonly TestSegment[],
): Promise<Evaluation> {
  return scoreAttempts(
    segments.filter(isScorable).map((segment) => attempt(translator, segment)),
    translator,
  );
}
