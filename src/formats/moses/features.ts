/** The [feature] and [weight] sections of moses.ini. */
import { existsSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import type { Ini, IniLine } from './ini.ts';

const ANY = /^/;
const FACTORS = { 'input-factor': /^0$/, 'output-factor': /^0$/ };
/** Every feature takes these, and none changes a score. */
const COMMON = { name: ANY, tuneable: ANY, 'tuneable-components': ANY, verbosity: ANY, filterable: ANY };

/** The features that can be imported, with the values that each of their arguments may have. */
const SUPPORTED = {
  PhraseDictionaryMemory: {
    ...FACTORS,
    path: ANY,
    'num-features': /^[1-9]\d?$/,
    'table-limit': /^\d{1,5}$/,
    'cache-size': ANY,
  },
  LexicalReordering: {
    ...FACTORS,
    path: ANY,
    'num-features': /^6$/,
    type: /^(?:wbe-|phrase-)?msd-bidirectional-fe(?:-allff)?$/,
  },
  KENLM: { path: ANY, factor: /^0$/, order: ANY, lazyken: ANY, load: ANY, 'num-features': /^1$/ },
  InputFeature: { 'num-features': /^1$/, 'num-input-features': /^1$/, 'real-word-count': /^0$/ },
  Distortion: {},
  WordPenalty: {},
  PhrasePenalty: {},
  UnknownWordPenalty: {},
} satisfies Record<string, Record<string, RegExp>>;

export type FeatureKind = keyof typeof SUPPORTED;

const REPEATABLE: string[] = ['PhraseDictionaryMemory', 'KENLM'] satisfies FeatureKind[];

export interface MosesFeature extends Pick<IniLine, 'fail'> {
  kind: FeatureKind;
  name: string;
  args: Map<string, string>;
  weights: number[];
}

function readArguments({ words: [kind, ...words], fail }: IniLine): Map<string, string> {
  if (!Object.hasOwn(SUPPORTED, kind))
    throw fail(`the feature ${kind} is not supported. These are: ${Object.keys(SUPPORTED).join(', ')}`);
  const allowed = new Map(Object.entries({ ...COMMON, ...SUPPORTED[kind as FeatureKind] }));
  return new Map(
    words.map((word) => {
      const [, key, value] = /^([^=]+)=(.+)$/.exec(word) ?? [];
      if (!allowed.get(key)?.test(value)) throw fail(`${kind} with ${word} is not supported`);
      return [key, value];
    }),
  );
}

function readFeatures(lines: IniLine[]): MosesFeature[] {
  const features: MosesFeature[] = [];
  for (const line of lines) {
    const args = readArguments(line);
    const kind = line.words[0] as FeatureKind;
    const alike = features.filter((other) => other.kind === kind);
    if (alike.length > 0 && !REPEATABLE.includes(kind)) throw line.fail(`a second ${kind} is not supported`);
    const name = args.get('name') ?? kind + alike.filter((other) => !other.args.has('name')).length;
    if (features.some((other) => other.name === name)) throw line.fail(`two features are named ${name}`);
    features.push({ kind, name, args, weights: [], fail: line.fail });
  }
  return features;
}

export function readWeightedFeatures(ini: Ini): MosesFeature[] {
  const features = readFeatures(ini.get('feature') ?? []);
  for (const { words, fail } of ini.get('weight') ?? []) {
    const [, name, values] = /^([^ =]+) ?= ?(.+)$/.exec(words.join(' ')) ?? [];
    if (!name) throw fail('expected a name and its weights, such as "LM0= 0.5"');
    const feature = features.find((one) => one.name === name);
    if (!feature) throw fail(`the weight ${name} has no feature. Sparse features are not supported`);
    if (feature.weights.length > 0) throw fail(`the weight ${name} is given twice`);
    feature.weights = values.split(' ').map(Number);
    if (!feature.weights.every(Number.isFinite))
      throw fail(`the weights of ${name} must be numbers such as 0.5`);
  }
  for (const { kind, name, args, weights, fail } of features) {
    if (kind === 'UnknownWordPenalty' && weights.length === 0) weights.push(1);
    const count = Number(args.get('num-features') ?? (kind === 'LexicalReordering' ? 6 : 1));
    if (weights.length !== count)
      throw fail(`[weight] has ${weights.length} for ${name}, which needs ${count}`);
  }
  return features;
}

/** Moses looks from the working folder, and a copied model is found beside its moses.ini. `.gz` may be left off. */
export function fileOf({ name, args, fail }: MosesFeature, iniPath: string): string {
  const path = args.get('path');
  if (path === undefined) throw fail(`${name} has no path`);
  const found = [resolve(dirname(iniPath), path), path].flatMap((one) => [one, `${one}.gz`]).find(existsSync);
  if (found === undefined) throw fail(`the file of ${name}, ${path}, does not exist`);
  return found;
}
