import { SequenceList } from '../../base/sequences.ts';
import type { TextSettings } from '../settings.ts';
import { sentenceStarts } from './breaks.ts';
import { FLAG_BITS, FormIndex, type FormShard, STARTS_SENTENCE, TOUCHES_PREVIOUS } from './forms.ts';
import { keptTokens } from './marks.ts';
import { surfaceOf, wordOf } from './token.ts';
import { loadTokenizer } from './tokenizer.ts';

export async function readForms(settings: TextSettings, lines: readonly string[]): Promise<FormShard> {
  const tokenize = await loadTokenizer(settings);
  const index = new FormIndex();
  const list = new SequenceList();
  for (const line of lines) {
    const tokens = tokenize(line);
    const isKept = keptTokens(tokens, settings);
    const openers = sentenceStarts(tokens);
    let sentence = 0;
    let previousEnd = -1;
    for (let at = 0; at < tokens.length; at++) {
      const opens = openers[sentence] === at;
      if (opens) sentence++;
      if (!isKept(at)) continue;
      const { start, end, value } = tokens[at];
      const text = wordOf(tokens[at]);
      // Only invisible characters, such as Khmer's zero-width spaces, may lie between tokens that touch.
      const touches =
        previousEnd === start ||
        (previousEnd >= 0 && line[previousEnd] !== ' ' && /^\p{Cf}+$/u.test(line.slice(previousEnd, start)));
      const form = index.add(text, value ? text : surfaceOf(tokens[at], line));
      list.items.push((form << FLAG_BITS) | (touches ? TOUCHES_PREVIOUS : 0) | (opens ? STARTS_SENTENCE : 0));
      previousEnd = end;
    }
    list.close();
  }
  return { texts: index.texts, surfaces: index.surfaces, ...list.view() };
}
