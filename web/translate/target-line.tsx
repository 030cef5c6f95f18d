import type { ComponentChildren, VNode } from 'preact';
import { ORIGINS } from '../../src/text/origins.ts';
import type { Phrase, TranslatedWord, Translation } from '../../src/translate/output/translation.ts';
import { percent } from '../shared/format.ts';
import { asButton } from '../shared/keys.ts';
import { originLabel, pointer, type Pointing } from '../shared/pointing.ts';
import { type Picks, type Run, runsOf } from './runs.ts';

/** A word with less confidence is marked. */
const SURE = 0.4;

function markUnsure({ text, range: [start, end] }: Run, words: TranslatedWord[]): ComponentChildren[] {
  const parts: ComponentChildren[] = [];
  let done = 0;
  for (const { range, confidence } of words) {
    if (confidence >= SURE || range[0] < start + done || range[1] > end) continue;
    parts.push(
      text.slice(done, range[0] - start),
      <span class="unsure" title={`Unsure: ${percent(confidence)} confidence`}>
        {text.slice(range[0] - start, range[1] - start)}
      </span>,
    );
    done = range[1] - start;
  }
  return [...parts, text.slice(done)];
}

interface Props extends Pointing {
  translation: Translation;
  picks?: Picks;
  /** Only the current line is a stop for the Tab key. Arrow keys reach the rest. */
  isCurrent: boolean;
  onOpen: (phrase: Phrase, element: Element) => void;
}

export function TargetLine({ translation, picks = new Map(), isCurrent, onOpen, ...pointing }: Props): VNode {
  const runs = runsOf(translation, picks);
  const stop =
    runs.find(({ phrase }) => phrase && phrase === pointing.lit) ?? runs.find(({ phrase }) => phrase);
  return (
    <>
      {runs.map((run, at) => {
        const { text, phrase, isPicked } = run;
        if (!phrase) return text;
        const isUnknown = !isPicked && ORIGINS[phrase.origin].isGuess;
        return (
          <span
            key={at}
            class={`phrase${isPicked ? ' picked' : ''}${isUnknown ? ' unknown' : ''}`}
            title={phrase.origin === 'rule' ? undefined : originLabel(phrase.origin)}
            tabIndex={isCurrent && run === stop ? 0 : -1}
            aria-haspopup="menu"
            {...pointer(phrase, pointing)}
            {...asButton((element) => onOpen(phrase, element))}
          >
            {isPicked || isUnknown ? text : markUnsure(run, translation.words)}
          </span>
        );
      })}
    </>
  );
}
