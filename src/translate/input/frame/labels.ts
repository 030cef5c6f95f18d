/** A capital just inside a tag may open a label, as in `Premi <b>Apri</b>`, or be a name's: `Vedo <b>Rossi</b>`. */
import { firstWhere } from '../../../base/lists.ts';
import { LetterCase } from '../../../text/casing/letter-case.ts';
import { introducesName } from '../../../text/casing/names.ts';
import type { TextModel } from '../../../text/text-model.ts';
import { type Range, surfaceOf, type Token } from '../../../text/tokens/token.ts';
import { UNKNOWN, type Vocabulary } from '../../../text/vocabulary.ts';

export class Labels {
  private readonly openers: ReadonlySet<string>;
  private readonly vocabulary: Vocabulary;
  private readonly letters: LetterCase;

  constructor(openers: readonly string[], { vocabulary, settings }: TextModel) {
    this.openers = new Set(openers);
    this.vocabulary = vocabulary;
    this.letters = new LetterCase(settings.language);
  }

  /** Whether a zone opens as the corpus's sentences do. If so, its first word is not left to be taken for a name. */
  read(tokens: readonly Token[], [start]: Range, line: string): boolean {
    const at = firstWhere(tokens, (token) => token.start >= start);
    const token = tokens.at(at);
    if (!token || at === 0 || token.verbatim || introducesName(tokens[at - 1])) return false;
    const surface = surfaceOf(token, line);
    const lower = this.letters.lower(surface);
    if (!this.openers.has(surface) || this.vocabulary.id(lower) === UNKNOWN) return false;
    if (this.vocabulary.id(token.text) === UNKNOWN) token.text = lower;
    return true;
  }
}
