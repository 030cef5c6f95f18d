import { type ModelBuffers, partOf } from '../../model/model.ts';
import { ROLES } from '../../restore/fields.ts';
import { Restorer, type SentenceEnd } from '../../restore/restorer.ts';
import { isLowerCaseFragment } from '../../text/tokens/breaks.ts';
import { TextModel } from '../../text/text-model.ts';
import type { Range, Token } from '../../text/tokens/token.ts';
import { type Hypothesis, wordsOf } from '../candidates/draft.ts';
import type { Input } from '../input/reader.ts';
import type { Word } from '../../text/target-ids.ts';

export interface Output {
  text: string;
  /** By word of the hypotheses, its range in `text`. */
  ranges: Range[];
}

/** Writes hypotheses as text, restoring case and punctuation if the model can. */
export class OutputWriter {
  readonly target: TextModel;
  private readonly restorer: Restorer | undefined;

  private constructor(target: TextModel, restorer: Restorer | undefined) {
    this.target = target;
    this.restorer = restorer;
  }

  static async load(buffers: ModelBuffers, restore: boolean): Promise<OutputWriter> {
    const target = await TextModel.load(partOf(buffers, 'target'));
    if (!restore || !(ROLES.map in buffers)) return new OutputWriter(target, undefined);
    return new OutputWriter(target, await Restorer.load((role) => partOf(buffers, role), target));
  }

  /** There is a hypothesis for each stored sentence of the input, and for each piece of the others. */
  write(hypotheses: Hypothesis[], input: Input): Output {
    const output: Output = { text: '', ranges: [] };
    const append = ({ text, ranges }: Output): void => {
      if (output.text && text && !this.target.unspaced) output.text += ' ';
      for (const [start, end] of ranges)
        output.ranges.push([start + output.text.length, end + output.text.length]);
      output.text += text;
    };
    let [words, ends, next]: [Word[], SentenceEnd[], number] = [[], [], 0];
    for (const { stored, pieces, text } of input.sentences) {
      const own = wordsOf(hypotheses.slice(next, (next += stored ? 1 : pieces.length)));
      if (stored?.stored === undefined) {
        for (const word of own) words.push(word);
        ends.push({ words: words.length, source: text });
        continue;
      }
      append(this.writeWords(words, input, ends));
      [words, ends] = [[], []];
      append({ text: stored.stored, ranges: (own as Token[]).map(({ start, end }) => [start, end]) });
    }
    append(this.writeWords(words, input, ends));
    return output;
  }

  writeWords(words: readonly Word[], { line, text }: Input, ends: readonly SentenceEnd[]): Output {
    return (
      this.restorer?.write(words, line, ends) ?? this.target.write(words, line, isLowerCaseFragment(text))
    );
  }
}
