import type { VNode } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import type { ModelInfo } from '../../src/server/api.ts';
import { ORIGINS } from '../../src/text/origins.ts';
import type { Phrase, Translation } from '../../src/translate/output/translation.ts';
import { call } from '../shared/client.ts';
import { percent } from '../shared/format.ts';
import { useLoaded } from '../shared/hooks.ts';
import { moveFocus } from '../shared/keys.ts';
import { scriptOf } from '../shared/language.ts';
import { Problem } from '../shared/parts.tsx';
import { fitCase } from './runs.ts';

interface Props {
  model: ModelInfo;
  translation: Translation;
  phrase: Phrase;
  anchor: HTMLElement;
  hint?: string;
  onPick: (text: string) => void;
  onClose: () => void;
}

const COUNT = 8;
const MARGIN = 8;

export function ChoicesMenu({ model, translation, phrase, anchor, hint, onPick, onClose }: Props): VNode {
  const { value, error } = useLoaded(
    (signal) =>
      call('choices', {
        model,
        signal,
        body: { line: translation.source, range: phrase.sourceRange, count: COUNT },
      }),
    [],
  );
  const menu = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const element = menu.current as HTMLDivElement;
    const { left, bottom } = anchor.getBoundingClientRect();
    const rightmost = document.documentElement.clientWidth - element.offsetWidth - MARGIN;
    element.style.left = `${scrollX + Math.max(MARGIN, Math.min(left, rightmost))}px`;
    element.style.top = `${scrollY + bottom + MARGIN}px`;
    (element.querySelector('button') ?? element).focus();
  }, [value]);

  const leave = (): void => {
    anchor.focus();
    onClose();
  };
  const choices = value?.choices.filter(({ text, origin }) => text && origin !== 'unknown');
  return (
    <div
      ref={menu}
      class="menu"
      role={choices?.length ? 'menu' : 'dialog'}
      aria-label="Alternatives"
      tabIndex={-1}
      onFocusOut={(event) => menu.current?.contains(event.relatedTarget as Node | null) || onClose()}
      onKeyDown={(event) => (['Escape', 'Tab'].includes(event.key) ? leave() : moveFocus(event, 'button'))}
    >
      <p class="hint" {...scriptOf(model.summary.from)}>
        {phrase.source}
      </p>
      <Problem error={error} />
      {choices?.length === 0 && <p class="hint">The model knows no other translation.</p>}
      {choices?.map(({ text, origin, probability }) => {
        const fitted = fitCase(text, translation, phrase);
        return (
          <button
            key={text}
            role="menuitem"
            onClick={() => {
              onPick(fitted);
              leave();
            }}
          >
            <span {...scriptOf(model.summary.to)}>{fitted}</span>
            <span class="hint">
              {ORIGINS[origin].isGuess ? 'a guess' : probability >= 0.005 && percent(probability)}
            </span>
          </button>
        );
      })}
      {hint && !!choices?.length && <p class="hint">{hint}</p>}
    </div>
  );
}
