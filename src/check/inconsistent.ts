import type { Check } from './check.ts';
import { shown } from './compare.ts';

export const inconsistent: Check = (_, { rival }) =>
  rival
    ? [
        {
          message: `The same source is translated as "${shown(rival)}" ${rival.place ? `in ${rival.place}` : `on line ${rival.line}`}`,
        },
      ]
    : [];
