/** Reads the frame of a line: what no score may outvote. docs/faithfulness.md describes it. */
import { Lexicon } from '../../../align/lexicon.ts';
import { finalNode } from '../../../lattice/arcs.ts';
import { chain, type Graph, labelsOf } from '../../../lattice/graph.ts';
import type { SourceToken } from '../../../memory/glossary.ts';
import { tablesOf } from '../../../model/model.ts';
import { type ModelBuffers, hasPart, partOf } from '../../../model/parts.ts';
import { framesMarks } from '../../../model/reserved-words.ts';
import { settleNotation } from '../../../text/frame/notation.ts';
import { generic } from '../../../text/languages/generic.ts';
import { loadLanguage } from '../../../text/languages/index.ts';
import type { Language } from '../../../text/languages/language.ts';
import type { TargetIds } from '../../../text/target-ids.ts';
import type { TextModel } from '../../../text/text-model.ts';
import type { Range, Token } from '../../../text/tokens/token.ts';
import { UNKNOWN, Vocabulary } from '../../../text/vocabulary.ts';
import type { Habits } from '../../../text/writing/habits.ts';
import { type AtomContext, type ClauseFrame, findAtoms } from './atoms.ts';
import { Labels } from './labels.ts';
import { MarkFramer } from './marks.ts';
import { NameFramer } from './names.ts';
import { TargetNumbers } from './number-words.ts';
import { operatorZones, clauseWalls, touchingZones } from './operators.ts';
import { Quantities } from './quantities.ts';
import { quantityZones } from './units.ts';
import type { LineZone } from './zones.ts';

export class Framer {
  private readonly atoms: AtomContext;
  private readonly knows: (word: string) => boolean;
  /** Tokenised text is not rewritten, and a model that drops punctuation has no marks to frame. */
  private readonly quantities?: Quantities;
  private readonly marks?: MarkFramer;
  private readonly names?: NameFramer;
  private readonly labels?: Labels;

  private constructor(
    buffers: ModelBuffers,
    text: TextModel,
    words: Vocabulary,
    habits: Habits,
    [from, to]: Language[],
  ) {
    const [source, target] = [partOf(buffers, 'source'), partOf(buffers, 'target')];
    const notation = {
      source: settleNotation(habits.notation.source, source.settings.language),
      target: settleNotation(habits.notation.target, target.settings.language),
    };
    const targetWords = new Vocabulary(target);
    const lexicon = new Lexicon(partOf(buffers, 'aligner'));
    const keepsMarks = framesMarks(buffers);
    this.atoms = {
      source: words,
      target: targetWords,
      notation: notation.source,
      standIns: habits.standIns,
      numbers: new TargetNumbers({
        target: targetWords,
        language: target.settings.language,
        notation: notation.target,
        lexicon,
        readNumbers: to.readNumbers,
      }),
      spellsNumbers: [source, target].some(({ settings }) => settings.numbers === 'digits'),
      keepsNumbers: !source.settings.wholeLines,
      keepsSymbols: keepsMarks,
    };
    this.knows = (word) => text.vocabulary.id(word) !== UNKNOWN;
    if (keepsMarks) this.marks = new MarkFramer(habits.quotes, !!target.unspaced);
    if (source.settings.pretokenized) return;
    this.labels = new Labels(habits.openers, text);
    this.names = new NameFramer({
      source: text,
      target: targetWords,
      translationsOf: (word) => this.atoms.numbers.wordsFor(words.id(word)).map((id) => targetWords.word(id)),
      transliterates: hasPart(buffers, 'transliterator'),
    });
    // Training reads text before it has rules.
    const tables = hasPart(buffers, 'rules') ? tablesOf(buffers, 'rules') : [];
    this.quantities = new Quantities({
      from: source.settings.language,
      to: target.settings.language,
      notation,
      readNumbers: from.readNumbers,
      hasRule: (run) => tables.some((table) => table.translates(run.map(({ text }) => words.id(text)))),
    });
  }

  /** `words` is the vocabulary of the rules' source sides. */
  static async load(
    buffers: ModelBuffers,
    text: TextModel,
    words: Vocabulary,
    habits: Habits,
  ): Promise<Framer> {
    const sides = [partOf(buffers, 'source'), partOf(buffers, 'target')];
    const languages = sides.map(({ settings }) =>
      settings.pretokenized ? generic : loadLanguage(settings.language),
    );
    return new Framer(buffers, text, words, habits, await Promise.all(languages));
  }

  /** The sentences of a line with their quantities read and their marks paired, and the line's zones. */
  frameLine(
    words: Token[][],
    line: string,
    given: readonly Range[] = [],
  ): { sentences: SourceToken[][]; zones: LineZone[] } {
    const sentences = words.map((tokens) => this.quantities?.read(tokens, line) ?? tokens);
    const tokens = sentences.flat();
    const zones = [
      ...(this.marks?.frame(tokens, line) ?? []),
      ...given.map((range) => ({
        range,
        leads: false,
        trails: false,
        isLabel: this.labels?.read(tokens, range, line),
      })),
      ...(this.quantities ? quantityZones(tokens, this.knows) : []),
      ...(this.marks ? [...touchingZones(tokens), ...operatorZones(tokens), ...clauseWalls(tokens)] : []),
      ...(this.names?.zones(tokens, line) ?? []),
    ];
    return { sentences, zones };
  }

  /** It comes after the glossary, whose terms may be parts of names. A lattice's words are left apart. */
  joinNames(graph: Graph<SourceToken>, line: string): Graph<SourceToken> {
    if (!this.names || !/\p{L}-\p{Lu}/u.test(line) || graph.length !== finalNode(graph)) return graph;
    return chain(this.names.joinHyphenated(labelsOf(graph), line));
  }

  frameClause(tokens: readonly SourceToken[], line: string, ids: TargetIds): ClauseFrame {
    return findAtoms(this.atoms, tokens, line, ids);
  }
}
