// Compiles the kernels into a TypeScript module, so that they load anywhere with no file to find.
import { writeFileSync } from 'node:fs';
import asc from 'assemblyscript/asc';

const flags = '-O3 --enable simd --runtime stub --importMemory --noExportMemory --noAssert -o kernels.wasm';
const { error } = await asc.main(['kernels/index.ts', ...flags.split(' ')], {
  stderr: process.stderr,
  writeFile(_, bytes) {
    writeFileSync('src/neural/kernels.generated.ts', `export const KERNELS = new Uint8Array([${bytes}]);\n`);
  },
});
if (error) throw error;
