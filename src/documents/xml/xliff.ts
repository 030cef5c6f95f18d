import { errorAt } from '../../base/errors.ts';
import { childrenNamed, findElements, inherited, parseXml, type XmlElement } from './tree.ts';
import { applyEdits, isOtherLanguage, type Job, languageTag, wrongLanguage } from '../document.ts';
import { setAttributes } from './elements.ts';
import { openXliff } from './xliff-segment.ts';
import { translateTransUnit } from './xliff1.ts';
import { translateUnit } from './xliff2.ts';

export { DECLARATION as declaration } from './tree.ts';

const VERSION_1 = {
  unit: 'trans-unit',
  from: 'source-language',
  to: 'target-language',
  translate: translateTransUnit,
};
const VERSION_2 = { unit: 'unit', from: 'srcLang', to: 'trgLang', translate: translateUnit };

export function translate(text: string, job: Job): string {
  const root = parseXml(job.name, text);
  if (root.name !== 'xliff')
    throw errorAt(job.name, root.line, `this is not XLIFF: it starts with <${root.tag}>`);
  const version = root.attributes.version?.startsWith('2') || root.attributes.srcLang ? VERSION_2 : VERSION_1;
  const clash = ({ attributes }: XmlElement): string | undefined =>
    (['from', 'to'] as const)
      .map((side) => (isOtherLanguage(attributes[version[side]], job[side]) ? version[side] : undefined))
      .find(Boolean);

  // The elements that name the languages.
  const parts = version === VERSION_2 ? [root] : childrenNamed(root, 'file');
  const fitting = parts.filter((part) => !clash(part));
  if (fitting.length < parts.length) {
    const field = clash(parts[0]);
    if (field && fitting.length === 0) throw wrongLanguage(job, field, parts[0].attributes[field] ?? '');
    job.note(
      `${parts.length - fitting.length} of its ${parts.length} files are in other languages, and stay as they were`,
    );
  }

  const xliff = openXliff(text, job);
  let [all, changed] = [0, 0];
  const edits = fitting.flatMap((part) => {
    const units = findElements(part, ({ name }) => name === version.unit).filter(
      (unit) =>
        inherited(unit, 'translate') !== 'no' && unit.attributes.restype !== 'x-gettext-domain-header',
    );
    const changes = units.map((unit) => version.translate(unit, xliff)).filter(({ length }) => length > 0);
    all += units.length;
    changed += changes.length;
    const needsLanguage = changes.length > 0 && !part.attributes[version.to];
    return [
      ...(needsLanguage ? [setAttributes(text, part, { [version.to]: languageTag(job.to) })] : []),
      ...changes.flat(),
    ];
  });
  if (changed < all) job.note(`kept ${all - changed} of ${all} units, which are translated, locked or empty`);
  return applyEdits(text, edits);
}
