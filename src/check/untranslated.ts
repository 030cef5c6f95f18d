import type { Check } from './check.ts';

export const untranslated: Check = ({ source, target }) =>
  source.text.trim() && !target.text.trim() ? [{ message: 'There is no translation' }] : [];
