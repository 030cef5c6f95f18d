import { findPlaceholders } from '../text/frame/placeholders.ts';
import type { Side } from './check.ts';

export function readSide(text: string): Side {
  const placeholders = findPlaceholders(text);
  let prose = '';
  for (const [start, end] of placeholders) prose += text.slice(prose.length, start) + ' '.repeat(end - start);
  return { text, prose: prose + text.slice(prose.length), placeholders };
}
