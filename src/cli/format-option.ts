import { Option } from 'commander';
import { DOCUMENT_FORMATS } from '../documents/index.ts';

export const documentFormatOption = (): Option =>
  new Option(
    '--input-format <name>',
    'with text, each line is a sentence (default: by the extension)',
  ).choices(['text', ...DOCUMENT_FORMATS]);
