import { hasPart, type ModelBuffers, partOf } from '../../model/parts.ts';
import { Restorer, type SentenceEnd } from '../../restore/restorer.ts';
import { styleOf } from '../../text/casing/line-style.ts';
import type { Word } from '../../text/target-ids.ts';
import { TextModel } from '../../text/text-model.ts';
import { isLowerCaseFragment } from '../../text/tokens/breaks.ts';
import { IS_CLAUSE_SPACED } from '../../text/tokens/clause-spaces.ts';
import type { LineStyle, Range, Token } from '../../text/tokens/token.ts';
import { type Typography, typographyRules } from '../../text/writing/typography/index.ts';
import { typeset, type TypographyRule } from '../../text/writing/typography/typeset.ts';
import { type Draft, wordsOf } from '../candidates/draft.ts';
import type { Input, Sentence } from '../input/reader.ts';

export interface Output {
  text: string;
  /** By word of the drafts, its range in `text`. */
  ranges: Range[];
}

interface StyledEnd extends SentenceEnd {
  style?: LineStyle;
  /** The places of the words that open the translations of its labels. */
  labels?: number[];
}

function labelStarts(drafts: readonly Draft[], { zones = [] }: Sentence, offset: number): number[] {
  const words = drafts.flatMap((draft) => draft.words);
  return zones.flat().flatMap(({ isLabel, range: [from, to] }) => {
    const at = isLabel
      ? words.findIndex(({ sources }) => sources.some(({ start }) => start >= from && start < to))
      : -1;
    return at < 0 ? [] : offset + at;
  });
}

/** Writes drafts as text, restoring case and punctuation if the model can. */
export class OutputWriter {
  readonly target: TextModel;
  private readonly restorer: Restorer | undefined;
  private readonly rules: TypographyRule[];

  private constructor(target: TextModel, typography: Typography, restorer?: Restorer) {
    const { settings } = target;
    const hasCase = !!restorer || settings.case !== 'lower';
    this.rules = settings.pretokenized ? [] : typographyRules(typography, settings.language, hasCase);
    this.target = target;
    this.restorer = restorer;
  }

  static async load(buffers: ModelBuffers, restore: boolean, typography: Typography): Promise<OutputWriter> {
    const target = await TextModel.load(partOf(buffers, 'target'));
    if (!restore || !hasPart(buffers, 'restore-map')) return new OutputWriter(target, typography);
    const restorer = await Restorer.load(
      target,
      partOf(buffers, 'restore-text'),
      partOf(buffers, 'restore-lm'),
      partOf(buffers, 'restore-map'),
    );
    return new OutputWriter(target, typography, restorer);
  }

  /** There is a draft for each stored sentence of the input, and for each clause of the others. */
  write(drafts: Draft[], input: Input): Output {
    const output: Output = { text: '', ranges: [] };
    const append = ({ text, ranges }: Output): void => {
      const spacesSentences = !this.target.unspaced || IS_CLAUSE_SPACED.test(output.text);
      if (output.text && text && spacesSentences) output.text += ' ';
      for (const [start, end] of ranges)
        output.ranges.push([start + output.text.length, end + output.text.length]);
      output.text += text;
    };
    let [words, ends, next]: [Word[], StyledEnd[], number] = [[], [], 0];
    for (const sentence of input.sentences) {
      const { stored, graphs, text, tokens } = sentence;
      const ownDrafts = drafts.slice(next, (next += stored ? 1 : graphs.length));
      const own = wordsOf(ownDrafts);
      const storedText = stored?.storedText;
      if (storedText === undefined) {
        const labels = labelStarts(ownDrafts, sentence, words.length);
        for (const word of own) words.push(word);
        ends.push({ words: words.length, source: text, style: styleOf(tokens), labels });
        continue;
      }
      append(this.writeWords(words, input, ends));
      [words, ends] = [[], []];
      append({ text: storedText, ranges: (own as Token[]).map(({ start, end }) => [start, end]) });
    }
    append(this.writeWords(words, input, ends));
    return output;
  }

  writeWords(words: readonly Word[], { line, text }: Input, ends: readonly StyledEnd[]): Output {
    const written =
      this.restorer?.write(words, line, ends) ?? this.target.write(words, line, isLowerCaseFragment(text));
    let sentence = 0;
    const traits = words.map((word, at) => {
      while (at >= ends[sentence].words) sentence++;
      const token = typeof word === 'object' ? word : undefined;
      return {
        isCopy: !!token && token.start >= 0,
        isKept: !!token?.verbatim,
        affix: token?.affix,
        isFirst: at === ends[sentence - 1]?.words,
        opensLabel: ends[sentence].labels?.includes(at),
        style: ends[sentence].style,
      };
    });
    return typeset(written, traits, line, this.rules);
  }
}
