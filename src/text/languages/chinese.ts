/** Chinese is read as Simplified, and written in the script that most of the corpus has. */
import * as jieba from 'jieba-wasm';
import { Converter } from 'opencc-js/t2cn';
import { sequenceAt, sequenceCount } from '../../base/sequences.ts';
import { FLAG_BITS, type Forms } from '../tokens/forms.ts';
import { chineseNumbers } from './numbers/chinese.ts';
import type { Language } from './language.ts';

// Only the package's browser build has to be started.
const { default: start } = jieba as { default?: unknown };
if (typeof start === 'function') await start();

const openCc = Converter({ from: 't', to: 'cn' });
/** Taiwan writes the particle 着 as 著, which Simplified keeps for words about writing and renown. */
const PARTICLE = /(?<![显土名原巨专论编合卓昭所译遗拙])著(?![名作者称述有书])/g;

function simplify(text: string): string {
  let simplified = openCc(text);
  if (simplified.length !== text.length) {
    // A few rare characters have their counterparts in another plane of Unicode.
    simplified = text.replace(/[^]/gu, (one) => (openCc(one).length === one.length ? openCc(one) : one));
  }
  return simplified.replace(PARTICLE, '着').replaceAll('妳', '你');
}

/** The share of text in Traditional lines above which output is Traditional. The code tips a mixed corpus. */
function traditionalThreshold(code: string): number {
  if (/[-_]hans/i.test(code)) return 0.75;
  if (/[-_](hant|tw|hk|mo)/i.test(code)) return 0.1;
  return /[-_](cn|sg)/i.test(code) ? 0.75 : 0.5;
}

async function unifyScript({ surfaces, texts, counts, lines }: Forms, code: string): Promise<string[]> {
  const isTraditional = surfaces.map((surface) => openCc(surface) !== surface);
  const inTraditionalLines = new Int32Array(surfaces.length);
  let total = 0;
  for (let index = 0; index < sequenceCount(lines); index++) {
    const line = sequenceAt(lines, index);
    if (!line.some((item) => isTraditional[item >> FLAG_BITS])) continue;
    for (const item of line) inTraditionalLines[item >> FLAG_BITS]++;
    total += line.length;
  }
  const share = total / lines.items.length;
  if (!(share > traditionalThreshold(code))) {
    return surfaces.map((surface, form) => (/\p{sc=Han}/u.test(surface) ? texts[form] : surface));
  }
  const toTraditional = (await import('opencc-js/cn2t')).Converter({ from: 'cn', to: 'tw' });
  // A form such as 台 or 里 is good in both scripts, which shows in its use in Traditional lines.
  return surfaces.map((surface, form) =>
    isTraditional[form] || 2 * inTraditionalLines[form] > share * counts[form]
      ? surface
      : toTraditional(surface),
  );
}

export const language: Partial<Language> = {
  convert: simplify,
  segment: (text) => jieba.cut(text, true),
  readNumbers: chineseNumbers,
  unifySurfaces: unifyScript,
};
