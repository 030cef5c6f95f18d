import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { extract } from '../../test/support/documents.ts';
import { hasShared, shared } from '../../test/support/files.ts';
import { documentFormatOf } from './index.ts';
import { asJob, mergeJob, readJob } from './xliff/job/index.ts';

const names = hasShared ? readdirSync(shared('data/formats'), { recursive: true }) : [];

test.skipIf(!hasShared).each(['markdown', 'usfm', 'srt'])(
  'real %s files come back from a job of copies as they were (needs ../shared)',
  async (format) => {
    const own = names.filter((name) => documentFormatOf(name) === format);
    expect(own.length).toBeGreaterThan(3);
    for (const name of own) {
      const bytes = readFileSync(shared(`data/formats/${name}`));
      const encoding = name.includes('1252') ? 'windows-1252' : undefined;
      const document = await extract(format, bytes, { encoding });
      const copies = document.segments.map(({ source }) => ({ inlines: source }));
      const job = readJob(asJob(document, { name, format, from: 'en', to: 'it' }).merge(copies), 'job');
      const merged = await mergeJob(bytes, format, job, { name, encoding });
      expect([merged.untranslated, bytes.equals(merged.bytes)], name).toEqual([[], true]);
    }
  },
);
