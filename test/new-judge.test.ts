import { execFileSync } from 'node:child_process';
import { cpSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import ts from 'typescript';
import { expect, it } from 'vitest';
import { projectRoot, scratch } from './support/files.ts';

const TABLE = 'src/rerank/judges/index.ts';
const JUDGE = 'src/rerank/judges/usual-length.ts';

/** It is the bundler that compiles them. */
function typeCheck(root, files) {
  const { config } = ts.readConfigFile(join(root, 'tsconfig.json'), ts.sys.readFile);
  const paths = files.map((file) => join(root, file));
  const program = ts.createProgram(paths, ts.parseJsonConfigFileContent(config, ts.sys, root).options);
  const sources = paths.map((path) => program.getSourceFile(path));
  const faults = sources.flatMap((source) => program.getSemanticDiagnostics(source));
  expect(faults.map(({ messageText }) => ts.flattenDiagnosticMessageText(messageText, '\n'))).toEqual([]);
}

it("adds a judge with its own model file, by the architecture page's example", () => {
  const page = readFileSync(join(projectRoot, 'docs/architecture.md'), 'utf8');
  const [judge, additions] = Array.from(page.matchAll(/```ts\n(.*?)```/gs), ([, code]) => code);
  const recipe = /```json\n(.*?)```/s.exec(page)[1];
  const path = scratch({ 'recipe.json': recipe });
  for (const name of ['src', 'dist', 'recipes', 'scripts', 'package.json', 'tsconfig.json'])
    cpSync(join(projectRoot, name), path(name), { recursive: true });
  symlinkSync(join(projectRoot, 'node_modules'), path('node_modules'), 'junction');
  const [importLine, tableLine] = additions.split('\n').filter((line) => line && !line.startsWith('//'));
  const table = readFileSync(path(TABLE), 'utf8').replace('} satisfies', `${tableLine}\n$&`);
  writeFileSync(path(JUDGE), judge);
  writeFileSync(path(TABLE), `${importLine}\n${table}`);
  typeCheck(path('.'), [JUDGE, TABLE, 'src/model/parts.ts', 'src/train/parts/judge-stages.ts']);
  execFileSync(process.execPath, [path('scripts/bundle.js')]);

  const tsuji = (args, input = '') =>
    execFileSync(process.execPath, [path('dist/cli/main.js'), ...args], {
      input,
      encoding: 'utf8',
      stdio: 'pipe',
    });
  const [train, dev] = ['train', 'dev'].map((set) => join(projectRoot, `sample/${set}.tsv`));
  tsuji([
    'train',
    train,
    '--dev',
    dev,
    '--from',
    'it',
    '--to',
    'en',
    '--recipe',
    path('recipe.json'),
    '--out',
    path('model'),
  ]);
  const { files, rerankWeights } = JSON.parse(readFileSync(path('model/manifest.json'), 'utf8'));
  expect(files['usual-length'].name).toMatch(/^usual-length-\w+\.bin$/);
  expect(rerankWeights).toHaveProperty('usual-length');
  const { alternatives } = JSON.parse(
    tsuji(['translate', path('model'), '--json', '--nbest', '10'], 'Vorrei una camera doppia con vista.'),
  );
  const values = alternatives.map(({ features }) => features['usual-length']);
  expect(Math.max(...values)).toBeLessThan(0);
  expect(new Set(values).size).toBeGreaterThan(1);
});
