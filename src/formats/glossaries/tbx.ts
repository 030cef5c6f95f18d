/** TBX 2 (`martif`), TBX 3 and MultiTerm's own XML (`mtf`). All three have concepts, which have languages, which have terms. */
import type { Term } from '../../check/terms/term.ts';
import { inlineText } from '../../documents/xml/inline-text.ts';
import { languageOf } from '../../documents/xml/tmx-variants.ts';
import { findElements, isElement, textOf, type XmlElement } from '../../documents/xml/tree.ts';
import { type CorpusOptions, listed, OtherLanguagesError, type Side } from '../corpora/sides.ts';
import { LanguageMatcher } from '../corpora/units/units.ts';
import { readXmlUnits } from '../corpora/units/xml-units.ts';
import { isDeprecated, isForbiddenMark, isKeepFlag, isKeepMark, isKeepNote, isYes } from './entries.ts';

const LANGUAGE_SECTIONS = ['langSet', 'langSec', 'languageGrp'];
const TERM_SECTIONS = ['tig', 'ntig', 'termSec'];

type Field = [name: string, value: string];

interface StatedTerm {
  text: string;
  /** What is said of the term, its language and its concept. */
  fields: Field[];
  isDeprecated: boolean;
  /** It is deprecated in so many words, where another may just be out of date. */
  isForbidden: boolean;
  /** Lower is better. */
  rank: number;
}

const named = (element: XmlElement, names: string[]): XmlElement[] =>
  findElements(element, ({ name }) => names.includes(name));

/** In MultiTerm a term's section is a `termGrp`, which in TBX lies within one. */
const isTermSection = ({ name, parent }: XmlElement): boolean =>
  TERM_SECTIONS.includes(name) || (name === 'termGrp' && parent?.name === 'languageGrp');

/** The section's own notes. They are named in `type`, or by the element. */
function fieldsOf(section: XmlElement): Field[] {
  return section.children.filter(isElement).flatMap((child): Field[] => {
    if (['term', ...LANGUAGE_SECTIONS].includes(child.name) || isTermSection(child)) return [];
    return child.name.endsWith('Grp')
      ? fieldsOf(child)
      : [[child.attributes.type ?? child.name, textOf(child).trim()]];
  });
}

function termsOf(language: XmlElement, conceptFields: Field[]): StatedTerm[] {
  const outer = [...conceptFields, ...fieldsOf(language)];
  return findElements(language, isTermSection).flatMap((section) => {
    const fields = [...outer, ...fieldsOf(section)];
    const statuses = fields.flatMap(([name, value]) =>
      /status|normative|usage(?! ?note)|verwendung/i.test(name) ? value : [],
    );
    const isForbidden =
      statuses.some(isForbiddenMark) || fields.some(([name, value]) => isForbiddenMark(name) && isYes(value));
    const isPreferred =
      statuses.some((status) => /^(?:preferred|bevorzugt)/i.test(status)) ||
      fields.some(([name, value]) => /^preferred/i.test(name) && isYes(value));
    const isLesser =
      statuses.some((status) => /^admitted/i.test(status)) ||
      fields.some(
        ([name, value]) => name === 'termType' && /synonym|variant|abbrev|acronym|short/i.test(value),
      );
    const text = named(section, ['term']).map(inlineText).at(0);
    const rank = isPreferred ? 0 : isLesser ? 2 : 1;
    return text
      ? { text, fields, isDeprecated: isForbidden || statuses.some(isDeprecated), isForbidden, rank }
      : [];
  });
}

/** `sources` and `targets` are one concept's. */
function entriesOf(sources: StatedTerm[], targets: StatedTerm[]): Term[] {
  const forbid = (source: string, terms: StatedTerm[]): Term[] =>
    terms.map(({ text }) => ({ source, target: text, forbidden: true }));
  const forbidden = targets.filter(({ isForbidden }) => isForbidden);
  if (sources.length === 0) return forbid('', forbidden);
  const deprecated = targets.filter((term) => term.isDeprecated);
  const [best] = targets.filter((term) => !term.isDeprecated).sort((a, b) => a.rank - b.rank) as (
    StatedTerm | undefined
  )[];
  return sources.flatMap(({ text: source, fields, isDeprecated }) => {
    // Some tools mark a forbidden pair on its concept, and so on both its terms.
    if (isDeprecated) return forbid(source, forbidden);
    const isKept = fields.some(([name, value]) => isKeepFlag(name, value) || (!best && isKeepNote(value)));
    const target = isKept || isKeepMark(best?.text ?? '') ? source : best?.text;
    return [...(target ? [{ source, target }] : []), ...forbid(source, deprecated)];
  });
}

const isVerb = ({ fields }: StatedTerm): boolean =>
  fields.some(([name, value]) => /^(?:part ?of ?speech|pos)$/i.test(name) && /^verb/i.test(value));

/** Verbs come last, so that where a word is also a noun, the noun's translation is the first. */
export async function readTbx(path: string, options: CorpusOptions): Promise<Term[]> {
  const matcher = new LanguageMatcher(options);
  const verbs: Term[] = [];
  const read = (concept: XmlElement): Term[] => {
    const languages = named(concept, LANGUAGE_SECTIONS).map((section) => ({
      language: languageOf(section) ?? languageOf(named(section, ['language']).at(0)),
      section,
    }));
    const terms = (side: Side): StatedTerm[] =>
      matcher.select(languages, side).flatMap(({ section }) => termsOf(section, fieldsOf(concept)));
    const sources = terms('from');
    const entries = entriesOf(sources, terms('to'));
    if (!sources.some(isVerb)) return entries;
    verbs.push(...entries);
    return [];
  };
  const units = ['termEntry', 'conceptEntry', 'conceptGrp'];
  const format = { name: 'TBX or MultiTerm XML', roots: ['martif', 'tbx', 'mtf'], units, read };
  const batches: Term[][] = [];
  for await (const batch of readXmlUnits(path, format, options)) batches.push(batch);

  const lacksSide = matcher.codes('from').size === 0 || matcher.codes('to').size === 0;
  // A list of names, or of forbidden words, needs no second language.
  if (!lacksSide || matcher.codes().size < 2) return [...batches.flat(), ...verbs];
  throw new OtherLanguagesError(
    `${path} holds ${listed(matcher.codes())}, not ${options.from} and ${options.to}`,
  );
}
