/** A trained network as a model holds it: in a seventh of the room, and unpacked once for all threads. */
import { KernelMemory } from '../base/kernel-memory.ts';
import type { Address } from '../base/kernels.ts';
import { FloatList, IntList } from '../base/lists.ts';
import { countParameters, layOutWeights, type LstmWeights, type NetworkFields } from './lstm-weights.ts';
import type { Matrix } from './matrix.ts';
import { packPanels, placePanels } from './products.ts';

export interface StoredNetwork extends Omit<NetworkFields, 'parameters'> {
  /** Each row's codes, or else floats as in training. */
  parameters: Uint8Array | Float32Array;
  /** With codes: what a step of each row's codes is worth, and then the bias of each target word. */
  scales?: Float32Array;
}

/** The vectors of so many words have 8 bits for a number, as layers do. The rest have 4. */
const COMMON_WORDS = 512;

/** Visits the rows in the order that they are stored. */
function eachRow(
  { sourceWords, output, layers }: LstmWeights,
  visit: (start: Address, length: number, bits: 4 | 8) => void,
): void {
  const words = [sourceWords, output.words];
  const others: Matrix[] = Object.values(layers).flatMap(({ weights, bias }) => [weights, bias]);
  for (const matrix of [...words, ...others]) {
    const common = words.includes(matrix) ? COMMON_WORDS : Infinity;
    for (let row = 0; row < matrix.rows; row++) visit(matrix.row(row), matrix.columns, row < common ? 8 : 4);
  }
}

/** Codes run from 0 to twice this. */
const zeroCode = (bits: number): number => (1 << (bits - 1)) - 1;

export function storeNetwork({ parameters, ...fields }: NetworkFields): StoredNetwork {
  const weights = layOutWeights(fields, 0);
  const [bytes, scales] = [new IntList(), new FloatList()];
  eachRow(weights, (start, length, bits) => {
    const row = parameters.subarray(start, start + length);
    const scale = row.reduce((most, value) => Math.max(most, Math.abs(value)), 1e-9) / zeroCode(bits);
    const code = (at: number): number => Math.round(row[at] / scale) + zeroCode(bits);
    for (let at = 0; at < length; at += 8 / bits)
      bytes.push(bits === 8 ? code(at) : code(at) | (code(at + 1) << 4));
    scales.push(scale);
  });
  const { words } = weights.output;
  for (let row = 0; row < words.rows; row++) scales.push(parameters[words.row(row) + words.columns]);
  return { ...fields, parameters: new Uint8Array(bytes.view()), scales: new Float32Array(scales.view()) };
}

function decode(
  codes: ArrayLike<number>,
  scales: Float32Array,
  weights: LstmWeights,
  floats: Float32Array,
): void {
  let [nextCode, nextScale] = [0, 0];
  eachRow(weights, (start, length, bits) => {
    const [scale, zero] = [scales[nextScale++], zeroCode(bits)];
    let from = nextCode;
    for (let at = start; at < start + length; from++) {
      const byte = codes[from];
      floats[at++] = scale * ((bits === 8 ? byte : byte & 15) - zero);
      if (bits === 4) floats[at++] = scale * ((byte >> 4) - zero);
    }
    nextCode = from;
  });
  const { words } = weights.output;
  for (let row = 0; row < words.rows; row++) floats[words.row(row) + words.columns] = scales[nextScale++];
}

/** The weights as floats from `start` on, and after them each layer's panels, which `place` lays out. */
function layOut(
  stored: StoredNetwork,
  start: Address,
  place = placePanels,
): { weights: LstmWeights; end: Address } {
  const weights = layOutWeights(stored, start);
  let end = start + countParameters(stored);
  for (const layer of Object.values(weights.layers))
    layer.panels = place(layer.weights, 'columns', (length) => (end += length) - length);
  return { weights, end };
}

export function openNetwork(stored: StoredNetwork): { memory: KernelMemory; weights: LstmWeights } {
  const { parameters, scales } = stored;
  const memory = KernelMemory.beside(parameters);
  memory.keepOnce(layOut(stored, 0).end, (start) => {
    if (scales) decode(parameters, scales, layOutWeights(stored, start), memory.floats);
    else memory.floats.set(parameters, start);
    layOut(stored, start, (...args) => packPanels(memory.kernels, ...args));
  });
  return { memory, weights: layOut(stored, memory.kept).weights };
}
