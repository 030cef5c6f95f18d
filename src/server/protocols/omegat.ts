/** OmegaT's Moses plugin puts a space after every token, and counts white space as a token too. */
import { UNSPACED } from '../../text/characters.ts';

const BESIDE_UNSPACED = new RegExp(`(?<=${UNSPACED}) | (?=${UNSPACED})`, 'gv');

/** The text as it was typed, if OmegaT sent it. Any other client's spaces only part words. */
export function asTyped(text: string): string {
  const isSpacedOut = text.endsWith(' ') && !/\S {2}\S/.test(text);
  if (isSpacedOut && /\S \s+ \S/.test(text))
    return text.replace(/\s+/g, (space) => space.slice(1, -1)).trim();
  const words = text.trim().replace(/ +/g, ' ');
  return isSpacedOut ? words.replace(BESIDE_UNSPACED, '') : words;
}
