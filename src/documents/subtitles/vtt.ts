import { decodeHTML } from 'entities';
import { errorAt } from '../../base/errors.ts';
import { type Code, tagCode } from '../../text/frame/inline.ts';
import { readCues } from './cues.ts';
import type { Format } from '../document.ts';
import { textFormat } from '../text-format.ts';

/** A ruby's last reading need not be ended. */
const CODE = /<rt(?:\.[^<>]*)?>[^<]*(?:(?:<\/rt>)?<\/ruby>|<\/rt>)|<[\w/][^<>]*>/g;
const ESCAPES: Record<string, string> = { '&': '&amp;', '<': '&lt;', '>': '&gt;' };

function codeOf(markup: string): Code {
  // Times inside a cue must increase, and a ruby's reading is no part of the sentence.
  if (/^<\d/.test(markup)) return { role: 'mark', markup, fixed: true };
  if (markup.endsWith('</ruby>')) return { role: 'close', name: 'ruby', markup };
  return markup.endsWith('</rt>') && markup !== '</rt>' ? { role: 'mark', markup } : tagCode(markup);
}

export const extract: Format['extract'] = textFormat((text, extraction) => {
  if (!/^\s*WEBVTT(?!\S)/.test(text))
    throw errorAt(extraction.name, 1, 'a WebVTT file starts with the word WEBVTT');
  return readCues(text, extraction, {
    lengthOf: (rest) => /\n\r*\n|\r\r(?!\n)/.exec(rest)?.index ?? rest.length,
    code: CODE,
    codeOf,
    unescape: (part) => decodeHTML(part),
    escape: (translation) => translation.replace(/[&<>]/g, (character) => ESCAPES[character]),
  });
});
