import { writeInlines } from '../text/frame/inline.ts';
import { findPlaceholders } from '../text/frame/placeholders.ts';
import type { Checked, Side } from './check.ts';

export function readSide(checked: Checked): Side {
  const text = typeof checked === 'string' ? checked : writeInlines(checked);
  const placeholders = findPlaceholders(text);
  let prose = '';
  for (const [start, end] of placeholders) prose += text.slice(prose.length, start) + ' '.repeat(end - start);
  return { text, prose: prose + text.slice(prose.length), placeholders };
}
