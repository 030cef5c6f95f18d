import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { ResponseOf } from '../../../src/server/api.ts';
import { toPieces } from '../../../src/server/jobs/shared/pieces.ts';
import type { Phrase, Translation } from '../../../src/translate/output/translation.ts';
import { moveFocus } from '../../shared/keys.ts';
import { scriptOf } from '../../shared/language.ts';
import { Card, Dialog } from '../../shared/parts.tsx';
import { ChoicesMenu } from '../../translate/choices-menu.tsx';
import { pickKey, type Picks, runsOf, textOf } from '../../translate/runs.ts';
import { TargetLine } from '../../translate/target-line.tsx';
import { Why } from '../../why/why.tsx';
import type { JobProps } from '../context.ts';
import { fitToRow, replacePhrase } from '../store/wording.ts';

/** The model's best translations. A choice goes into the row at once, so nothing that the user has done lives here. */
export function Alternatives({
  store,
  model,
  editing,
  aids,
}: JobProps & { aids?: ResponseOf<'aids'> }): VNode {
  const [picks, setPicks] = useState<Picks>(new Map());
  const [lit, setLit] = useState<Phrase>();
  const [selected, setSelected] = useState<Phrase>();
  const [menu, setMenu] = useState<{ translation: Translation; phrase: Phrase; anchor: HTMLElement }>();
  const row = store.sheet.rows[store.current];
  const script = scriptOf(store.header.to);
  const translations = aids?.translations ?? [];

  function use(text: string): void {
    store.edit(fitToRow(text, row));
    editing.current.box?.focus();
  }

  function pick(translation: Translation, phrase: Phrase, choice: string): void {
    const key = pickKey(translation, phrase);
    const old = picks.get(key) ?? phrase.target;
    const runs = runsOf(translation, picks);
    const start = textOf(runs.filter(({ range }) => range[1] <= phrase.targetRange[0])).length;
    const put = toPieces([choice], row.tags);
    const replaced = replacePhrase(
      store.sheet.shown(store.current).target,
      textOf(runs),
      [start, start + old.length],
      put,
    );
    setPicks(new Map(picks).set(key, choice));
    if (replaced) store.edit(replaced);
    else store.say('Your translation words that phrase otherwise, so it was left as it is.');
  }

  return (
    <Card title="Alternatives">
      <ol class="alternatives" onKeyDown={(event) => moveFocus(event, '.phrase')}>
        {translations.map((translation, at) => (
          <li key={at}>
            <p {...script}>
              {at > 0 ? (
                translation.text
              ) : (
                <TargetLine
                  {...{ translation, picks, lit }}
                  isCurrent
                  onPoint={setLit}
                  onOpen={(phrase, anchor) => setMenu({ translation, phrase, anchor: anchor as HTMLElement })}
                />
              )}
            </p>
            <button
              aria-label={`Use alternative ${at + 1}`}
              onClick={() => use(textOf(runsOf(translation, picks)))}
            >
              Use
            </button>
          </li>
        ))}
      </ol>
      {aids && (
        <Dialog title={`Row ${store.current + 1}`} label="Why this translation…" wide>
          <Why
            model={model}
            segment={{ translation: translations[0], weights: aids.weights }}
            {...{ lit, selected }}
            onPoint={setLit}
            onSelect={setSelected}
          />
        </Dialog>
      )}
      {menu && (
        <ChoicesMenu
          key={menu}
          {...menu}
          model={model}
          onPick={(choice) => pick(menu.translation, menu.phrase, choice)}
          onClose={() => setMenu(undefined)}
        />
      )}
    </Card>
  );
}
