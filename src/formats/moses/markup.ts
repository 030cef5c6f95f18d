/** Moses's XML markup on input, as far as it forces one translation: `<n translation="house">Haus</n>`. */
import type { UserError } from '../../base/errors.ts';
import type { GlossaryEntry } from '../../memory/glossary.ts';

const ELEMENT = /<([\w:.-]+)\s([^<>]*)>([^<>]*)<\/\1\s*>/g;
const TRANSLATION = /(?:^|\s)(?:translation|english)\s*=\s*(?:"([^"]*)"|'([^']*)')/i;
const TAG = /<\/?[\w:.-]+(?:[\s/][^<>]*)?>/;

/** The line without its tags, and a term for each of them that holds only in its place. */
export function readMarkup(
  marked: string,
  fail: (problem: string) => UserError,
): { line: string; terms: GlossaryEntry[] } {
  const terms: GlossaryEntry[] = [];
  let line = '';
  let next = 0;
  for (const { 0: element, 2: attributes, 3: content, index } of marked.matchAll(ELEMENT)) {
    const match = TRANSLATION.exec(attributes);
    if (!match) continue;
    const [source, target] = [content.trim(), match.slice(1).join('').trim()];
    if (!source || !target) throw fail('a tag with no words, or with an empty translation, is not supported');
    if (target.includes('||')) throw fail('a choice of translations (||) is not supported. Give one');
    // A tag also ends a word.
    // The translator counts places from the end of the indent, so there must be none.
    line = `${line}${marked.slice(next, index)} `.trimStart();
    terms.push({ source, target, start: line.length });
    line += `${source} `;
    next = index + element.length;
  }
  line += marked.slice(next);
  const other = TAG.exec(line)?.[0].slice(0, 60);
  if (other)
    throw fail(
      `${other} is not supported. Markup must be like <n translation="house">Haus</n>, with no tag inside`,
    );
  return { line: line.trim(), terms };
}
