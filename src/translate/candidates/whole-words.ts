/** Makes words of what the search wrote in parts: a stem and its affixes, or the nouns of a compound. */
import type { CandidateWord } from '../../rerank/candidate.ts';
import { ORIGINS } from '../../text/origins.ts';
import { affixOf } from '../../text/segmenters/segmenter.ts';
import { isNew, type Word } from '../../text/target-ids.ts';
import { literal, type Token } from '../../text/tokens/token.ts';
import { type BuiltWord, buildWords } from '../../text/word-parts/word-parts.ts';
import type { Clause } from '../input/clause.ts';

/** A term or a kept span is one word. */
export interface DraftWord extends Pick<CandidateWord, 'id' | 'origin' | 'occurrences'> {
  word: Word;
  /** The tokens that it is linked to. */
  sources: Token[];
  confidence: number;
}

/** A form that the corpus lacks is this much less often right than its stem and affix would suggest. */
const TRUST_IN_NEW_FORM = 0.2;

/** Nouns without a hyphen are a compound only if their sources are neighbours: not "dem Benutzer Zugriff geben". */
const areNeighbours = (first: DraftWord, last: DraftWord): boolean =>
  first.sources.some(({ end }) => last.sources.some(({ start }) => start === end + 1));

function findCompounds(parts: readonly DraftWord[], { ids, compounds }: Clause): BuiltWord[] {
  const textAt = (at: number): string =>
    parts[at]?.origin === 'rule' && typeof parts[at].word === 'number' ? ids.text(parts[at].id) : '';
  const words: BuiltWord[] = [];
  for (let start = 0; start < parts.length; start = words[words.length - 1].end) {
    const last = start + (textAt(start + 1) === '-' ? 2 : 1);
    // The Mail of E-Mail is no word of its own.
    const isFree = textAt(start - 1) !== '-' || textAt(start - 2).length > 1;
    const mayJoin = isFree && textAt(last) && (last > start + 1 || areNeighbours(parts[start], parts[last]));
    const text = mayJoin ? compounds?.close(textAt(start), textAt(last)) : undefined;
    words.push(text ? { start, end: last + 1, stem: last, text } : { start, end: start + 1, stem: start });
  }
  return words;
}

/** It also says where each word's stem was. What is forced or copied is joined to nothing. */
export function joinParts(parts: DraftWord[], clause: Clause): { words: DraftWord[]; stems: number[] } {
  const { ids, hasWordParts, compounds } = clause;
  if (!hasWordParts && !compounds) return { words: parts, stems: [...parts.keys()] };
  const texts = parts.map(({ id, origin }) =>
    ORIGINS[origin].isForced || origin === 'unknown' ? undefined : ids.text(id),
  );
  const built = hasWordParts ? buildWords(texts) : findCompounds(parts, clause);
  const words = built.map(({ start, end, stem, text }): DraftWord => {
    if (text === undefined) return parts[stem];
    const own = parts.slice(start, end);
    const id = ids.of(text);
    const affix = affixOf(texts[stem] ?? '');
    const isBuilt = isNew(id) && !affix;
    return {
      ...parts[stem],
      id,
      word: affix ? { ...literal(text), affix } : ids.word(id),
      sources: [...new Set(own.flatMap((part) => part.sources))],
      origin: isBuilt ? 'built' : parts[stem].origin,
      confidence:
        Math.min(...own.map((part) => part.confidence)) * (isBuilt && hasWordParts ? TRUST_IN_NEW_FORM : 1),
    };
  });
  return { words, stems: built.map(({ stem }) => stem) };
}
