import { type ModelBuffers, partOf } from '../model/model.ts';
import { ROLES } from '../restore/fields.ts';
import { Restorer } from '../restore/restorer.ts';
import { isLowerCaseFragment } from '../text/breaks.ts';
import { TextModel } from '../text/text-model.ts';
import type { Hypothesis } from './hypothesis.ts';
import type { Input } from './input.ts';
import { TargetIds } from './target-ids.ts';

export interface Output {
  text: string;
  /** By word of the hypotheses, its range in `text`. */
  ranges: [number, number][];
}

/** Writes hypotheses as text, restoring case and punctuation if the model can. */
export class OutputWriter {
  private readonly target: TextModel;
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

  targetIds(): TargetIds {
    return new TargetIds(this.target.vocabulary);
  }

  /** There is a hypothesis for each piece of the input. */
  write(hypotheses: Hypothesis[], { line, text, sentences }: Input): Output {
    const words = hypotheses.flatMap((hypothesis) => hypothesis.words);
    if (!this.restorer) return this.target.write(words, line, isLowerCaseFragment(text));
    let [piece, written] = [0, 0];
    const ends = sentences.map((sentence) => {
      for (const end = piece + sentence.pieces.length; piece < end; piece++)
        written += hypotheses[piece].words.length;
      return { words: written, source: sentence.text };
    });
    return this.restorer.write(words, line, ends);
  }
}
