import { FIRST_WORD, Vocabulary } from '../../../text/vocabulary.ts';
import { looksLikeLabel, type Words } from '../rule.ts';

const NAMED: Partial<Record<string, string>> = {
  '&': '&amp;',
  '<': '&lt;',
  '>': '&gt;',
  "'": '&apos;',
  '"': '&quot;',
};

/** As Moses's escape-special-chars.perl does. A placeholder can hold white space, so that is escaped too. */
export function escapeWord(word: string): string {
  return word.replace(/[&<>'"|[\] \t\r\n\0]/g, (mark) => NAMED[mark] ?? `&#${mark.charCodeAt(0)};`);
}

function* wordsIn(vocabulary: Vocabulary): Generator<string> {
  for (let id = FIRST_WORD; id < vocabulary.size; id++) yield vocabulary.word(id);
}

/** Whether Moses would take some word for a separator, a label or a marker. */
export function needsEscaping({ source, target }: Words): boolean {
  return [...wordsIn(source), ...wordsIn(target)].some(
    (word) => /[| \t\r\n\0]|^\\*<(?:unk|s|\/s)>$/.test(word) || looksLikeLabel(word),
  );
}

/** The words keep their ids. */
export function respell(vocabulary: Vocabulary, spell: (word: string) => string): Vocabulary {
  const respelt = new Vocabulary();
  for (const word of wordsIn(vocabulary)) respelt.add(spell(word));
  return respelt;
}
