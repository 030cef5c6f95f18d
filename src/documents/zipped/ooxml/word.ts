/** The paragraphs of WordprocessingML. */
import { textOf, type XmlElement } from '../../xml/tree.ts';
import { TRACKED_DELETIONS } from '../package.ts';
import { type Item, item, joinItems, type Piece, tagItem } from '../pieces.ts';
import { childNamed, contentOf, elementsIn, type Part, prefixOf, tagOf } from '../part.ts';
import { fieldPart, hasIndexEntry, joinFields, LongFields, showsProse } from './word-fields.ts';
import { paragraphProperties, runStyle, USUAL_STYLE, valueIn, wordAttribute } from './word-properties.ts';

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

export const isFilledIn = (controlProperties: XmlElement | undefined): boolean =>
  elementsIn(controlProperties).some(({ name }) => FILLED_IN.test(name));

function readRun(run: XmlElement, part: Part): Piece[] {
  const properties = childNamed(run, 'rPr');
  return elementsIn(run).flatMap((child) => readInRun(child, part, run, properties));
}

function readInRun(child: XmlElement, part: Part, run: XmlElement, properties?: XmlElement): Piece[] {
  const { name, start, end } = child;
  if (name === 'rPr' || DROPPED.test(name)) return [];
  // Word shows a line end in the XML as a space.
  if (name === 't' || name === 'noBreakHyphen')
    return [
      {
        text: name === 't' ? textOf(child).replaceAll('\n', ' ') : '-',
        style: runStyle(run, properties, part),
      },
    ];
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

/** Word cuts one link or insertion into many, which differ at most in their ids and times. */
function continues(before: XmlElement, element: XmlElement): boolean {
  const identity = ({ name, attributes }: XmlElement): string =>
    [name, ...Object.entries(attributes).filter(([key]) => !/^(?!r:)\w+:(?:id|date\w*)$/.test(key))].join();
  const isJoinable = (one: XmlElement): boolean =>
    /^(?:ins|hyperlink)$/.test(one.name) && elementsIn(one).length > 0;
  return isJoinable(before) && isJoinable(element) && identity(before) === identity(element);
}

/** `more` are the elements that continue it. */
function readContainer(element: XmlElement, more: XmlElement[], label: string, part: Part): Piece[] {
  const holder = childNamed(element, 'sdtContent') ?? element;
  const first = elementsIn(holder).find((child) => !isProperties(child));
  if (!first) return [item('mark', label, element)];
  const isValue =
    element.name === 'fldSimple'
      ? !showsProse(wordAttribute(element, 'instr') ?? '')
      : isFilledIn(childNamed(element, 'sdtPr'));
  if (isValue) return [item('word', label, element)];
  const inside = [holder, ...more].flatMap((one) => readAll(one, part));
  const open = tagItem('open', label, { start: element.start, end: first.start }, element.name);
  const close = tagItem('close', label, { start: holder.contentEnd, end: element.end }, element.name);
  const isMark = (piece: Piece): piece is Item => 'role' in piece && piece.role === 'mark';
  return inside.every(isMark)
    ? [joinItems('mark', label, [open, ...inside, close])]
    : [open, ...inside, close];
}

function readAll(parent: XmlElement | undefined, part: Part): Piece[] {
  const groups: XmlElement[][] = [];
  for (const element of elementsIn(parent)) {
    if (isProperties(element) || DROPPED.test(element.name)) continue;
    const last = groups.at(-1);
    if (last && continues(last[last.length - 1], element)) last.push(element);
    else groups.push([element]);
  }
  return groups.flatMap(([element, ...more]) => {
    const { name } = element;
    if (name === 'r') return readRun(element, part);
    const label = CONTAINERS.get(name);
    if (label) return readContainer(element, more, label, part);
    const [, range, edge] = RANGE.exec(name) ?? [];
    if (range)
      return item(
        edge === 'Start' ? 'open' : 'close',
        'range',
        element,
        `${range} ${wordAttribute(element, 'id')}`,
      );
    if (name !== 'del' && name !== 'moveFrom') return item('word', 'object', element);
    part.note(TRACKED_DELETIONS);
    return item('mark', 'deleted', element);
  });
}

/** Gives the rule for the paragraphs of a story, which must come in their order. */
export function wordParagraphs(): (paragraph: XmlElement, part: Part) => void {
  const fields = new LongFields();
  return (element, part) => {
    const head = paragraphProperties(prefixOf(element), childNamed(element, 'pPr'), part);
    const pieces = joinFields(readAll(element, part));
    if (hasIndexEntry(pieces)) part.note('its hidden entries for an index are not translated');
    const isBibliography = fields.holdsBibliography(pieces);
    const style = valueIn(childNamed(element, 'pPr'), 'pStyle') ?? USUAL_STYLE;
    const segment = part.addParagraph(part.next('paragraph'), contentOf(element), pieces, {
      head,
      element,
      style,
    });
    if (!segment || !isBibliography) return;
    segment.locked = true;
    part.note('its bibliography is not translated');
  };
}
