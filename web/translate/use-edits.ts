import { useEffect, useState } from 'preact/hooks';
import type { ModelInfo } from '../../src/server/api.ts';
import type { Phrase, Translation } from '../../src/translate/output/translation.ts';
import { allPhrases, pickKey, type Picks, runsOf, textOf } from './runs.ts';

export interface Edits {
  picks: Picks;
  /** With the picked alternatives in their places. */
  shown: (translation: Translation) => string;
  draft: (translation: Translation) => string;
  setDraft: (translation: Translation, draft: string) => void;
  pick: (translation: Translation, phrase: Phrase, text: string) => void;
  forget: (translation: Translation) => void;
}

/** What the user has changed and not yet accepted. It is kept by source, so it outlives changes to other lines. */
export function useEdits(model: ModelInfo): Edits {
  const [picks, setPicks] = useState<Picks>(new Map());
  const [drafts, setDrafts] = useState<ReadonlyMap<string, string>>(new Map());
  const draftKey = ({ source }: Translation): string => `${model.name}\n${source}`;
  const shown: Edits['shown'] = (translation) => textOf(runsOf(translation, picks));
  const draft: Edits['draft'] = (translation) => drafts.get(draftKey(translation)) ?? '';
  const setDraft: Edits['setDraft'] = (translation, text) =>
    setDrafts((before) => new Map(before).set(draftKey(translation), text));

  const hasDraft = [...drafts.values()].some(Boolean);
  useEffect(() => {
    onbeforeunload = hasDraft ? (event) => event.preventDefault() : null;
  }, [hasDraft]);

  return {
    picks,
    shown,
    draft,
    setDraft,
    pick(translation, phrase, text) {
      const key = pickKey(translation, phrase);
      const picked = new Map(picks).set(key, text);
      setPicks(picked);
      const typed = draft(translation);
      // The user's own wording is changed only where the phrase is plainly to be found in it.
      const around = typed.split(picks.get(key) ?? phrase.target);
      if (shown(translation).startsWith(typed)) setDraft(translation, textOf(runsOf(translation, picked)));
      else if (around.length === 2 && !/\p{LC}$/u.test(around[0]) && !/^\p{LC}/u.test(around[1]))
        setDraft(translation, around.join(text));
    },
    forget(translation) {
      const own = new Set(allPhrases(translation.phrases).map((phrase) => pickKey(translation, phrase)));
      setPicks((before) => new Map([...before].filter(([key]) => !own.has(key))));
      setDraft(translation, '');
    },
  };
}
