/** EPUB 2 and 3. The chapters are HTML, and are left to that format. */
import { UserError } from '../../base/errors.ts';
import { type Format, languageTag } from '../document.ts';
import { extract as extractHtml } from '../xml/html.ts';
import { childrenNamed, findElements, type XmlElement } from '../xml/tree.ts';
import { Package } from './package.ts';
import { contentOf, Part, readPlain, type Rules } from './part.ts';
import { encrypted } from './zip.ts';

const [XHTML, NCX] = ['application/xhtml+xml', 'application/x-dtbncx+xml'];
const ENCRYPTION = 'META-INF/encryption.xml';

const allNamed = (root: XmlElement, wanted: string): XmlElement[] =>
  findElements(root, ({ name }) => name === wanted);

/** The member that an address in the member `base` leads to. */
function memberAt(zip: Package, address = '', base = ''): string {
  try {
    const folder = `epub:/${base.split('/').map(encodeURIComponent).join('/')}`;
    return decodeURIComponent(new URL(address, folder).pathname.slice(1));
  } catch {
    throw new UserError(`${zip.options.name} is damaged: "${address}" is no address`);
  }
}

/** The members of a media type, those of the spine first and in its order. */
function membersOf(zip: Package, publication: string): (type: string) => string[] {
  const root = zip.parse(publication);
  const items = new Map(allNamed(root, 'item').map(({ attributes }) => [attributes.id, attributes]));
  const ids = new Set([
    ...allNamed(root, 'itemref').map(({ attributes }) => attributes.idref),
    ...items.keys(),
  ]);
  const ordered = [...ids].map((id) => items.get(id)).filter((one) => one !== undefined);
  return (type) =>
    ordered.filter((one) => one['media-type'] === type).map(({ href }) => memberAt(zip, href, publication));
}

function readChapter(zip: Package, member: string): void {
  const chapter = extractHtml(zip.read(member), {
    ...zip.options,
    name: zip.nameOf(member),
    encoding: undefined,
  });
  const segments = chapter.segments.map((segment) => zip.add(`${member}, line ${segment.line}`, segment));
  zip.onMerge(member, (translationOf) => chapter.merge(segments.map(translationOf)));
}

/** For the package document, and the table of contents of EPUB 2. */
function metadataRules(to: string): Rules {
  const relabel = (element: XmlElement, part: Part): void => {
    if (element.attributes['xml:lang']) part.setAttributes(element, { 'xml:lang': languageTag(to) });
  };
  const readText = (element: XmlElement, part: Part): void => {
    relabel(element, part);
    readPlain(element, part);
  };
  return {
    package: relabel,
    ncx: relabel,
    title: readText,
    description: readText,
    text(text, part) {
      if (text.parent?.name !== 'docAuthor') readPlain(text, part);
    },
    metadata(metadata, part) {
      const main = childrenNamed(metadata, 'language').at(0);
      if (main?.children.length) part.edit(contentOf(main), () => languageTag(to));
    },
    spine(spine, part) {
      const { turns, rightToLeft } = part.target;
      // EPUB 2 has no such attribute.
      if (turns && spine.parent?.attributes.version !== '2.0')
        part.setAttributes(spine, { 'page-progression-direction': rightToLeft ? 'rtl' : 'ltr' });
    },
  };
}

export const extract: Format['extract'] = (bytes, options) => {
  const zip = new Package(bytes, options);
  const rootFile = allNamed(zip.parse('META-INF/container.xml'), 'rootfile').at(0);
  const publication = memberAt(zip, rootFile?.attributes['full-path'] ?? 'package document');
  const ofType = membersOf(zip, publication);
  const [chapters, contents] = [new Set(ofType(XHTML)), new Set(ofType(NCX))];
  // Fonts may be scrambled in a book that is free to read.
  const scrambled = zip.has(ENCRYPTION) ? allNamed(zip.parse(ENCRYPTION), 'CipherReference') : [];
  if (scrambled.some(({ attributes }) => chapters.has(memberAt(zip, attributes.URI))))
    throw encrypted(options.name);
  zip.reserve([...chapters, ...contents]);
  for (const chapter of chapters) readChapter(zip, chapter);
  for (const member of [publication, ...contents]) Part.read(zip, member, metadataRules(options.to));
  return zip.toDocument();
};
