import { expect, test } from 'vitest';
import { epub, open } from '../../../test/support/office.ts';

test("a book is read in its spine's order, and takes the target's language and direction", async () => {
  const { sources, saying } = await open(epub(['<p>First</p>', '<p>Second</p>']), 'epub', { to: 'he' });
  expect(sources).toEqual(['First', 'Second', 'The title']);
  const members = saying();
  expect(members['book/part 2.xhtml']).toBe('<html lang="he" dir="rtl"><body><p>FIRST</p></body></html>');
  expect(members['book/a.opf']).toMatch(
    /THE TITLE.*An author.*<dc:language>he<.*page-progression-direction="rtl"/,
  );
});

test('a scrambled font is no obstacle, but a scrambled chapter is', async () => {
  const scrambling = (member) =>
    open(epub(['Text'], { 'META-INF/encryption.xml': `<a><CipherReference URI="${member}"/></a>` }), 'epub');
  expect((await scrambling('book/font.otf')).sources).toContain('Text');
  await expect(scrambling('book/part%201.xhtml')).rejects.toThrow('a is encrypted');
});
