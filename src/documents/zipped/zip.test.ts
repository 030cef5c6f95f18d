import fc from 'fast-check';
import { expect, test } from 'vitest';
import { docx, membersOf, open, openDocument, paragraph, run, zip } from '../../../test/support/office.ts';
import { UserError } from '../../base/errors.ts';

const SOUND = docx(paragraph(run('Words')));
/** Offsets in an entry of the directory. */
const [FLAGS, METHOD, CHECKSUM, SIZE] = [8, 10, 16, 24];

function withField(offset, value, length = 4) {
  const bytes = Buffer.from(SOUND);
  bytes.writeUIntLE(value, bytes.lastIndexOf('PK\x01\x02', undefined, 'latin1') + offset, length);
  return bytes;
}

const compound = (stream) =>
  Buffer.concat([Buffer.from('d0cf11e0a1b11ae1', 'hex'), Buffer.from(stream, 'utf16le')]);

test.each([
  ['a is damaged: it is empty', new Uint8Array()],
  ['a is damaged: it is no zip', Buffer.from('Plain words')],
  ['a is a PDF', Buffer.from('%PDF-1.7')],
  ['a is damaged: its end is missing', SOUND.subarray(0, -30)],
  ['word/document.xml does not match its size and checksum', withField(CHECKSUM, 1)],
  ['word/document.xml does not match its size and checksum', withField(SIZE, 10)],
  ['is packed by method 14', withField(METHOD, 14, 2)],
  ['a is encrypted', withField(FLAGS, 1, 2)],
  ['a is encrypted', compound('EncryptedPackage')],
  ['old binary format', compound('WordDocument')],
  ['unpacks to over 500 MB', withField(SIZE, 501e6)],
  ['unpacks to over 100 MB of XML', withField(SIZE, 101e6)],
  ['a has no [Content_Types].xml', zip({ 'notes.txt': 'Words' })],
  [/word\/document.xml, line 1, column \d+: broken XML/, docx('<w:p>')],
  ['nested more than 256 deep', docx('<w:tc>'.repeat(100_000))],
])('%s', (message, bytes) => expect(open(bytes, 'docx')).rejects.toThrow(message));

test('an OpenDocument with a password is known by its manifest', async () => {
  const bytes = openDocument('text', '', { manifest: '<m:encryption-data/>' });
  await expect(open(bytes, 'odt')).rejects.toThrow('a is encrypted');
});

test("a zip whose names have Windows's backslashes is read", async () => {
  const members = Object.entries(membersOf(SOUND)).map(([name, text]) => [name.replaceAll('/', '\\'), text]);
  expect((await open(zip(Object.fromEntries(members)), 'docx')).sources).toEqual(['Words']);
});

test('whatever byte is damaged, the text is whole or the user is told', async () => {
  await fc.assert(
    fc.asyncProperty(fc.nat(SOUND.length - 1), fc.nat(255), async (at, byte) => {
      const found = await open(SOUND.with(at, byte), 'docx').catch((error) => error);
      if (!(found instanceof UserError)) expect(found.sources).toEqual(['Words']);
    }),
    { numRuns: 300 },
  );
});
