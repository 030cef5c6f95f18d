/** Reads a job in whatever shape a CAT tool returns it: segmented, with other kinds of tags, or as XLIFF 2. */
import { errorAt, UserError } from '../../../base/errors.ts';
import { decode } from '../../encoding.ts';
import { refuseBinary } from '../../unknown-files.ts';
import { isDeleted } from '../../xml/inline-text.ts';
import {
  childNamed,
  childrenNamed,
  DECLARATION,
  findElements,
  inherited,
  isElement,
  parseXml,
  type XmlElement,
} from '../../xml/tree.ts';
import { isEmpty } from '../segment.ts';
import { isDraft, segmentsIn } from '../vocabulary.ts';
import { COPIED } from './write.ts';

/** Text, or a tag. A tag is known by its id, with a slash before that if it ends a pair. */
export type Piece = string | { tag: string };

export interface JobUnit {
  id: string;
  line: number;
  source: Piece[];
  /** Missing if it is empty or rejected. */
  target?: Piece[];
  /** The tool has cut it into sentences, and one of them has no translation. Its source stands in `target`. */
  isPartial: boolean;
  isDraft: boolean;
  isCopied: boolean;
}

export interface Job {
  /** What messages call it. */
  name: string;
  /** The name, the format and the fingerprint of the document, as far as the tool has kept them. */
  original?: string;
  format?: string;
  fingerprint?: string;
  from: string;
  to: string;
  units: JobUnit[];
}

/** `standIns` gives the elements that are read in place of others. */
function piecesOf(content: XmlElement, standIns = new Map<XmlElement, XmlElement>()): Piece[] {
  const pieces: Piece[] = [];
  const idsByRid = new Map<string | undefined, string>();
  const visit = (parent: XmlElement): void => {
    for (const node of (standIns.get(parent) ?? parent).children) {
      if (!isElement(node)) pieces.push(node.text);
      else if (!isDeleted(node)) add(node);
    }
  };
  function add(element: XmlElement): void {
    const { name, attributes } = element;
    const { id = '', rid, startRef, pos } = attributes;
    if (/^(?:ex|ept|ec)$/.test(name) || pos === 'close') {
      pieces.push({ tag: `/${startRef ?? idsByRid.get(rid) ?? id}` });
    } else if (/^(?:x|ph|bx|bpt|sc|it)$/.test(name)) {
      if (rid) idsByRid.set(rid, id);
      pieces.push({ tag: id });
    } else if (name === 'g' || name === 'pc') {
      pieces.push({ tag: id });
      visit(element);
      pieces.push({ tag: `/${id}` });
    } else visit(element);
  }
  visit(content);
  return pieces;
}

type Content = Omit<JobUnit, 'id' | 'line' | 'isCopied'>;

function readTransUnit(unit: XmlElement): Content {
  const [source, segmented, target] = ['source', 'seg-source', 'target'].map((name) =>
    childNamed(unit, name),
  );
  const sentences = new Map(segmentsIn(segmented).map((mark) => [mark.attributes.mid, mark]));
  const marks = segmentsIn(target);
  const standIns = new Map<XmlElement, XmlElement>();
  for (const mark of marks.filter(isEmpty)) {
    const sentence = sentences.get(mark.attributes.mid);
    if (sentence && !isEmpty(sentence)) standIns.set(mark, sentence);
  }
  const { state = '', 'state-qualifier': qualifier = '' } = target?.attributes ?? {};
  const isRejected =
    /rejected/.test(state) || (state.startsWith('needs-') && qualifier.startsWith('rejected-'));
  const isBlank = !target || isEmpty(target) || (marks.length > 0 && standIns.size === marks.length);
  return {
    source: source ? piecesOf(source) : [],
    target: isBlank || isRejected ? undefined : piecesOf(target, standIns),
    isPartial: standIns.size > 0,
    isDraft: isDraft(unit),
  };
}

function readUnit(unit: XmlElement): Content {
  const parts = findElements(unit, ({ name }) => name === 'segment' || name === 'ignorable').map(
    (part, at) => {
      const [source, target] = [childNamed(part, 'source') ?? part, childNamed(part, 'target')];
      const isSegment = part.name === 'segment';
      const written = target && !(isSegment && isEmpty(target)) ? target : undefined;
      return { part, source, written, isSegment, order: Number(target?.attributes.order ?? at + 1) };
    },
  );
  const segments = parts.filter(({ isSegment }) => isSegment);
  const inOrder = parts.toSorted((a, b) => a.order - b.order);
  return {
    source: parts.flatMap(({ source }) => piecesOf(source)),
    target: segments.some(({ written }) => written)
      ? inOrder.flatMap(({ written, source }) => piecesOf(written ?? source))
      : undefined,
    isPartial: segments.some(({ written }) => !written),
    isDraft: segments.some(({ part }) => isDraft(part)),
  };
}

export function readJob(bytes: Uint8Array, name: string): Job {
  refuseBinary(name, bytes);
  const { text } = decode(bytes, DECLARATION, { name });
  if (!/<(?:[\w.-]+:)?xliff[\s>]/.test(text))
    throw new UserError(`${name} is not XLIFF. Give the document first, and then its job`);
  const root = parseXml(name, text);
  const files = childrenNamed(root, 'file');
  if (files.length !== 1)
    throw errorAt(
      name,
      root.line,
      `a job holds one <file>, but this has ${files.length}. Export each by itself`,
    );
  const [file] = files;
  const { original, datatype, 'build-num': stamp } = file.attributes;
  const units = findElements(file, (element) => element.name === 'trans-unit' || element.name === 'unit');
  return {
    name,
    original,
    format: datatype?.replace(/^x-/, ''),
    fingerprint: stamp?.startsWith('tsuji-') ? stamp : undefined,
    from: inherited(file, 'source-language') ?? inherited(file, 'srcLang') ?? '',
    to: inherited(file, 'target-language') ?? inherited(file, 'trgLang') ?? '',
    units: units.map((unit) => ({
      id: unit.attributes.id ?? '',
      line: unit.line,
      isCopied: unit.attributes.extradata === COPIED,
      ...(unit.name === 'unit' ? readUnit(unit) : readTransUnit(unit)),
    })),
  };
}
