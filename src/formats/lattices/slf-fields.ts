/** The name=value fields of HTK's Standard Lattice Format. */
import { decoderOf } from '../../base/decoding.ts';
import { UserError } from '../../base/errors.ts';
import { quote } from './syntax.ts';

const SHORT_NAMES = new Map(
  Object.entries({
    VERSION: 'V',
    UTTERANCE: 'U',
    NODES: 'N',
    LINKS: 'L',
    START: 'S',
    END: 'E',
    WORD: 'W',
    time: 't',
    acoustic: 'a',
    language: 'l',
    ngram: 'n',
    posterior: 'p',
  }),
);
const quoted = (mark: string): string => String.raw`${mark}([^${mark}\\]*(?:\\.[^${mark}\\]*)*)${mark}`;
const BARE = String.raw`([^ \t\\]*(?:\\.?[^ \t\\]*)*)`;
/** Other writers than HTK leave the apostrophe of 'em bare, so a quotation mark counts only if it is closed. */
const FIELD = new RegExp(String.raw`(\w+)=(?:${quoted('"')}|${quoted("'")}|${BARE})(?:[ \t]+|$)`, 'sy');

export type Fields = Map<string, string>;

export function shortName(name: string): string {
  return SHORT_NAMES.get(name) ?? name;
}

/** Values by short name, with their escapes still in them. */
export function readFields(line: string): Fields {
  const fields: Fields = new Map();
  for (let at = 0; at < line.length && line[at] !== '#'; at = FIELD.lastIndex) {
    FIELD.lastIndex = at;
    const match = FIELD.exec(line);
    if (!match) throw new UserError(`expected a field such as W=word but found ${quote(line.slice(at))}`);
    fields.set(shortName(match[1]), match[2] ?? match[3] ?? match[4]);
  }
  return fields;
}

/** HTK writes each byte outside ASCII as three octal digits, and SRILM puts a zero before them. */
export function unescapeWord(word: string, encoding: string = 'utf-8'): string {
  return word.replace(
    /((?:\\0?[0-3][0-7]{2})+)|\\(.)/gs,
    (_, octal: string | undefined, character: string) => {
      if (octal === undefined) return character;
      const bytes = Uint8Array.from(octal.split('\\').slice(1), (digits) => parseInt(digits, 8));
      try {
        return decoderOf(encoding).decode(bytes);
      } catch {
        throw new UserError(
          `the word ${quote(word)} is not valid ${encoding}. Name its encoding with --encoding`,
        );
      }
    },
  );
}
