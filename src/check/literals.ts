/** Options, addresses and identifiers are typed or followed as they stand. */
import type { Check, Piece } from './check.ts';
import { distinct, shown } from './compare.ts';

/**
 * The part that must stay. Translators rightly change an option's argument, a sample of a path or a file name, and
 * names in capitals that stand for an argument, such as FILE_NAME.
 */
function fixedPart({ text }: Piece): string | undefined {
  if (text.startsWith('-')) return text.split('=')[0];
  if (/^[a-z]+:\/\//.test(text)) return /^[a-z]+:\/\/[\w.-]*\w/.exec(text)?.[0].replace(/^https?/, '');
  return /\(\)$|::|^0x|^U\+|^[A-Z]+-\d|^\w+(?:_\w+){2}/.test(text) ? text.replace(/\(\)$/, '') : undefined;
}

export const literals: Check = ({ source, target }) => {
  const wanted = source.pieces.flatMap((piece) => {
    const key = piece.kind === 'literal' && fixedPart(piece);
    return key ? { ...piece, key } : [];
  });
  return distinct(wanted)
    .filter(({ key }) => !target.text.includes(key))
    .map((piece) => ({ message: `${shown(piece)} is missing or altered`, sourceRange: piece.range }));
};
