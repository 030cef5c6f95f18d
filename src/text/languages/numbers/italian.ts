import { runsToDigits } from './runs.ts';

const SMALL =
  'zero un[oa]? due tr[eéè] quattro cinque sei sette otto nove dieci undici dodici tredici quattordici ' +
  'quindici sedici diciassette diciotto diciannove';
const TENS = 'venti trenta quaranta cinquanta sessanta settanta ottanta novanta';
/** The last vowel goes before uno and otto, and before an apostrophe: ventuno, centottanta, trent'anni. */
const eliding = (word: string): string => `${word.slice(0, -1)}(?:(?=un|ott)|'$|${word.slice(-1)})`;

/** Longer pieces come before those that they start with: trenta before tre. */
const PIECES: [string, number[]][] = [
  ...TENS.split(' ').map((word, at): [string, number[]] => [eliding(word), [20 + 10 * at]]),
  ...SMALL.split(' ')
    .map((word, value): [string, number[]] => [word, [value]])
    .reverse(),
  [`cento(?=ott)|${eliding('cento')}`, [100]],
  ['mille', [1, 1e3]],
  ['mila', [1e3]],
  ['milion[ei]', [1e6]],
  ['miliard[oi]', [1e9]],
];
const PIECE = new RegExp(PIECES.map(([source]) => `(${source})`).join('|'), 'gy');

function parts(word: string): number[] | undefined {
  const values: number[] = [];
  let length = 0;
  for (const match of word.matchAll(PIECE)) {
    const [, piece] = PIECES[match.indexOf(match[0], 1) - 1];
    if (piece[0] === 100 && !(values[values.length - 1] < 10)) values.push(1);
    values.push(...piece);
    length += match[0].length;
  }
  return length === word.length ? values : undefined;
}

/** Numbers below a million are written as one word, so any other pair of words may be two numbers. */
const ONE_NUMBER = /^\S+(?: mila| mili\S+(?: \S+ mili\S+)?(?: \S+(?: mila)?)?)?$/i;
const ENDS_IN_SCALE = /(?:cento|mil(?:le|a|ion[ei]|iard[oi]))$/i;
/** "You are" and "winds" count only beside a clock or something that is counted. */
const HOMONYM = /^(?:sei|venti)$/i;
const CLOCK = /\b(?:alle|dalle|sono le|erano le|ore)$/i;
const COUNTED =
  /^(?:anni|mesi|settimane|giorni|ore|minuti|secondi|volte|euro|dollari|persone|figli|(?:chilo|centi)?metri|chili|gradi|per cento)\b/i;

export const italianNumbers = runsToDigits({
  parts,
  links: (tokens, at) =>
    /^virgola$/i.test(tokens[at].text) ||
    (/^e$/i.test(tokens[at].text) && ENDS_IN_SCALE.test(tokens[at - 1].text)),
  isDoubtful: ({ before, words, after }) =>
    !ONE_NUMBER.test(words) ||
    /^un[oa]?$/i.test(words) ||
    // A name, and the centuries.
    /^(?:Otto|[A-Z][a-z]+cento)$/.test(words) ||
    /\b(?:per cento|per mille|grazie mille|mille grazie)\b/i.test(
      `${before.split(' ').pop()} ${words} ${after.split(' ')[0]}`,
    ) ||
    (ENDS_IN_SCALE.test(words) && /^e mezz/i.test(after)) ||
    /^(?:o|a|e) \S+ mil[ai]/i.test(after) ||
    (HOMONYM.test(words) && !CLOCK.test(before) && !COUNTED.test(after)),
});
