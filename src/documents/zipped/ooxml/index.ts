/** Office Open XML: docx, pptx and xlsx. Any of them may hold drawings and charts, so one table serves all three. */
import { UserError } from '../../../base/errors.ts';
import type { Format } from '../../document.ts';
import { inherited, type XmlElement } from '../../xml/tree.ts';
import { Package } from '../package.ts';
import { elementsIn, Part, prefixOf, PROPERTIES, readPlain, type Rules } from '../part.ts';
import { DRAWING, readDrawingParagraph, TEMPLATE } from './drawing.ts';
import { wordParagraphs } from './word.ts';
import { WORD_BODY, WORD_NUMBERING, WORD_STYLES } from './word-rules.ts';
import { Workbook } from './workbook.ts';

function wordRules(): Rules {
  const readWordParagraph = wordParagraphs();
  return {
    ...DRAWING,
    ...WORD_BODY,
    p(paragraph, part) {
      const namespace = inherited(paragraph, `xmlns:${prefixOf(paragraph)}`.slice(0, -1)) ?? '';
      if (namespace.includes('wordprocessingml')) readWordParagraph(paragraph, part);
      else if (namespace.includes('drawingml')) readDrawingParagraph(paragraph, part);
    },
  };
}

/** A chart keeps a copy of the labels that it takes from its workbook. */
function readChartLabel(value: XmlElement, part: Part): void {
  if (/^(?:strCache|strLit|lvl)$/.test(value.parent?.parent?.name ?? '') || value.parent?.name === 'tx')
    readPlain(value, part);
}

const TEXT: Rules = { ...DRAWING, p: readDrawingParagraph };

/** By the end of a member's content type, in the order of reading. */
const rulesByType = (workbook: Workbook): [RegExp, Rules][] => [
  [/(?:wordprocessingml|ms-word)\.\w+(?:\.macroEnabled\w*)?\.main$/, wordRules()],
  [/wordprocessingml\.(?:footnotes|endnotes|header|footer|comments)$/, wordRules()],
  [/wordprocessingml\.numbering$/, WORD_NUMBERING],
  [/wordprocessingml\.styles$/, WORD_STYLES],
  [/presentationml\.slide$/, TEXT],
  [/presentationml\.notesSlide$|ms-powerpoint\.comments$/, TEXT],
  [/presentationml\.(?:slideLayout|slideMaster)$/, TEMPLATE],
  [/presentationml\.comments$|ms-excel\.threadedcomments$/, { text: readPlain }],
  [/(?:presentationml|ms-powerpoint)\..*main$/, DRAWING],
  [/(?:spreadsheetml|ms-excel)\..*main$/, workbook.structure],
  [/spreadsheetml\.(?:table|queryTable|pivotCacheDefinition|worksheet)$/, workbook.structure],
  [/spreadsheetml\.(?:sharedStrings|comments)$/, workbook.strings],
  [/officedocument\.drawing$|drawingml\.(?:chartshapes|diagramData|diagramDrawing)$/, TEXT],
  [/drawingml\.chart$/, { ...TEXT, v: readChartLabel }],
  [/core-properties$/, PROPERTIES],
];

/** Of the members that are XML, without the ending `+xml`. */
function contentTypes(zip: Package): { member: string; type: string }[] {
  const declared = new Map(
    elementsIn(zip.parse('[Content_Types].xml')).map(({ attributes }) => [
      (attributes.PartName ?? attributes.Extension)?.toLowerCase(),
      attributes.ContentType,
    ]),
  );
  return zip.names.flatMap((member) => {
    const name = member.toLowerCase();
    const type = declared.get(`/${name}`) ?? declared.get(name.slice(name.lastIndexOf('.') + 1));
    return type?.endsWith('+xml') ? { member, type: type.slice(0, -'+xml'.length) } : [];
  });
}

export const extract: Format['extract'] = (bytes, options) => {
  const zip = new Package(bytes, options);
  const types = contentTypes(zip);
  if (!types.some(({ type }) => type.endsWith('.main')))
    throw new UserError(`${options.name} is damaged: it holds no document, presentation or workbook`);
  const workbook = new Workbook(zip);
  const parts = rulesByType(workbook).flatMap(([pattern, rules]) =>
    types.filter(({ type }) => pattern.test(type)).map(({ member }) => ({ member, rules })),
  );
  zip.reserve(parts.map(({ member }) => member));
  for (const { member, rules } of parts) Part.read(zip, member, rules);
  workbook.lockCells();
  if (zip.names.some((name) => name.includes('/embeddings/')))
    zip.note('embedded objects, and the workbooks behind charts, are not translated');
  return zip.toDocument((translationOf) => workbook.settle(translationOf));
};
