/** Dense arithmetic in WebAssembly SIMD, written in AssemblyScript. src/base/kernels.ts has its types. */
export * from './hmm';
export * from './neural';
export * from './products';
export * from './rows';
export * from './softmax';
