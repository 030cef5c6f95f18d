/** Dense arithmetic in WebAssembly SIMD, written in AssemblyScript. */
export * from './hmm';
export * from './neural';
