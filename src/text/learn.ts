import type { Sequences } from '../base/sequences.ts';
import { chooseCasing } from './casing/usual-case.ts';
import { FLAG_BITS, type Forms, STARTS_SENTENCE } from './tokens/forms.ts';
import { loadLanguage } from './languages/index.ts';
import { LetterCase } from './casing/letter-case.ts';
import type { TextSettings } from './settings.ts';
import { learnSpacing } from './writing/spacing.ts';
import { learnSpelling } from './writing/spelling.ts';
import type { TextModelFields } from './text-model.ts';
import { learnTruecaser } from './casing/truecaser.ts';
import { holdsPlaceholder } from './frame/verbatim.ts';
import { dropsMarks } from './tokens/marks.ts';
import { learnWordMarks, MarkJoiner } from './tokens/word-marks.ts';
import { Vocabulary } from './vocabulary.ts';

interface LearntText {
  model: TextModelFields;
  lines: Sequences;
}

/**
 * The model of a corpus, and the corpus as that model reads it. Words are numbered as they first appear. The
 * first `entries` lines are a dictionary's, and say nothing of how sentences begin.
 */
export async function learnText(settings: TextSettings, forms: Forms, entries = 0): Promise<LearntText> {
  if (settings.case !== 'truecase' || settings.pretokenized || dropsMarks(settings))
    return learnFromTokens(settings, forms, entries);
  const { usual } = chooseCasing(forms, new LetterCase(settings.language));
  const wordMarks = learnWordMarks(forms, usual);
  const joiner = new MarkJoiner(wordMarks);
  const joined = joiner.isIdle ? forms : joiner.joinForms(forms, usual);
  const { model, lines } = await learnFromTokens(settings, joined, entries);
  return { model: { ...model, wordMarks }, lines };
}

/** As `learnText`, but every item of `forms` stays one word. */
export async function learnFromTokens(
  settings: TextSettings,
  forms: Forms,
  entries = 0,
): Promise<LearntText> {
  const letters = new LetterCase(settings.language);
  const casing =
    settings.case === 'truecase' && !settings.pretokenized ? chooseCasing(forms, letters) : undefined;
  const vocabulary = new Vocabulary();
  const insideIds = new Int32Array(forms.texts.length);
  const initialIds = new Int32Array(forms.texts.length);
  const initialTexts = casing?.initial ?? forms.texts;
  const words = forms.lines.items.map((item) => {
    const form = item >> FLAG_BITS;
    return item & STARTS_SENTENCE
      ? (initialIds[form] ||= vocabulary.add(initialTexts[form]))
      : (insideIds[form] ||= vocabulary.add(forms.texts[form]));
  });
  const lines = { items: words, starts: forms.lines.starts };
  const placeholders = new Uint8Array(vocabulary.size).map((_, id) =>
    Number(holdsPlaceholder(vocabulary.word(id))),
  );
  const common = { settings, ...vocabulary.packed(), placeholders };
  if (settings.pretokenized) return { model: common, lines };

  const language = await loadLanguage(settings.language);
  const surfaces = await language.unifySurfaces(forms, settings.language);
  const model = {
    ...common,
    ...learnSpelling({ ...forms, surfaces }, words, vocabulary, letters),
    ...learnSpacing(forms, words, vocabulary),
    ...(casing && learnTruecaser(forms, casing.usual, words, vocabulary, letters, entries)),
  };
  return { model, lines };
}
