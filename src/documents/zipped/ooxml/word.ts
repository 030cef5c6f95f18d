/** The paragraphs of WordprocessingML. */
import { textOf, type XmlElement } from '../../xml/tree.ts';
import { type Item, item, joinItems, type Piece } from '../paragraph.ts';
import { childNamed, contentOf, elementsIn, type Part, prefixOf, tagOf } from '../part.ts';
import { fieldPart, joinFields, showsProse } from './word-fields.ts';
import { paragraphProperties, runStyle, wordAttribute } from './word-properties.ts';

/** They hold runs. Each has the label of its codes. */
const CONTAINERS = new Map(
  Object.entries({
    hyperlink: 'link',
    fldSimple: 'field',
    ins: 'inserted',
    moveTo: 'inserted',
    sdt: 'control',
    smartTag: 'tag',
    customXml: 'tag',
    dir: 'direction',
    bdo: 'direction',
  }),
);
const RANGE = /^(bookmark|perm|\w+Range)(Start|End)$/;
/** Content controls whose text Word fills in. */
const FILLED_IN = /^(?:date|dropDownList|checkbox|citation|picture|equation)$/;
/** They were made for the words of the source. */
const DROPPED = /^(?:proofErr|lastRenderedPageBreak|softHyphen)$/;
const WALLS = /^(?:tab|ptab|br|cr)$/;
const NOTES = /^(?:footnote|endnote|comment|annotation)Ref/;

function readInRun(child: XmlElement, part: Part, run: XmlElement): Piece[] {
  const { name, start, end } = child;
  const properties = childNamed(run, 'rPr');
  if (name === 'rPr' || DROPPED.test(name)) return [];
  if (name === 't' || name === 'noBreakHyphen')
    return [{ text: name === 't' ? textOf(child) : '-', style: runStyle(run, properties, part) }];
  // A reading aid is of no use over other words.
  if (name === 'ruby') return readAll(childNamed(child, 'rubyBase'), part);
  const before = part.xmlOf(tagOf(run)) + (properties ? part.xmlOf(properties) : '');
  const copied = { start, end, before, after: `</${run.tag}>` };
  if (name === 'fldChar') return [fieldPart(wordAttribute(child, 'fldCharType') ?? '', copied)];
  if (name === 'instrText') return [fieldPart('instruction', copied, textOf(child))];
  if (WALLS.test(name)) return [item('wall', 'break', copied)];
  if (NOTES.test(name)) return [item('mark', 'note', copied)];
  return [item(floats(child, part) ? 'mark' : 'word', 'object', copied)];
}

/** A drawing is anchored in the paragraph, or else stands in the line as a word does. */
function floats(object: XmlElement, part: Part): boolean {
  const drawing = object.name === 'AlternateContent' ? elementsIn(elementsIn(object)[0]).at(0) : object;
  return elementsIn(drawing).some(
    (shape) => shape.name === 'anchor' || /position:\s*absolute/.test(part.xmlOf(tagOf(shape))),
  );
}

const isProperties = ({ name }: XmlElement): boolean => name.endsWith('Pr');

function readContainer(element: XmlElement, label: string, part: Part): Piece[] {
  const holder = childNamed(element, 'sdtContent') ?? element;
  const first = elementsIn(holder).find((child) => !isProperties(child));
  if (!first) return [item('mark', label, element)];
  const isFilledIn =
    element.name === 'fldSimple'
      ? !showsProse(wordAttribute(element, 'instr') ?? '')
      : elementsIn(childNamed(element, 'sdtPr')).some(({ name }) => FILLED_IN.test(name));
  if (isFilledIn) return [item('word', label, element)];
  const inside = readAll(holder, part);
  const open = item('open', label, { start: element.start, end: first.start }, element.name);
  const close = item('close', label, { start: holder.contentEnd, end: element.end }, element.name);
  const isMark = (piece: Piece): piece is Item => 'role' in piece && piece.role === 'mark';
  return inside.every(isMark)
    ? [joinItems('mark', label, [open, ...inside, close])]
    : [open, ...inside, close];
}

function readAll(parent: XmlElement | undefined, part: Part): Piece[] {
  return elementsIn(parent).flatMap((element) => {
    const { name } = element;
    if (isProperties(element) || DROPPED.test(name)) return [];
    if (name === 'r') return elementsIn(element).flatMap((child) => readInRun(child, part, element));
    const label = CONTAINERS.get(name);
    if (label) return readContainer(element, label, part);
    const [, range, edge] = RANGE.exec(name) ?? [];
    if (range)
      return item(
        edge === 'Start' ? 'open' : 'close',
        'range',
        element,
        `${range} ${wordAttribute(element, 'id')}`,
      );
    return name === 'del' || name === 'moveFrom'
      ? item('mark', 'deleted', element)
      : item('word', 'object', element);
  });
}

export function readWordParagraph(paragraph: XmlElement, part: Part): void {
  const head = paragraphProperties(prefixOf(paragraph), childNamed(paragraph, 'pPr'), part);
  part.addParagraph(part.next('paragraph'), contentOf(paragraph), joinFields(readAll(paragraph, part)), head);
}
