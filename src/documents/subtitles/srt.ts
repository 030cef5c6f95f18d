import { UserError } from '../../base/errors.ts';
import { cutCodes, tagCode } from '../../text/frame/inline.ts';
import { TIMES, readCues } from './cues.ts';
import type { Format } from '../document.ts';
import { textFormat } from '../text-format.ts';

/** Tags, and overrides such as `{\an8}`. */
const CODE = /<\/?[A-Za-z][^<>\r\n]{0,500}>|\{(?:\\|[A-Za-z]:)[^{}\r\n]{0,500}\}/g;

export const extract: Format['extract'] = textFormat((text, extraction) => {
  if (text.trim() && text.search(TIMES) < 0) {
    throw new UserError(`${extraction.name} has no line of times, such as 00:00:01,000 --> 00:00:02,500`);
  }
  return readCues(text, extraction, {
    // Players go on past a blank line, up to the next cue's number.
    lengthOf: (rest) => rest.trimEnd().replace(/[\r\n][ \t]{0,9}\d{1,9}$/, '').length,
    read: (cue) =>
      cutCodes(cue, CODE, (markup) => (markup.startsWith('<') ? tagCode(markup) : { role: 'mark', markup })),
    // The format has no escapes, and an arrow would pass for a line of times.
    escape: (translation) => translation.replace(/(?<!-)-{2,}>/g, '→'),
  });
});
