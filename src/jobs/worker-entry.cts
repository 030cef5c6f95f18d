// Piscina loads its entry with `require`, and Node aborts the whole process if a thread is ended while it
// requires an ES module. So this one file is CommonJS.
const worker = import('./worker.ts');

module.exports = async (call: import('./worker.ts').Call): Promise<unknown> => (await worker).answer(call);
