/** Whether two tokens touch, learnt by letting every gap in the corpus vote. */
import { IntList } from '../../base/lists.ts';
import { PairIndex } from '../../base/pair-index.ts';
import { LETTER_OR_DIGIT, UNSPACED } from '../characters.ts';
import { type Forms, TOUCHES_PREVIOUS } from '../tokens/forms.ts';
import type { Vocabulary } from '../vocabulary.ts';

export interface SpacingFields {
  /** A pair index. Each side is a word's id or one of the negative classes below. */
  gapLefts: Int32Array;
  gapRights: Int32Array;
  gapSlots: Int32Array;
  /** For each pair, how much more often it touches than not. */
  gapVotes: Int32Array;
  /** Most words are in a script without spaces. */
  unspaced: boolean;
}

export interface Neighbour {
  id: number;
  text: string;
}

const ANY_WORD = -1;
const SPACED_WORD = -2;
const UNSPACED_WORD = -3;
const NUMBER = -4;

/** The net votes that it takes to overrule a more general decision. */
const OVERRULE = 2;

const CLITIC = /^'|'$|^n't$/i;
const STARTS_UNSPACED = new RegExp(`^${UNSPACED}`, 'v');
const CLINGS_RIGHT = /^[\p{Ps}\p{Pi}\p{Sc}¿¡#@/\\_-]$|.'$/u;
const CLINGS_LEFT = /^[\p{Pe}\p{Pf}\p{Terminal_Punctuation}%‰°®™²³/\\_]|^-$|^'|^n't$/iu;

/** Punctuation, symbols and clitics each stand for themselves; other words share a class. */
function classOf(id: number, text: string): number {
  if (!LETTER_OR_DIGIT.test(text) || CLITIC.test(text) || /^\p{No}$/u.test(text)) return id;
  return STARTS_UNSPACED.test(text) ? UNSPACED_WORD : /^[-−]?\p{Nd}/u.test(text) ? NUMBER : SPACED_WORD;
}

/** `words` has the id of every item of the corpus. */
export function learnSpacing(
  { lines: { items, starts } }: Forms,
  words: Int32Array,
  vocabulary: Vocabulary,
): SpacingFields {
  const classes = Int32Array.from({ length: vocabulary.size }, (_, id) => classOf(id, vocabulary.word(id)));
  const pairs = new PairIndex();
  const votes = new IntList();
  const cast = (left: number, right: number, vote: number): void => {
    const pair = pairs.add(left, right);
    if (pair === votes.length) votes.push(0);
    votes.items[pair] += vote;
  };
  for (let line = 0; line + 1 < starts.length; line++) {
    for (let at = starts[line] + 1; at < starts[line + 1]; at++) {
      const left = classes[words[at - 1]];
      const right = classes[words[at]];
      const vote = items[at] & TOUCHES_PREVIOUS ? 1 : -1;
      cast(left, right, vote);
      // Two marks that touch do not show which one clings, but a space shows that neither does.
      if (left >= 0 && right >= 0 && vote < 0) {
        cast(left, ANY_WORD, vote);
        cast(ANY_WORD, right, vote);
      }
      if (left < 0 === right < 0) continue;
      cast(Math.max(left, ANY_WORD), Math.max(right, ANY_WORD), vote);
      // Beside a script without spaces, the odd space is no habit of one word.
      if (left !== UNSPACED_WORD && right !== UNSPACED_WORD) cast(words[at - 1], words[at], vote);
    }
  }

  // A particular word beside a mark is worth storing only where it goes against its class.
  const kept = new PairIndex();
  const keptVotes = new IntList();
  votes.view().forEach((vote, pair) => {
    const [left, right] = [pairs.firsts[pair], pairs.seconds[pair]];
    if (left >= 0 && right >= 0 && (classes[left] < 0 || classes[right] < 0)) {
      const general = votes.items[pairs.find(classes[left], classes[right])];
      if (Math.abs(vote) < OVERRULE || vote * general > 0) return;
    }
    kept.add(left, right);
    keptVotes.push(vote);
  });

  let unspacedLead = 0;
  for (const word of words)
    unspacedLead += classes[word] === UNSPACED_WORD ? 1 : classes[word] === SPACED_WORD ? -1 : 0;
  const { firsts, seconds, slots } = kept.fields();
  return {
    gapLefts: firsts,
    gapRights: seconds,
    gapSlots: slots,
    gapVotes: keptVotes.view(),
    unspaced: unspacedLead > 0,
  };
}

export class Spacing {
  readonly unspaced: boolean;
  private readonly pairs: PairIndex;
  private readonly votes: Int32Array;

  constructor({ gapLefts, gapRights, gapSlots, gapVotes, unspaced }: SpacingFields) {
    this.pairs = PairIndex.from({ firsts: gapLefts, seconds: gapRights, slots: gapSlots });
    this.votes = gapVotes;
    this.unspaced = unspaced;
  }

  /** From Unicode's categories, through each mark's own habit and the pair of classes, to the very pair. */
  touch(left: Neighbour, right: Neighbour, eitherIsCopied: boolean): boolean {
    const leftClass = classOf(left.id, left.text);
    const rightClass = classOf(right.id, right.text);
    const unspacedSides = Number(leftClass === UNSPACED_WORD) + Number(rightClass === UNSPACED_WORD);
    if (leftClass < 0 && rightClass < 0) {
      if (unspacedSides === 0 || (eitherIsCopied && !this.unspaced)) return false;
      return this.decide(leftClass, rightClass, 1, this.unspaced || unspacedSides === 2);
    }
    const bySide =
      (leftClass >= 0 &&
        this.decide(leftClass, ANY_WORD, 1, this.unspaced || CLINGS_RIGHT.test(left.text))) ||
      (rightClass >= 0 &&
        this.decide(ANY_WORD, rightClass, 1, this.unspaced || CLINGS_LEFT.test(right.text)));
    return this.decide(left.id, right.id, OVERRULE, this.decide(leftClass, rightClass, OVERRULE, bySide));
  }

  private decide(left: number, right: number, margin: number, otherwise: boolean): boolean {
    const pair = this.pairs.find(left, right);
    return pair >= 0 && Math.abs(this.votes[pair]) >= margin ? this.votes[pair] > 0 : otherwise;
  }
}
