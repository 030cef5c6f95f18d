import { UserError } from '../../base/errors.ts';
import { type Code, tagCode } from '../../text/frame/inline.ts';
import { TIMES, readCues } from './cues.ts';
import type { Format } from '../document.ts';
import { textFormat } from '../text-format.ts';

/** Tags, overrides such as `{\an8}`, and the line break `\N`. */
const CODE = /<\/?[A-Za-z][^<>\r\n]{0,500}>|\{(?:\\|[A-Za-z]:)[^{}\r\n]{0,500}\}|\\N/g;
/** The format has no escapes, so a sign that would start a code gives way to its look-alike. */
const LOOK_ALIKES: Record<string, string> = { '<': '＜', '{': '｛', '\\': '＼' };

const codeOf = (markup: string): Code =>
  markup.startsWith('<') ? tagCode(markup) : { role: markup === '\\N' ? 'wall' : 'mark', markup };

/** An arrow would pass for a line of times. */
const escape = (text: string): string =>
  text
    .replace(/(?<!-)-{2,}>/g, '→')
    .replace(/<(?=\/?[A-Za-z])|\{(?=\\|[A-Za-z]:)|\\(?=N)/g, (sign) => LOOK_ALIKES[sign]);

export const extract: Format['extract'] = textFormat((text, extraction) => {
  if (text.trim() && text.search(TIMES) < 0) {
    throw new UserError(`${extraction.name} has no line of times, such as 00:00:01,000 --> 00:00:02,500`);
  }
  return readCues(text, extraction, {
    // Players go on past a blank line, up to the next cue's number.
    lengthOf: (rest) => rest.trimEnd().replace(/[\r\n][ \t]{0,9}\d{1,9}$/, '').length,
    code: CODE,
    codeOf,
    unescape: (part) => part,
    escape,
  });
});
