import { hasPart, type ModelBuffers, partOf } from '../../model/parts.ts';
import { Restorer, type SentenceEnd } from '../../restore/restorer.ts';
import type { Word } from '../../text/target-ids.ts';
import { TextModel } from '../../text/text-model.ts';
import { isLowerCaseFragment } from '../../text/tokens/breaks.ts';
import type { Range, Token } from '../../text/tokens/token.ts';
import { type Draft, wordsOf } from '../candidates/draft.ts';
import type { Input } from '../input/reader.ts';

export interface Output {
  text: string;
  /** By word of the drafts, its range in `text`. */
  ranges: Range[];
}

/** Writes drafts as text, restoring case and punctuation if the model can. */
export class OutputWriter {
  readonly target: TextModel;
  private readonly restorer: Restorer | undefined;

  private constructor(target: TextModel, restorer: Restorer | undefined) {
    this.target = target;
    this.restorer = restorer;
  }

  static async load(buffers: ModelBuffers, restore: boolean): Promise<OutputWriter> {
    const target = await TextModel.load(partOf(buffers, 'target'));
    if (!restore || !hasPart(buffers, 'restore-map')) return new OutputWriter(target, undefined);
    const restorer = await Restorer.load(
      target,
      partOf(buffers, 'restore-text'),
      partOf(buffers, 'restore-lm'),
      partOf(buffers, 'restore-map'),
    );
    return new OutputWriter(target, restorer);
  }

  /** There is a draft for each stored sentence of the input, and for each clause of the others. */
  write(drafts: Draft[], input: Input): Output {
    const output: Output = { text: '', ranges: [] };
    const append = ({ text, ranges }: Output): void => {
      if (output.text && text && !this.target.unspaced) output.text += ' ';
      for (const [start, end] of ranges)
        output.ranges.push([start + output.text.length, end + output.text.length]);
      output.text += text;
    };
    let [words, ends, next]: [Word[], SentenceEnd[], number] = [[], [], 0];
    for (const { stored, graphs, text } of input.sentences) {
      const own = wordsOf(drafts.slice(next, (next += stored ? 1 : graphs.length)));
      const storedText = stored?.storedText;
      if (storedText === undefined) {
        for (const word of own) words.push(word);
        ends.push({ words: words.length, source: text });
        continue;
      }
      append(this.writeWords(words, input, ends));
      [words, ends] = [[], []];
      append({ text: storedText, ranges: (own as Token[]).map(({ start, end }) => [start, end]) });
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
