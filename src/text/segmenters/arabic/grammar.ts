/** The affixes of Standard Arabic and which go together, for use where no dictionary knows the word. */
import type { AffixTables, Pair, Prefix, Suffix } from './lexicon.ts';
import { ARTICLE, CONJUNCTIONS, listOf, PREPOSITIONS, PRONOUNS } from './letters.ts';

function prefixes(category: string, particles: string[], prefix = '', written = prefix): Prefix[] {
  return CONJUNCTIONS.flatMap((conjunction) =>
    particles.map((particle) => {
      const proclitics = conjunction + particle;
      return { spelling: proclitics + written, category, proclitics, prefix };
    }),
  );
}

function suffixes(category: string, endings: string[], pronouns = ['']): Suffix[] {
  return endings.flatMap((ending) =>
    pronouns.map((pronoun) => ({ spelling: ending + pronoun, category, pronoun })),
  );
}

const pairs = (table: Record<string, string>): Pair[] =>
  Object.entries(table).flatMap(([left, rights]) => listOf(rights).map((right): Pair => [left, right]));

const OBJECTS = [...PRONOUNS, 'ني'];
const BEFORE_IMPERFECT = ['', 'س', 'ل'];

/** The categories of stems are their kinds. */
export const grammar = (): AffixTables => ({
  prefixes: [
    ...prefixes('plain', ['']),
    ...prefixes('preposition', PREPOSITIONS),
    ...prefixes('definite', ['', 'ب', 'ك'], ARTICLE),
    ...prefixes('definite', ['ل'], ARTICLE, 'ل'),
    ...prefixes('definite', ['ل'], ARTICLE, ''),
    ...prefixes('first', BEFORE_IMPERFECT, 'ا'),
    ...prefixes('first', BEFORE_IMPERFECT, 'ن'),
    ...prefixes('second', BEFORE_IMPERFECT, 'ت'),
    ...prefixes('third', BEFORE_IMPERFECT, 'ي'),
    // The question particle keeps its hamza, which tells it from the ا of the first person.
    { spelling: 'ات', category: 'second', proclitics: 'أ', prefix: 'ت' },
    { spelling: 'اي', category: 'third', proclitics: 'أ', prefix: 'ي' },
  ],
  suffixes: [
    ...suffixes('none', ['']),
    ...suffixes('number', listOf('ة ات ان ين ون تان تين')),
    ...suffixes('indefinite', listOf('ا و تا')),
    ...suffixes('possessed', ['', 'ت', 'ات'], [...PRONOUNS, 'ي']),
    ...suffixes('possessed', listOf('ا ي و تي'), PRONOUNS),
    ...suffixes('object', [''], OBJECTS),
    ...suffixes('subject', listOf('ت تم تما تن وا ا تا ن')),
    ...suffixes('subject', listOf('ت نا و تمو'), OBJECTS),
    ...suffixes('plural', listOf('ون ان وا ا ن')),
    ...suffixes('plural', listOf('ون ان و'), OBJECTS),
    ...suffixes('feminine', listOf('ين ي'), ['', ...OBJECTS]),
  ],
  prefixStem: pairs({
    plain: 'noun perfect name',
    preposition: 'noun name',
    definite: 'noun',
    first: 'imperfect',
    second: 'imperfect',
    third: 'imperfect',
  }),
  prefixSuffix: pairs({
    plain: 'none number indefinite possessed object subject',
    preposition: 'none number possessed',
    definite: 'none number',
    first: 'none object',
    second: 'none object plural feminine',
    third: 'none object plural',
  }),
  stemSuffix: pairs({
    noun: 'none number indefinite possessed',
    perfect: 'none object subject',
    imperfect: 'none object plural feminine',
    name: 'none',
  }),
});
