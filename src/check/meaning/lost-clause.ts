/** Finds a stretch of a source that its translation has left out. */
import type { Range } from '../../text/tokens/token.ts';
import type { Reading } from './reading.ts';
import { hasLetters, lengthOf, type SenseWord } from './words.ts';

/** Even the surest word is left alone this often by a person, who has synonyms that the lexicon lacks. */
const SYNONYMS = 0.15;
/** Evidence is in log odds. A translated word speaks this much against its stretch being lost. */
const TRANSLATED = -1;
/** For each unit by which the log of the target's length falls short. */
const SHORTNESS = 8;
/** For each word of the target that translates nothing, and so may say the same in other words. */
const UNEXPLAINED = -1;
const LEAST_EVIDENCE = 3.4;
/** Added to both lengths, since those of short texts vary most. */
const LENGTH_SMOOTHING = 10;
/** In words. */
const [USUAL_TEXT, LONG_TEXT] = [15, 60];

/** By source word, what it says for its having been left out. */
function evidenceOf({ senses, lone, matches }: Reading): number[] {
  const uses = new Map<SenseWord, number>();
  for (const word of senses.source) uses.set(word, (uses.get(word) ?? 0) + 1);
  // Where a word comes twice and its translation once, either may be the lost one.
  const evidence = senses.source.map((word, at) =>
    hasLetters(word) ? TRANSLATED * Math.min(1, matches[at] / (uses.get(word) ?? 1)) : 0,
  );
  for (const { place, slack } of lone.source) evidence[place] = -Math.log(Math.min(1, slack + SYNONYMS));
  return evidence;
}

/** The places of its first word and after its last. */
export function findLostClause(reading: Reading): Range | undefined {
  const { senses, lone, meaning } = reading;
  if (lone.source.length === 0) return undefined;
  let best = { evidence: 0, start: 0, end: 0 };
  let [start, run] = [0, 0];
  evidenceOf(reading).forEach((evidence, at) => {
    if (run <= 0) [start, run] = [at, 0];
    run += evidence;
    if (run > best.evidence) best = { evidence: run, start, end: at + 1 };
  });
  const expected = meaning.lengthRatio * lengthOf(senses.source);
  const shortness = Math.log((expected + LENGTH_SMOOTHING) / (lengthOf(senses.target) + LENGTH_SMOOTHING));
  const unexplained = lone.target.filter(({ place }) => senses.target[place].letters.length > 3).length;
  // The longer a text, the less its length strays, and the more of its words are strange by chance.
  const scale = Math.sqrt(Math.min(senses.source.length, LONG_TEXT) / USUAL_TEXT);
  const evidence =
    best.evidence + SHORTNESS * shortness * scale + (UNEXPLAINED * unexplained) / Math.max(1, scale);
  return best.end > 0 && evidence >= LEAST_EVIDENCE ? [best.start, best.end] : undefined;
}
