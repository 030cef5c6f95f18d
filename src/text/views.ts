/** Coarser readings of tokens, under which the aligner sees rare words more often (Watanabe et al. 2008). */
import { loadLanguage } from './languages/index.ts';
import { LetterCase } from './casing/letter-case.ts';
import type { TextModelFields } from './text-model.ts';
import { FIRST_WORD, Vocabulary } from './vocabulary.ts';

type View = (word: string) => string;

function lower(language: string): View {
  const letters = new LetterCase(language);
  return (word) => letters.lower(word);
}

/** Each makes the view for a language. */
export const VIEWS = {
  surface: () => (word) => word,
  lower,
  prefix: () => (word) => word.replace(/^(.{4}).+/su, '$1+'),
  async latin(code) {
    const language = await loadLanguage(code);
    const toLower = lower(code);
    return (word) => toLower(language.romanize(word.normalize('NFKC')));
  },
} satisfies Record<string, (language: string) => View | Promise<View>>;

export type ViewName = keyof typeof VIEWS;

/** For each id of the model, an id in the view. Those of words are dense, from `FIRST_WORD`. */
export async function viewIds(model: TextModelFields, name: ViewName): Promise<Int32Array> {
  const view = await VIEWS[name](model.settings.language);
  const words = new Vocabulary(model);
  const viewed = new Vocabulary();
  return Int32Array.from({ length: words.size }, (_, id) =>
    id < FIRST_WORD ? id : viewed.add(view(words.word(id))),
  );
}
