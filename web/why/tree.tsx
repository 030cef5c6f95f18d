import type { VNode } from 'preact';
import type { Phrase } from '../../src/translate/output/translation.ts';
import { signed } from '../shared/format.ts';
import { type Languages, scriptOf } from '../shared/language.ts';
import { pointer } from '../shared/pointing.ts';
import { inOrder, type Selecting, type Side } from './drawing.ts';

/** One side of a rule: its own words, and for each gap its place among the gaps of the source, from 1. */
export function patternOf(phrase: Phrase, side: Side): (string | number)[] {
  const numbered = inOrder(phrase.children, 'source');
  const [offset] = phrase[`${side}Range`];
  const symbols: (string | number)[] = [];
  let done = 0;
  for (const child of inOrder(phrase.children, side)) {
    const [start, end] = child[`${side}Range`];
    symbols.push(phrase[side].slice(done, Math.max(done, start - offset)), numbered.indexOf(child) + 1);
    done = Math.max(done, end - offset);
  }
  return [...symbols, phrase[side].slice(done)];
}

export function Rule({ phrase, languages }: { phrase: Phrase; languages: Languages }): VNode {
  const sideOf = (side: Side, language: string): VNode => (
    <span {...scriptOf(language)}>
      {patternOf(phrase, side).map((symbol) =>
        typeof symbol === 'number' ? <span class="gap">{symbol}</span> : symbol,
      )}
      {phrase[side] === '' && '∅'}
    </span>
  );
  return (
    <>
      {sideOf('source', languages.from)} <span class="hint">→</span> {sideOf('target', languages.to)}
    </>
  );
}

export function Tree(
  props: Selecting & { phrases: Phrase[]; languages: Languages; isNested?: boolean },
): VNode {
  const { phrases, languages, isNested, selected, onSelect } = props;
  return (
    <ol class="tree">
      {inOrder(phrases, 'source').map((phrase, at) => (
        <li key={at}>
          {isNested && <span class="gap">{at + 1}</span>}
          <button
            aria-pressed={phrase === selected}
            onClick={() => onSelect(phrase)}
            {...pointer(phrase, props)}
          >
            <Rule phrase={phrase} languages={languages} />
            <span class="hint number">{signed(phrase.score)}</span>
          </button>
          {phrase.children.length > 0 && <Tree {...props} phrases={phrase.children} isNested />}
        </li>
      ))}
    </ol>
  );
}
