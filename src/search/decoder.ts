import { IntList, withRoom } from '../base/lists.ts';
import { NONE } from '../forest/forest.ts';
import { KBest } from '../forest/k-best.ts';
import type { Lattice } from '../lattice/lattice.ts';
import type { RuleTable } from '../rules/rule-table.ts';
import { ChartSearch } from './chart/chart-search.ts';
import type { SearchModels } from './features/feature.ts';
import { createFeatures, type FeatureName } from './features/index.ts';
import { PhraseSearch } from './phrase/phrase-search.ts';
import type { Search } from './search.ts';
import type { SearchSettings } from './settings.ts';

export interface DecoderSettings {
  features: FeatureName[];
  search: SearchSettings;
}

/** A search under fixed weights, and the derivations of the input that it last decoded. */
export class Decoder {
  readonly featureNames: string[];
  readonly tables: RuleTable[];
  readonly weights: Float64Array;
  readonly search: Search;
  readonly derivations: KBest;
  /** Edges' feature values, replayed when first asked for: a k-best list uses the same few edges throughout. */
  private edgeValues = new Float64Array(0);
  private readonly edgeRows = new IntList();
  private rowsInUse = 0;

  /** Without `weights`, each feature has its weight before tuning. */
  constructor(models: SearchModels, settings: DecoderSettings, weights?: ArrayLike<number>) {
    const { features, names, initialWeights } = createFeatures(settings.features, models);
    this.featureNames = names;
    this.tables = models.tables;
    this.weights = Float64Array.from(weights ?? initialWeights);
    const parts = { tables: models.tables, features, weights: this.weights };
    const { search } = settings;
    this.search =
      search.type === 'phrase'
        ? new PhraseSearch({ ...parts, settings: search })
        : new ChartSearch({ ...parts, settings: search });
    this.derivations = new KBest(this.search.forest);
  }

  /** The best derivation of each of the best `count` distinct outputs. They hold until the next call. */
  decode(lattice: Lattice, count: number): number[] {
    const { edgeCount } = this.search.decode(lattice);
    this.edgeRows.reset(edgeCount, NONE);
    this.rowsInUse = 0;
    return this.derivations.list(count);
  }

  /** The unweighted feature values of one edge. The view holds until the next call. */
  valuesOfEdge(edge: number): Float64Array {
    const row = this.rowOf(edge);
    return this.edgeValues.subarray(row, row + this.weights.length);
  }

  /** Adds a derivation's unweighted feature values to `values`, from `at` on. */
  addValues(derivation: number, values: Float64Array, at = 0): void {
    const { edge, first, second } = this.derivations;
    for (let part = derivation; part !== NONE; part = first.items[part]) {
      const row = this.rowOf(edge.items[part]);
      const { edgeValues } = this;
      for (let feature = 0; feature < this.weights.length; feature++)
        values[at + feature] += edgeValues[row + feature];
      if (second.items[part] !== NONE) this.addValues(second.items[part], values, at);
    }
  }

  private rowOf(edge: number): number {
    if (this.edgeRows.items[edge] !== NONE) return this.edgeRows.items[edge];
    const size = this.weights.length;
    const row = size * this.rowsInUse++;
    this.edgeValues = withRoom(this.edgeValues, row + size);
    this.search.replay(edge, this.edgeValues.subarray(row, row + size).fill(0));
    return (this.edgeRows.items[edge] = row);
  }
}
