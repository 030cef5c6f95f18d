// Compiles the kernels into a TypeScript module, so that they load anywhere with no file to find.
import { writeFileSync } from 'node:fs';
import asc from 'assemblyscript/asc';

const FLAGS = [
  '-O3 --enable simd --runtime stub --importMemory --noExportMemory --noAssert -o kernels.wasm',
  // It warns of vectors that pass between the kernels' own files.
  '--disableWarning 112',
];

async function compile(name, ...moreFlags) {
  let code;
  const { error } = await asc.main(['kernels/index.ts', ...[...FLAGS, ...moreFlags].join(' ').split(' ')], {
    stderr: process.stderr,
    writeFile: (_, bytes) => void (code = bytes),
  });
  if (error) throw error;
  // JSON is far quicker to parse than a literal.
  return `export const ${name} = new Uint8Array(JSON.parse('[${code}]') as number[]);\n`;
}

// A module declares whether its memory is shared, and accepts no other kind.
writeFileSync(
  'src/base/kernels.generated.ts',
  (await compile('FOR_PRIVATE_MEMORY')) +
    (await compile('FOR_SHARED_MEMORY', '--enable threads --sharedMemory --maximumMemory 65536')),
);
