/** TBX 2 (`martif`) and TBX 3 termbases. */
import { inlineText } from '../../documents/xml/inline-text.ts';
import { type CorpusOptions, listed, OtherLanguagesError, type Side } from '../corpora/sides.ts';
import { LanguageMatcher } from '../corpora/units/units.ts';
import { languageOf } from '../../documents/xml/tmx-variants.ts';
import { readXmlUnits } from '../corpora/units/xml-units.ts';
import { findElements, isElement, textOf, type XmlElement } from '../../documents/xml/tree.ts';
import { type GlossaryEntry, isDeprecated, isKeepFlag, isKeepMark, isKeepNote } from './entries.ts';

const LANGUAGE_SECTIONS = ['langSet', 'langSec'];
const TERM_SECTIONS = ['tig', 'ntig', 'termSec'];

interface Term {
  text: string;
  preferred: boolean;
  /** What is said of the term, its language and its concept. */
  fields: Field[];
}
type Field = [name: string, value: string];

const named = (element: XmlElement, names: string[]): XmlElement[] =>
  findElements(element, ({ name }) => names.includes(name));

/** The section's own notes. TBX names them in `type`, or by the element. */
function fieldsOf(section: XmlElement): Field[] {
  return section.children.filter(isElement).flatMap((child): Field[] => {
    if (['term', ...LANGUAGE_SECTIONS, ...TERM_SECTIONS].includes(child.name)) return [];
    return child.name.endsWith('Grp')
      ? fieldsOf(child)
      : [[child.attributes.type ?? child.name, textOf(child).trim()]];
  });
}

/** The terms that may be used, the preferred ones first. */
function termsOf(language: XmlElement, conceptFields: Field[]): Term[] {
  const outer = [...conceptFields, ...fieldsOf(language)];
  return named(language, TERM_SECTIONS)
    .flatMap((section) => {
      const fields = [...outer, ...fieldsOf(section)];
      const statuses = fields.flatMap(([name, value]) =>
        /status|normative|usage(?!Note)/i.test(name) ? value : [],
      );
      const forbidden = fields.some(
        ([name, value]) => /^forbidden/i.test(name) && /^(?:true|yes)$/i.test(value),
      );
      const text = inlineText(named(section, ['term'])[0]);
      const preferred = statuses.some((status) => /^preferred/i.test(status));
      return !text || forbidden || statuses.some(isDeprecated) ? [] : { text, preferred, fields };
    })
    .sort((one, other) => Number(other.preferred) - Number(one.preferred));
}

export async function readTbx(path: string, options: CorpusOptions): Promise<GlossaryEntry[]> {
  const matcher = new LanguageMatcher(options);
  const read = (concept: XmlElement): GlossaryEntry[] => {
    const languages = named(concept, LANGUAGE_SECTIONS).map((section) => ({
      language: languageOf(section),
      section,
    }));
    const terms = (side: Side): Term[] =>
      matcher.select(languages, side).flatMap(({ section }) => termsOf(section, fieldsOf(concept)));
    const target = terms('to').at(0)?.text;
    return terms('from').flatMap(({ text: source, fields }) => {
      const keep = fields.some(([name, value]) => isKeepFlag(name, value) || (!target && isKeepNote(value)));
      if (keep || isKeepMark(target ?? '')) return { source, target: source };
      return target ? { source, target } : [];
    });
  };
  const format = { name: 'TBX', roots: ['martif', 'tbx'], units: ['termEntry', 'conceptEntry'], read };
  const batches: GlossaryEntry[][] = [];
  for await (const batch of readXmlUnits(path, format, options)) batches.push(batch);

  const lacksSide = matcher.codes('from').size === 0 || matcher.codes('to').size === 0;
  // A list of names needs no second language.
  if (!lacksSide || matcher.codes().size < 2) return batches.flat();
  throw new OtherLanguagesError(
    `${path} holds ${listed(matcher.codes())}, not ${options.from} and ${options.to}`,
  );
}
