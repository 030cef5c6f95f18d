/** A translation is in its source's format, so its name must not promise another. */
import { UserError } from '../base/errors.ts';
import { type DocumentFormat, documentFormatOf } from './index.ts';
import { binaryNamed, extensionOf, structureNamed } from './unknown-files.ts';

const ZIPPED: (DocumentFormat | undefined)[] = ['docx', 'pptx', 'xlsx', 'odt', 'odp', 'ods', 'epub'];
/** Extensions that say only what a format is written in. */
const WRITTEN_IN: Partial<Record<string, DocumentFormat[]>> = {
  xml: ['html', 'xliff', 'tmx', 'resx', 'qt'],
  json: ['xcstrings'],
};

interface Naming {
  source: string;
  format: DocumentFormat | 'text';
  out: string;
  /** The target language. Its code says nothing of the format. */
  to: string;
}

function isMislabelled({ source, format, out, to }: Naming): boolean {
  const [extension, named] = [extensionOf(out), documentFormatOf(out)];
  if (format === 'text' || format === 'paragraphs') return false;
  if (extension === extensionOf(source) || extension === to.toLowerCase()) return false;
  const isAsNamed = documentFormatOf(source) === format;
  // A package says within whether it is a template or has macros, and Office opens it under no other extension.
  if (named === format) return isAsNamed && ZIPPED.includes(format);
  if (binaryNamed(extension) || ZIPPED.includes(named)) return true;
  const structure = structureNamed(extension);
  if (ZIPPED.includes(format)) return !!(named ?? structure) || extension === 'txt';
  // One who has overruled the source's extension may do so here too. And a page may be a program's template.
  if (!isAsNamed || (format === 'html' && structure === 'source code')) return false;
  return named
    ? !WRITTEN_IN[extension]?.includes(format)
    : !!structure &&
        !(format === 'markdown' && /md/.test(extension)) &&
        !(format === 'json' && structure === 'JSON');
}

export function refuseMislabelled(naming: Naming): void {
  if (!isMislabelled(naming)) return;
  const { source, format, out } = naming;
  const own = documentFormatOf(source) === format ? `.${extensionOf(source)}` : format;
  throw new UserError(
    `${out} would hold ${own}, not .${extensionOf(out)}: a translation keeps the format of its source. Give --out that format's extension, and convert the file afterwards`,
  );
}
