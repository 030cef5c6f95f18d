import type { VNode } from 'preact';
import type { Pair } from '../../src/memory/memory.ts';
import type { ModelInfo } from '../../src/server/api.ts';
import { escapePattern } from '../../src/server/jobs/shared/pieces.ts';
import type { Phrase } from '../../src/translate/output/translation.ts';
import { call } from '../shared/client.ts';
import { counted } from '../shared/format.ts';
import { useLoaded } from '../shared/hooks.ts';
import { type Languages, scriptOf } from '../shared/language.ts';
import { Card, Marked, Problem } from '../shared/parts.tsx';
import { originLabel } from '../shared/pointing.ts';
import { patternOf, Rule } from './tree.tsx';

const COUNT = 4;

/** Of a rule with gaps, the training pairs hold only its own words. The longest stretch of them is sought. */
function ownWords(phrase: Phrase, side: 'source' | 'target'): string {
  return patternOf(phrase, side)
    .map((symbol) => (typeof symbol === 'string' ? symbol.trim() : ''))
    .reduce((longest, words) => (words.length > longest.length ? words : longest));
}

/** It counts what the list is drawn from. A rule's own count is of the pairs whose words were linked so. */
function sightings(total: number): string {
  if (total === 0) return 'Learnt in training, from other forms of these words';
  return `Seen in ${counted(total, 'training pair')}${total > COUNT ? `. These are the first ${COUNT}` : ''}`;
}

function Holding({ text, words, language }: { text: string; words: string; language: string }): VNode {
  const escaped = escapePattern(words);
  // A whole word, if there is one, rather than the inside of another.
  const found =
    new RegExp(`(?<!\\p{L})${escaped}(?!\\p{L})`, 'iu').exec(text) ?? new RegExp(escaped, 'iu').exec(text);
  return (
    <p {...scriptOf(language)}>
      <Marked text={text} ranges={words && found ? [[found.index, found.index + found[0].length]] : []} />
    </p>
  );
}

export function Examples({
  examples,
  phrase,
  languages,
}: {
  examples: Pair[];
  phrase: Pair;
  languages: Languages;
}): VNode {
  return (
    <ul class="examples">
      {examples.map(({ source, target }, at) => (
        <li key={at}>
          <Holding text={source} words={phrase.source} language={languages.from} />
          <Holding text={target} words={phrase.target} language={languages.to} />
        </li>
      ))}
    </ul>
  );
}

export function Evidence({ model, phrase }: { model: ModelInfo; phrase: Phrase }): VNode {
  const [source, target] = [ownWords(phrase, 'source'), ownWords(phrase, 'target')];
  const { value, error } = useLoaded(
    async (signal) => ({
      source,
      target,
      ...(await call('examples', { model, signal, body: { source, target, count: COUNT } })),
    }),
    [model, source, target],
  );
  const found = value?.source === source && value.target === target ? value : undefined;
  const examples = found?.examples ?? [];
  return (
    <Card title="Where it came from">
      <p class="evidence">
        <Rule phrase={phrase} languages={model.summary} />
      </p>
      <p class="hint">
        {phrase.origin === 'rule' ? found && sightings(found.total) : originLabel(phrase.origin)}
      </p>
      <Problem error={error} />
      <Examples examples={examples} phrase={{ source, target }} languages={model.summary} />
    </Card>
  );
}
