/** `tsuji/align`: which words of a sentence and of its translation belong together. */
import { z } from 'zod';
import { Aligner, type AlignerFields } from '../align/aligner.ts';
import { linkSource, linkTarget } from '../align/links.ts';
import { alignerSchema, type AlignerSettings } from '../align/settings.ts';
import { BEST_SYMMETRIZATION, type Symmetrization, SYMMETRIZATIONS } from '../align/symmetrize.ts';
import { UserError } from '../base/errors.ts';
import { PackedLines } from '../base/lines.ts';
import { nest, pack, unnest, unpack } from '../base/packed.ts';
import { sequenceAt } from '../base/sequences.ts';
import { readSealed, writeSealed } from '../io/sealed-file.ts';
import { read } from '../jobs/artifact.ts';
import { type RunOptions, Stages } from '../jobs/stages.ts';
import type { WordLink } from '../metrics/measures/aer.ts';
import type { TextSettings } from '../text/settings.ts';
import { TextModel, type TextModelFields } from '../text/text-model.ts';
import type { Token } from '../text/tokens/token.ts';
import { trainAligner } from '../train/align/alignment-stages.ts';
import { prepareText } from '../train/data/text-stages.ts';

export { type AlignmentScore, alignmentErrorRate, type GoldAlignment } from '../metrics/measures/aer.ts';
export { SYMMETRIZATIONS, UserError };
export type { AlignerSettings, Symmetrization, Token, WordLink };

export type SentencePair = readonly [source: string, target: string];

export interface TrainOptions extends RunOptions {
  from: string;
  to: string;
  /** Tokens lie between spaces, and are left as they are. */
  pretokenized?: boolean;
  symmetrize?: Symmetrization;
  settings?: Partial<AlignerSettings>;
}

export interface TrainResult {
  aligner: WordAligner;
  /** The links of each training pair, in order. They are unpacked one pair at a time. */
  links: Iterable<WordLink[]>;
}

export interface AlignedPair {
  source: Token[];
  target: Token[];
  /** Indices into `source` and `target`, sorted. */
  links: WordLink[];
}

interface StoredFields extends AlignerFields {
  /** Each side's packed text model. */
  sourceText: Uint8Array;
  targetText: Uint8Array;
}

const FILE_KIND = 'word aligner';
const FILE_FORMAT = 1;

function checkSymmetrization(name: Symmetrization): void {
  if (!SYMMETRIZATIONS.includes(name)) {
    throw new UserError(`unknown symmetrisation "${name}". Choose from ${SYMMETRIZATIONS.join(', ')}`);
  }
}

function checkSettings(settings: Partial<AlignerSettings>): AlignerSettings {
  const { data, error } = alignerSchema.safeParse(settings);
  if (error) throw new UserError(`the aligner's settings are not valid:\n${z.prettifyError(error)}`);
  return data;
}

function splitPairs(pairs: Iterable<SentencePair>): [PackedLines, PackedLines] {
  const [sources, targets] = [new PackedLines(), new PackedLines()];
  for (const pair of pairs) {
    if (!Array.isArray(pair) || pair.length !== 2 || pair.some((side) => typeof side !== 'string')) {
      throw new UserError(`pair ${sources.length + 1} is not two strings: give [source, target]`);
    }
    sources.push(pair[0]);
    targets.push(pair[1]);
  }
  if (sources.length === 0) throw new UserError('there are no sentence pairs to align');
  return [sources, targets];
}

function unpackLinks(links: Int32Array): WordLink[] {
  const unpacked: WordLink[] = [];
  for (const link of links) unpacked.push([linkSource(link), linkTarget(link)]);
  return unpacked;
}

export class WordAligner {
  readonly from: string;
  readonly to: string;
  readonly pretokenized: boolean;
  private readonly fields: StoredFields;
  private readonly aligner: Aligner;
  private readonly sides: TextModel[];

  private constructor(fields: StoredFields, sides: TextModel[], [source, target]: TextSettings[]) {
    this.from = source.language;
    this.to = target.language;
    this.pretokenized = source.pretokenized;
    this.fields = fields;
    this.aligner = new Aligner(fields);
    this.sides = sides;
  }

  /** Learns from `pairs` alone, and aligns them. */
  static async train(pairs: Iterable<SentencePair>, options: TrainOptions): Promise<TrainResult> {
    const { from, to, pretokenized = false, symmetrize = BEST_SYMMETRIZATION } = options;
    checkSymmetrization(symmetrize);
    if (!from || !to) throw new UserError('name the two languages with from and to, such as fr and en');
    const settings = checkSettings(options.settings ?? {});
    const lines = splitPairs(pairs);
    return Stages.temporary(options, async (stages) => {
      const [source, target] = await Promise.all(
        [from, to].map((language, side) =>
          prepareText(stages, `Reading ${language}`, { language, pretokenized, case: 'lower' }, [
            lines[side],
          ]),
        ),
      );
      const bitext = { source: source.texts[0], target: target.texts[0] };
      const trained = await trainAligner(stages, 'Aligning words', bitext, settings, [symmetrize]);
      const links = read(trained.links[0]);
      return {
        aligner: await WordAligner.open({
          ...read(trained.model),
          sourceText: nest(pack(read(source.model))),
          targetText: nest(pack(read(target.model))),
        }),
        links: {
          *[Symbol.iterator]() {
            for (let pair = 0; pair < lines[0].length; pair++) yield unpackLinks(sequenceAt(links, pair));
          },
        },
      };
    });
  }

  static async load(path: string): Promise<WordAligner> {
    return WordAligner.open(unpack(await readSealed<StoredFields>(path, FILE_KIND, FILE_FORMAT)));
  }

  private static async open(fields: StoredFields): Promise<WordAligner> {
    const texts = [fields.sourceText, fields.targetText].map(unnest<TextModelFields>);
    const sides = await Promise.all(texts.map((text) => TextModel.load(text)));
    const settings = texts.map((text) => text.settings);
    return new WordAligner(fields, sides, settings);
  }

  save(path: string): Promise<void> {
    return writeSealed(path, FILE_KIND, FILE_FORMAT, pack(this.fields));
  }

  /** Aligns any pair, reading it as the training pairs were read. */
  align(source: string, target: string, symmetrize: Symmetrization = BEST_SYMMETRIZATION): AlignedPair {
    checkSymmetrization(symmetrize);
    const tokens = [source, target].map((line, side) => this.sides[side].read(line));
    const [sourceIds, targetIds] = this.sides.map(({ vocabulary }, side) =>
      Int32Array.from(tokens[side], ({ text }) => vocabulary.id(text)),
    );
    const links = unpackLinks(this.aligner.align(sourceIds, targetIds, symmetrize));
    return { source: tokens[0], target: tokens[1], links };
  }
}
