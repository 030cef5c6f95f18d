/** Gathers the finished pairs of one or more files, and counts the rest. */
import { oneLine, PackedLines } from '../../base/lines.ts';
import { LabelList } from '../../memory/labels.ts';
import type { PairLabel } from '../../memory/pairs.ts';
import {
  counted,
  type CorpusOptions,
  fileName,
  listed,
  orderByScript,
  OtherLanguagesError,
  type PlacedPair,
  type Sides,
} from './sides.ts';
import { LanguageMatcher, type Unit, type Variant } from './units/units.ts';

export class PairCollector implements Sides {
  readonly source = new PackedLines();
  readonly targets = [new PackedLines()];
  readonly labels = new LabelList();
  readonly placed?: PlacedPair[];
  private readonly options: CorpusOptions;
  private readonly leftOut = { untranslated: 0, fuzzy: 0, unreviewed: 0 };
  private readonly codes = { from: new Set<string>(), to: new Set<string>() };

  constructor(options: CorpusOptions) {
    this.options = options;
    if (options.placed) this.placed = [];
  }

  addRows(
    path: string,
    { source, targets: [target], placed = [] }: Sides,
    isUnreviewed?: (source: string, target: string) => boolean,
  ): void {
    for (const pair of placed)
      if (this.options.placed === 'all' || !isUnreviewed?.(oneLine(pair.source), oneLine(pair.target)))
        this.placed?.push(pair);
    const label = { file: fileName(path) };
    for (let row = 0; row < source.length; row++) {
      const [from, to] = [oneLine(source.at(row)), oneLine(target.at(row))];
      if (isUnreviewed?.(from, to)) this.leftOut.unreviewed++;
      else this.add(from, to, label);
    }
  }

  /** `hint` ends the message for a file in other languages. */
  async addUnits(name: string, batches: AsyncIterable<Unit[]>, hint = ''): Promise<void> {
    const { from, to, note } = this.options;
    const matcher = new LanguageMatcher(this.options);
    const unlabelled: Unit[] = [];
    const before = { ...this.leftOut };
    let assumed: string | undefined;
    let count = 0;
    for await (const units of batches) {
      for (const unit of units) {
        count++;
        unit.line ??= count;
        const [sources, targets] = [
          matcher.select(unit.variants, 'from'),
          matcher.select(unit.variants, 'to'),
        ];
        const unnamed = unit.variants.filter(({ language }) => !language);
        if (unnamed.length > 1) {
          unlabelled.push(unit);
          continue;
        }
        if (unnamed.length === 1 && sources.length + targets.length === 1) {
          assumed = sources.length > 0 ? to : from;
          (sources.length > 0 ? targets : sources).push(unnamed[0]);
        }
        const [source, target] = [sources, targets].map((variants) => variants.find(({ text }) => text));
        if (source?.fuzzy ?? target?.fuzzy) unit.fuzzy = true;
        this.addUnit(name, unit, source, target);
      }
    }
    const found = matcher.codes();
    const lacksSide = matcher.codes('from').size === 0 || matcher.codes('to').size === 0;
    const hasOthers = found.size > matcher.codes('from').size + matcher.codes('to').size;
    if (lacksSide && !assumed && unlabelled.length === 0 && (hasOthers || found.size > 1)) {
      Object.assign(this.leftOut, before);
      throw new OtherLanguagesError(
        `${name} holds ${listed(found)}, not ${from} and ${to}. Check --from and --to${hint}`,
      );
    }
    if (assumed) note?.(`${name} names only one language. The other is taken to be ${assumed}`);
    if (unlabelled.length > 0) this.addUnlabelled(name, unlabelled);
    for (const side of ['from', 'to'] as const)
      matcher.codes(side).forEach((code) => this.codes[side].add(code));
  }

  report(name: string): void {
    const { note } = this.options;
    this.options.onLeftOut?.(this.leftOut);
    const reasons = Object.entries(this.leftOut).flatMap(([reason, count]) =>
      count > 0 ? counted(count, `${reason} unit`) : [],
    );
    if (reasons.length > 0 && this.options.placed !== 'all')
      note?.(`${name}: read ${counted(this.source.length, 'pair')}; left out ${listed(reasons)}`);
    for (const side of ['from', 'to'] as const) {
      if (this.codes[side].size > 1)
        note?.(`${name}: ${listed(this.codes[side])} all count as ${this.options[side]}`);
    }
  }

  private addUnlabelled(name: string, units: Unit[]): void {
    const [first, second] = [0, 1].map((index) => units.map(({ variants }) => variants[index].text));
    const { source } = orderByScript(first, second, this.options);
    const side = source === first ? 0 : 1;
    for (const unit of units) this.addUnit(name, unit, unit.variants[side], unit.variants[1 - side]);
    const original = this.options[source === first ? 'from' : 'to'];
    this.options.note?.(`${name} names no language. Its originals are taken to be ${original}`);
  }

  private addUnit(file: string, { line = 0, fuzzy, context }: Unit, from?: Variant, to?: Variant): void {
    const [source, target] = [from?.text ?? '', to?.text ?? ''];
    if (source && (this.options.placed === 'all' || !fuzzy))
      this.placed?.push({ file, line, source, target });
    const laidOut = { source: from?.laidOut ?? source, target: to?.laidOut ?? target };
    const isFlat = laidOut.source === source && laidOut.target === target;
    const label = { file: fileName(file), context, count: to?.count, laidOut: isFlat ? undefined : laidOut };
    this.add(source, target, label, fuzzy);
  }

  private add(source: string, target: string, label: PairLabel, fuzzy = false): void {
    if (!source && !target) return;
    if (!source || !target) this.leftOut.untranslated++;
    else if (fuzzy) this.leftOut.fuzzy++;
    else {
      this.source.push(source);
      this.targets[0].push(target);
      this.labels.push(label);
    }
  }
}
