/** A rule such as "where → , wo" brings its comma along, even to the start of a line, a bracket or a quotation. */
import { isQuote } from '../../frame/paired-marks.ts';
import { removeMark, type TypographyRule } from './typeset.ts';

const IN_SOURCE = /(?:^|[([{"“„«»「])\s*[,，、]|[,，、]\s*[)\]},?!]/;

export const strayCommas: TypographyRule = (words, source) => {
  if (IN_SOURCE.test(source.replace(/(?<=\S)["“«»]/g, ''))) return;
  let quotes = 0;
  words.forEach(({ text, gap, isKept }, at) => {
    const [before, after] = [words[at - 1]?.text, words.at(at + 1)];
    if (/^["„]$/.test(text) || (isQuote(text) && !/['‘`]/.test(text))) quotes++;
    if (text !== ',' || isKept || !after) return;
    const opens = at === 0 || /^[([{]$/.test(before) || (quotes % 2 === 1 && /^["“„«»]$/.test(before));
    if (opens) removeMark(words, at, gap);
    else if (/^[)\]},?!]$/.test(after.text)) removeMark(words, at, after.gap);
  });
};
