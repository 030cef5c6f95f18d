// Compiles the kernels into a TypeScript module, so that they load anywhere with no file to find.
import { writeFileSync } from 'node:fs';
import asc from 'assemblyscript/asc';

const flags = [
  '-O3 --enable simd --runtime stub --importMemory --noExportMemory --noAssert -o kernels.wasm',
  // It warns of vectors that pass between the kernels' own files.
  '--disableWarning 112',
].join(' ');
const { error } = await asc.main(['kernels/index.ts', ...flags.split(' ')], {
  stderr: process.stderr,
  writeFile(_, bytes) {
    writeFileSync('src/base/kernels.generated.ts', `export const KERNELS = new Uint8Array([${bytes}]);\n`);
  },
});
if (error) throw error;
