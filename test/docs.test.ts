/** The manual's links lead somewhere, its options exist, and the library's page has all that is exported. */
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { ORIGIN_NAMES } from '../src/text/origins.ts';
import { projectRoot } from './support/files.ts';

const read = (path) => readFileSync(join(projectRoot, path), 'utf8');
const filesIn = (folder, ending) =>
  readdirSync(join(projectRoot, folder), { recursive: true })
    .filter((name) => name.endsWith(ending))
    .map((name) => join(folder, name));
const found = (text, pattern) => Array.from(text.matchAll(pattern), (match) => match[1]);
const PAGES = ['README.md', 'CHANGELOG.md', ...filesIn('docs', '.md')];
const proseOf = (path) => read(path).replace(/^```[^]*?^```/gm, '');

test('every link leads to a file, and to a heading in it', () => {
  const anchorsOf = (path) =>
    found(proseOf(path), /^#+ (.*)/gm).map((heading) =>
      heading
        .toLowerCase()
        .replace(/[^\p{L}\p{N}_ -]/gu, '')
        .replaceAll(' ', '-'),
    );
  const broken = PAGES.flatMap((page) =>
    found(proseOf(page), /\]\((?!https?:)([^)\s]+)\)/g).flatMap((link) => {
      const [file, anchor] = link.split('#');
      const path = file ? join(dirname(page), file) : page;
      const leads = existsSync(join(projectRoot, path)) && (!anchor || anchorsOf(path).includes(anchor));
      return leads ? [] : `${page}: ${link}`;
    }),
  );
  expect(broken).toEqual([]);
});

test("every option in the manual's commands is one that the code declares", () => {
  const code = filesIn('src/cli', '.ts').map(read).join('\n');
  const declared = new Set(['--help', '--version', ...found(code, /'(--[\w-]+)[ ']/g)]);
  const used = PAGES.flatMap((page) =>
    found(read(page), /\btsuji ([a-z]+ [^`|\n]*)/g).flatMap((command) => found(command, / (--[\w-]+)/g)),
  );
  expect(used.length).toBeGreaterThan(50);
  expect(used.filter((option) => !declared.has(option))).toEqual([]);
});

const NAMED = new Set(
  found(proseOf('docs/library.md'), /`([^`]+)`/g).flatMap((code) => code.match(/\w+/g) ?? []),
);
const ENTRIES = Object.values(JSON.parse(read('package.json')).exports)
  .filter((path) => path.endsWith('.js'))
  .map((path) => path.replace('./dist', 'src').replace(/js$/, 'ts'));

test.each(ENTRIES)("the library's page names all that %s exports", (entry) => {
  const code = read(entry);
  const exported = [
    ...found(code, /^export (?:type )?\{([^}]*)\}/gm).flatMap((list) => found(list, /(\w+)\s*(?:,|$)/g)),
    ...found(code, /^export (?:async )?(?:function|class|const|interface|type) (\w+)/gm),
  ];
  expect(code).not.toMatch(/^export \*/m);
  expect(exported.length).toBeGreaterThan(5);
  expect(exported.filter((name) => !NAMED.has(name))).toEqual([]);
});

test("the library's page names every origin", () =>
  expect(ORIGIN_NAMES.filter((name) => !NAMED.has(name))).toEqual([]));

test.each(['translate/translator', 'store/correction-log', 'entries/align', 'entries/lm'])(
  "the library's page names the public members of the class in %s",
  (file) => {
    const [body] = found(read(`src/${file}.ts`), /^export class ([^]*?)^\}/gm);
    const members = found(body, /^ {2}(?:(?:static|async|readonly|get) )*(\w+)[(:]/gm);
    expect(members.length).toBeGreaterThan(5);
    expect(members.filter((name) => name !== 'constructor' && !NAMED.has(name))).toEqual([]);
  },
);
