// Node takes about a millisecond to load each module, and a translation needs 500. So after `tsc`, the command and
// the library's entries in dist/ are replaced by bundles. The other modules stay, for browsers' bundlers and for types.
import { createHash } from 'node:crypto';
import { readdirSync, readFileSync, rmSync } from 'node:fs';
import { dirname, join, posix, relative, sep } from 'node:path';
import { build, parseAst, Visitor } from 'vite';

const ROOT = join(import.meta.dirname, '..');
const SOURCE = join(ROOT, 'src');
const ENTRIES = ['cli/main', 'index', 'entries/align', 'entries/lm', 'entries/metrics'];
/** They find files of their own, or are large tables that few runs need. */
const UNBUNDLED = ['jieba-wasm', 'lindera-wasm-ipadic', 'opencc-js', 'piscina', 'snowball-stemmers'];

/** Each takes the modules that match and all that they import, unless an earlier one has them. */
const LAYERS = {
  base: /src.(io.(atomic-file|lines|patterns|folders|checksum|buffer-file)|base.(lists|hash|sequences|packed|version))\.ts$/,
  commands: /src.cli.(options|output|failure|progress|address-space)\.ts$/,
  text: /src.text.text-model\.ts$/,
  translator:
    /src.(batch.(translate-stream|file-format|files.places)|documents.unknown-files|formats.lattices.index)\.ts$/,
};
const groups = Object.entries(LAYERS).map(([name, test], nth) => ({
  name,
  test,
  priority: Object.keys(LAYERS).length - nth,
}));

const DIST = '__DIST__/';
const bundledName = (id) => relative(SOURCE, id).replaceAll(sep, '/').replace(/\.ts$/, '.bundled.js');

/**
 * Threads and processes find a module by its URL. So a module that gives its own URL, or a script's, gets an entry
 * beside its plain self, where paths that are relative to it still hold.
 */
const keepUrls = {
  name: 'keep-urls',
  transform(code, id) {
    if (relative(SOURCE, id).startsWith('..') || !code.includes('import.meta.url')) return undefined;
    const emit = (entry) =>
      this.emitFile({
        type: 'chunk',
        id: entry,
        fileName: bundledName(entry),
        preserveSignature: 'allow-extension',
      });
    if (/(?<!(?:new URL|createRequire)\(.*)import\.meta\.url/.test(code)) emit(id);
    return code
      .replace(/(?<=new URL\(["']\.\/)([\w-]+)\.js/g, (_, script) => {
        emit(join(dirname(id), `${script}.ts`));
        return `${script}.bundled.js`;
      })
      .replaceAll('import.meta.url', `new URL("${DIST}${bundledName(id)}", import.meta.url).href`);
  },
  renderChunk: (code, { fileName }) =>
    code.replaceAll(DIST, `${posix.relative(posix.dirname(fileName), '.') || '.'}/`),
};

/**
 * V8 checks a pattern literal whenever it parses the code around it, used or not, and each `\p{…}` is a slow look-up.
 * So these patterns are made on first use. Those with `g` or `y` have a state, and cannot be shared.
 */
const deferPatterns = {
  name: 'defer-patterns',
  renderChunk(code) {
    const literals = [];
    new Visitor({
      Literal(node) {
        if (node.regex && /\\p\{/i.test(node.regex.pattern) && !/[gy]/.test(node.regex.flags))
          literals.push(node);
      },
    }).visit(parseAst(code));
    return literals.reduceRight((text, { start, end, regex: { pattern, flags } }) => {
      const name = `pattern$${start}`;
      const made = `(${name} ??= new RegExp(${JSON.stringify(pattern)}, "${flags}"))`;
      return `${text.slice(0, start)}${made}${text.slice(end)}\nvar ${name};`;
    }, code);
  },
};

function sourceDigest() {
  const hash = createHash('sha256');
  for (const name of readdirSync(SOURCE, { recursive: true }).sort())
    if (/(?<!\.test)\.c?ts$/.test(name)) hash.update(readFileSync(join(SOURCE, name)));
  return hash.digest('hex').slice(0, 16);
}

const stampBuild = {
  name: 'stamp-build',
  transform(code, id) {
    if (bundledName(id) !== 'base/build.bundled.js') return undefined;
    const stamped = code.replace(/(?<=SOURCE_DIGEST = )["']{2}/, `'+${sourceDigest()}'`);
    return stamped === code ? this.error('it has no SOURCE_DIGEST to fill in') : stamped;
  },
};

rmSync(join(ROOT, 'dist/chunks'), { recursive: true, force: true });
await build({
  configFile: false,
  root: ROOT,
  logLevel: 'warn',
  plugins: [keepUrls, stampBuild, deferPatterns],
  ssr: { noExternal: true, external: UNBUNDLED },
  build: {
    ssr: true,
    target: 'node20',
    emptyOutDir: false,
    license: { fileName: 'chunks/licenses.txt' },
    rolldownOptions: {
      input: Object.fromEntries(ENTRIES.map((name) => [name, join(SOURCE, `${name}.ts`)])),
      preserveEntrySignatures: 'strict',
      output: {
        entryFileNames: '[name].js',
        chunkFileNames: 'chunks/[name]-[hash].js',
        // A thread is told which function to call by its name.
        keepNames: true,
        comments: false,
        codeSplitting: { groups },
      },
    },
  },
});
