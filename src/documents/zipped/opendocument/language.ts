/** OpenDocument keeps language and direction in its styles. */
import type { XmlElement } from '../../xml/tree.ts';
import { DEFAULT_STYLE } from '../languages.ts';
import { childNamed, type Part, type Rules } from '../part.ts';

const LABELS = {
  western: ['fo:language', 'fo:country'],
  asian: ['style:language-asian', 'style:country-asian'],
  complex: ['style:language-complex', 'style:country-complex'],
};
/** The label of text that is in no language, such as code. */
const NO_LANGUAGE = 'zxx';
/** LibreOffice takes `start` for the left, whichever way the text runs. */
const MIRRORED: Partial<Record<string, string>> = {
  left: 'right',
  start: 'right',
  right: 'left',
  end: 'left',
};

const isDefault = ({ parent }: XmlElement): boolean => parent?.name === 'default-style';

/** Tells of the languages that a style names. */
export function readLanguages(style: XmlElement, part: Part): void {
  const {
    'style:name': name = DEFAULT_STYLE,
    'style:family': family,
    'style:parent-style-name': parent,
  } = style.attributes;
  if (family !== 'paragraph' && (family !== 'text' || name === DEFAULT_STYLE)) return;
  const { attributes = {} } = childNamed(style, 'text-properties') ?? {};
  const labels = Object.entries(LABELS).map(
    ([script, [language]]) => [script, attributes[language]] as const,
  );
  part.languages.addStyle(name, Object.fromEntries(labels), parent);
}

function setLanguage(properties: XmlElement, part: Part): void {
  const { locale, script } = part.target;
  const [language, country] = LABELS[script];
  const label = properties.attributes[language];
  if (locale && (isDefault(properties) || (label && label !== NO_LANGUAGE)))
    part.setAttributes(properties, { [language]: locale.language, [country]: locale.region });
}

function setDirection(properties: XmlElement, part: Part): void {
  const { turns, rightToLeft } = part.target;
  if (!turns) return;
  const { 'style:writing-mode': mode, 'fo:text-align': alignment = '' } = properties.attributes;
  const changes: Record<string, string> = {};
  const isRoot = isDefault(properties) || properties.name === 'page-layout-properties';
  // Vertical text stays as it is.
  if (/^(?:lr|rl)/.test(mode ?? '') || (isRoot && !mode?.startsWith('tb')))
    changes['style:writing-mode'] = rightToLeft ? 'rl-tb' : 'lr-tb';
  const needsAlignment = rightToLeft && isDefault(properties) && properties.name === 'paragraph-properties';
  const mirrored = MIRRORED[alignment || (needsAlignment ? 'start' : '')];
  if (mirrored) changes['fo:text-align'] = mirrored;
  part.setAttributes(properties, changes);
}

export const LANGUAGE_RULES: Rules = {
  'default-style': readLanguages,
  'text-properties': setLanguage,
  'paragraph-properties': setDirection,
  'page-layout-properties': setDirection,
  'table-properties': setDirection,
};
